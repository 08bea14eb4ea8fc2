"""Handing over what is stored about a member, and erasing it."""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from bot.client import Battleboard
from bot.durations import now
from bot.posts import TextFile
from bot.referee import match_posts
from bot.referee.edit import MatchEdit
from bot.workers import off_loop
from data import restore_notes
from data.db import snapshots
from data.db.database import Job, Reader, Transaction
from data.db.unreadable import Unreadable
from data.match import AnyMatch, Entrant
from data.profiles import id_in
from data.restore_notes import RestoreNotes
from data.store import anonymous, erasures, hosting, matches, privacy, striking
from data.store.outbox import About, Lane
from rules.inputs import End, Expiry, Forfeit
from rules.values import Refused

FILE_LIMIT = 8_000_000
"""Bytes in one file of an export. Discord takes 10 MiB."""
BATCH = 25
"""Finished matches erased in one transaction, for which every move must wait."""
_BETWEEN = ",\n"

_exporting: set[int] = set()


async def export(bot: Battleboard, user_id: int) -> list[TextFile]:
    if user_id in _exporting:
        raise Refused("I'm still writing your last export. It will be with you in a moment.")
    _exporting.add(user_id)
    try:
        return await _export(bot, user_id)
    finally:
        _exporting.remove(user_id)


async def _export(bot: Battleboard, user_id: int) -> list[TextFile]:
    read = bot.db.read
    games = {game: await d.export_member(read, user_id) for game, d in bot.referee.adapters.items()}
    write = partial(snapshots.read, bot.db.path, _files, user_id, games, FILE_LIMIT)
    return await off_loop(user_id, write)


async def _files(read: Reader, user_id: int, games: dict[str, Any], limit: int) -> list[TextFile]:
    first = {"user_id": user_id, **await privacy.account(read, user_id)}
    first["games"] = {game: found for game, found in games.items() if found}
    heads = [_json(first)]
    size, parts = len(heads[0].encode()), [list[str]()]
    for match_id, seats in (await privacy.seats_of(read, user_id)).items():
        part = _json(await privacy.part_in(read, user_id, match_id, seats[0]))
        more = len(part.encode()) + len(_BETWEEN)
        if size + more > limit:
            heads.append(_json({"user_id": user_id}))
            parts.append([])
            size = 0
        parts[-1].append(part)
        size += more
    files = []
    for number, (head, held) in enumerate(zip(heads, parts, strict=True), 1):
        text = f'{head.removesuffix("}").rstrip()},\n "matches": [\n{_BETWEEN.join(held)}]}}'
        files.append(TextFile(name=f"battleboard-data-{number}.json", text=text))
    return files


async def erase(
    bot: Battleboard,
    user_id: int,
    names: Collection[str],
    guild_id: int | None = None,
    check: Job | None = None,
) -> None:
    """This takes several transactions. Once the first is committed nothing can seat the member,
    and if a later one fails, the bot's next start finishes the work.

    `names` are what the member is called on Discord, which a moderator may have written down, and
    `guild_id` is the server that they asked on. `check` runs first, and may raise to stop it all.
    """
    async with bot.db.transaction() as tx:
        if check:
            await tx.do(check)
        await erasures.begin(tx, user_id)
        called = await striking.names_of(tx, user_id, names, guild_id)
        await striking.strike(tx, called)
        for adapter in bot.referee.adapters.values():
            await adapter.strike_names(tx, called)
        hosted = await hosting.open_and_ever_hosted(tx, user_id)
        privacy.withdraw(tx, user_id)
    await note_erasures(bot)
    for challenge_id in await privacy.challenges_with(bot.db.read, user_id):
        with suppress(Refused):  # It has expired, and goes with the rest of the account.
            await bot.lobby.leave(challenge_id, user_id)
    while True:
        await _leave_matches(bot, user_id)
        async with bot.db.transaction() as tx:
            # An edit that had admitted the member before the erasure began may have seated them.
            if not await privacy.seats_of(tx, user_id):
                await _erase_account(bot, tx, user_id)
                break
    for match_id in hosted:
        await _say_host_has_gone(bot, match_id)
    await bot.db.purge()


async def _say_host_has_gone(bot: Battleboard, match_id: int) -> None:
    """The board is posted again, since its buttons may be for choices that the host wrote."""
    with suppress(Unreadable):
        async with bot.referee.edit(match_id) as edit:
            if not edit.match.over:
                said = "A host of this match has deleted their data, and all that they wrote here."
                if edit.match.terms.arranger_id is None:
                    said += " To ask a moderator to take over, press **Call a referee**."
                edit.notices.append(said)
                edit.repost = True


async def note_erasures(bot: Battleboard) -> None:
    """Keep the record of erasures where a restore finds it, even if the database is lost."""
    notes = RestoreNotes(erasures=await erasures.fingerprints(bot.db.read))
    await asyncio.to_thread(restore_notes.add, bot.config.restore_notes, notes)


async def _leave_matches(bot: Battleboard, user_id: int) -> None:
    for match_id in await privacy.open_matches_of(bot.db.read, user_id):
        with suppress(Unreadable):  # Its seats are blanked with those of the finished matches.
            async with bot.referee.edit(match_id) as edit:
                # Another request to erase the same member may have got here first.
                seats = (await privacy.seats_of(bot.db.read, user_id)).get(match_id)
                if seats and not edit.match.over:
                    _leave_match(edit, user_id, seats)
    held = list((await privacy.seats_of(bot.db.read, user_id)).items())
    for start in range(0, len(held), BATCH):
        async with bot.db.transaction() as tx:
            await _erase_finished(bot, tx, user_id, dict(held[start : start + BATCH]))


async def _erase_account(bot: Battleboard, tx: Transaction, user_id: int) -> None:
    for game, adapter in bot.referee.adapters.items():
        for profile_id in await privacy.profiles_of(tx, user_id, game):
            await adapter.remove_profile(tx, profile_id)
        await adapter.erase_member(tx, user_id)
    await privacy.erase_account(tx, user_id, now())
    await _post_again(bot, tx, await privacy.drop_posts_about(tx, user_id))
    erasures.finish(tx, user_id)


def make_anonymous(match: AnyMatch, seat: int, erased_id: int | None = None) -> list[int]:
    """Remove a member's text from a seat's player, and unseat them if they are being erased.

    Returns the seats that changed, since the computer may be playing a copy of the same profile.
    """
    named, entrant = match.game.players[seat], match.seats[seat]
    copies = [
        number
        for number, other in enumerate(match.seats)
        if other.computer and id_in(other.ref) and other.ref == entrant.ref
    ]
    for number in copies:
        other, copy = match.seats[number], match.game.anonymous(match.game.players[number], number)
        match.reseat(number, other, copy.model_copy(update={"name": other.name}))
    player = match.game.anonymous(named, seat)
    if erased_id and entrant.user_id == erased_id:
        entrant = Entrant(user_id=None, name=player.name)
    elif erased_id and named.name == entrant.name:  # A substitute's own name stays.
        player = player.model_copy(update={"name": entrant.name})
    match.reseat(seat, entrant, player)
    return [seat, *copies]


def _leave_match(edit: MatchEdit[Any], user_id: int, seats: list[int]) -> None:
    match = edit.match
    own = match.own_seat(user_id)
    for seat in seats:
        edit.changed_seats += make_anonymous(match, seat, user_id)
    if own is not None:
        edit.jobs.append(partial(anonymous.vacate, match_id=match.id, seat=own, user_id=user_id))
        with suppress(Refused):  # They are out of the fight already.
            edit.apply(Forfeit(forfeit=own))
    awaited = [match.seats[seat] for seat in match.run.waiting]
    if match.run.decided and awaited and not any(s.played_by or s.computer for s in awaited):
        edit.apply(Expiry())  # A victor's choice is all that is left, and nobody can make it.
    if not match.over and not any(seat.user_id for seat in match.seats):
        edit.apply(End(end="abandoned"))
    edit.notices.append("A member has deleted their data, and is now anonymous here.")
    edit.repost = True
    edit.jobs.append(partial(privacy.drop_posts_of_matches, match_ids={match.id}))
    edit.jobs.append(partial(privacy.erase_from_match, user_id=user_id, match_id=match.id))


async def _erase_finished(
    bot: Battleboard, tx: Transaction, user_id: int, held: dict[int, list[int]]
) -> None:
    erased = []
    for match_id, seats in held.items():
        try:
            match = await matches.load(tx, match_id)
        except Unreadable:
            privacy.blank_seats(tx, user_id, match_id)
        else:
            assert match
            if not match.over:  # It has to be left under its lock, which the next pass does.
                continue
            for seat in seats:
                matches.save_seats(tx, match, make_anonymous(match, seat, user_id))
        privacy.erase_from_match(tx, user_id, match_id)
        erased.append(match_id)
    await _post_again(bot, tx, await privacy.drop_posts_of_matches(tx, erased))


async def _post_again(bot: Battleboard, tx: Transaction, match_ids: Collection[int]) -> None:
    """Show the position on boards whose waiting posts were dropped."""
    for match_id in match_ids:
        with suppress(Unreadable):
            if match := await matches.load(tx, match_id):
                post = match_posts.position(bot.referee.adapters[match.terms.game], match)
                item = match_posts.showing_turn(match, post.but(ping=match.awaited_members))
                bot.outbox.queue(tx, Lane("board", match_id), item, About((match_id,)))


def _json(values: object) -> str:
    return json.dumps(values, ensure_ascii=False, indent=1)
