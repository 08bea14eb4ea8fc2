"""Making a database safe to play on: after a restore, or after a crash in the middle of an erasure.

`battleboard restore` does this before it puts the backup in place. The bot does it at each start,
which covers a backup that was copied into place by hand. Every step can be run again.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot import chance, privacy
from bot.client import Battleboard
from bot.durations import now
from data import restore_notes
from data.db import numbering
from data.db.numbering import Numbering
from data.db.schema import COPIED_AT
from data.db.unreadable import Unreadable
from data.match import AnyMatch
from data.restore_notes import RestoreNotes
from data.store import deadlines, erasures, history, lost_times, matches, meta
from rules.dice import commitment
from rules.inputs import Reseed

log = logging.getLogger(__name__)

RESTORED = (
    "💾 The bot was restored from a backup, and the match goes on from here. "
    "Any move that was made after this position is lost."
)


async def at_start(bot: Battleboard) -> None:
    files = bot.config.restore_notes
    notes = await asyncio.to_thread(restore_notes.read, files)
    with bot.outbox.held():
        notes = await recover(bot, notes)
    await asyncio.to_thread(restore_notes.add, files, notes)
    bot.router.lost_times = await lost_times.load(bot.db.read)


async def recover(bot: Battleboard, notes: RestoreNotes) -> RestoreNotes:
    """Call this before the clocks start. Returns what the next restore has to know."""
    read = bot.db.read
    restored = await meta.recall(read, COPIED_AT) is not None
    lost = notes.erasures - await erasures.fingerprints(read)
    moved_to: tuple[Numbering, ...] = ()
    if restored or lost or await erasures.unfinished(read):
        async with bot.db.transaction() as tx:
            if restored:
                known = [*notes.numberings, await Numbering.of(tx, now())]
                moved_to = (await numbering.skip_past(tx, known, now()),)
                # A second is spared at each end, for the posts that show the restored turn.
                await lost_times.add(tx, await deadlines.last_seen(tx) + 1, now() - 1)
            await deadlines.pin_last_seen(tx)
            await erasures.begin_again(tx, lost)
    # An erasure forfeits matches, which may roll dice, and drops their queued posts. So the dice
    # are changed before it, and the players are told after it.
    for match_id in await matches.open_ids(read) if restored else ():
        await _reseed(bot, match_id)
    for user_id in await erasures.unfinished(read):
        await privacy.erase(bot, user_id, ())
    if restored:
        for match_id in await matches.open_ids(read):
            await _tell_players(bot, match_id)
        async with bot.db.transaction() as tx:
            meta.forget(tx, COPIED_AT)
        log.info("The database is a restored backup. Its open matches are posted again.")
    return RestoreNotes(erasures=await erasures.fingerprints(read), numberings=moved_to)


def _needs_new_dice(match: AnyMatch) -> bool:
    """A lesson's dice are staged to fit its script. Any other match has dice for /roll."""
    return match.origin != "lesson"


async def _reseed(bot: Battleboard, match_id: int) -> None:
    """Skipping ahead would not do: the match may have ended since, and revealed its seed."""
    with suppress(Unreadable):
        async with bot.referee.edit(match_id) as edit:
            if _needs_new_dice(edit.match):
                edit.apply(Reseed(reseed=chance.new_seed()))
                edit.jobs.append(partial(history.save_new_seed, match=edit.match))


async def _tell_players(bot: Battleboard, match_id: int) -> None:
    with suppress(Unreadable):
        async with bot.referee.edit(match_id) as edit:
            edit.notices.append(RESTORED)
            edit.repost = True
            has_dice = bot.referee.adapters[edit.match.terms.game].rolls_dice
            if has_dice and _needs_new_dice(edit.match):
                edit.notices.append(
                    "-# So that no roll is repeated, the dice have a new seed. It is revealed at "
                    f"the end, and has the SHA-256 `{commitment(edit.match.current_seed)}`"
                )
