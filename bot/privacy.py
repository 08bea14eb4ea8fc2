"""Handing over what is stored about a member, and erasing it."""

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
from bot.workers.heavy import off_loop
from data.db.database import Transaction, paced
from data.db.unreadable import Unreadable
from data.match import AnyMatch, Entrant
from data.profiles import id_in
from data.store import matches, privacy
from data.store.outbox import Lane
from rules.inputs import End, Forfeit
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
    first = {"user_id": user_id, **await privacy.account(read, user_id)}
    first["games"] = {game: found for game, found in games.items() if found}
    # Each match becomes text at once: a heap of small objects would make the collector stall.
    heads = [await off_loop(user_id, partial(_json, first))]
    size, parts = len(heads[0].encode()), [list[str]()]
    for match_id, seats in (await privacy.seats_of(read, user_id)).items():
        values = await privacy.part_in(read, user_id, match_id, seats[0])
        part = await off_loop(user_id, partial(_json, values))
        more = len(part.encode()) + len(_BETWEEN)
        if size + more > FILE_LIMIT:
            heads.append(_json({"user_id": user_id}))
            parts.append([])
            size = 0
        parts[-1].append(part)
        size += more
    files = []
    async for number, (head, held) in paced(enumerate(zip(heads, parts, strict=True), 1), 1):
        text = f'{head.removesuffix("}").rstrip()},\n "matches": [\n{_BETWEEN.join(held)}]}}'
        files.append(TextFile(name=f"battleboard-data-{number}.json", text=text))
    return files


async def erase(bot: Battleboard, user_id: int, names: Collection[str]) -> None:
    """This takes several transactions. If one fails, calling it again finishes the work.

    `names` are what the member is called on Discord, which a moderator may have written down.
    """
    async with bot.db.transaction() as tx:
        await privacy.strike_from_log(tx, user_id, names)
    for challenge_id in await privacy.challenges_with(bot.db.read, user_id):
        with suppress(Refused):  # It has expired, and goes with the rest of the account.
            await bot.lobby.leave(challenge_id, user_id)
    for match_id in await privacy.open_matches_of(bot.db.read, user_id):
        with suppress(Unreadable):  # Its seats are blanked with those of the finished matches.
            async with bot.referee.edit(match_id) as edit:
                # A second click on the same button may have got here first.
                seats = (await privacy.seats_of(bot.db.read, user_id)).get(match_id)
                if seats and not edit.match.over:
                    _leave_match(edit, user_id, seats)
    held = list((await privacy.seats_of(bot.db.read, user_id)).items())
    for start in range(0, len(held), BATCH):
        async with bot.db.transaction() as tx:
            await _erase_finished(bot, tx, user_id, dict(held[start : start + BATCH]))
    async with bot.db.transaction() as tx:
        for game, adapter in bot.referee.adapters.items():
            for profile_id in await privacy.profiles_of(tx, user_id, game):
                await adapter.remove_profile(tx, profile_id)
            await adapter.erase_member(tx, user_id)
        await privacy.erase_account(tx, user_id, now())
        await privacy.drop_posts(tx, user_id, ())
    await bot.db.purge()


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
    own = match.seat_of(user_id)
    for seat in seats:
        edit.changed_seats += make_anonymous(match, seat, user_id)
    if own is not None:
        with suppress(Refused):  # They are out of the fight already.
            edit.apply(Forfeit(forfeit=own))
    if not match.over and not any(seat.user_id for seat in match.seats):
        edit.apply(End(end="abandoned"))
    edit.notices.append("A member has deleted their data, and is now anonymous here.")
    edit.repost = True
    edit.jobs.append(partial(privacy.drop_posts, user_id=user_id, match_ids={match.id}))
    edit.jobs.append(partial(privacy.erase_from_match, user_id=user_id, match_id=match.id))


async def _erase_finished(
    bot: Battleboard, tx: Transaction, user_id: int, held: dict[int, list[int]]
) -> None:
    untold = await privacy.drop_posts(tx, user_id, held)
    for match_id, seats in held.items():
        try:
            match = await matches.load(tx, match_id)
        except Unreadable:
            await privacy.blank_seats(tx, user_id, match_id)
            await privacy.erase_from_match(tx, user_id, match_id)
            continue
        assert match
        for seat in seats:
            await matches.save_seats(tx, match, make_anonymous(match, seat, user_id))
        await privacy.erase_from_match(tx, user_id, match_id)
        if match_id in untold:
            last_post = match_posts.position(bot.referee.adapters[match.terms.game], match)
            await bot.outbox.queue(tx, Lane("board", match_id), last_post)


def _json(values: object) -> str:
    return json.dumps(values, ensure_ascii=False, indent=1)
