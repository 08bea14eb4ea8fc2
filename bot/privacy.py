"""Handing over what is stored about a member, and erasing it."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from bot.client import Battleboard
from bot.durations import now
from bot.posts import TextFile
from bot.referee import framing
from bot.referee.sitting import Sitting
from data import matches, privacy
from data.database import Transaction
from data.mail import Lane
from data.match import AnyMatch, Entrant
from data.profiles import id_in
from rules.inputs import End, Forfeit
from rules.values import Refused

FILE_LIMIT = 8_000_000
"""Bytes in one file of an export. Discord takes 10 MiB."""
BATCH = 25
"""Finished matches erased in one transaction, for which every move must wait."""


async def export(bot: Battleboard, user_id: int) -> list[TextFile]:
    read = bot.db.read
    games = {game: await d.export_member(read, user_id) for game, d in bot.referee.desks.items()}
    first = {"user_id": user_id, **await privacy.account(read, user_id)}
    first["games"] = {game: found for game, found in games.items() if found}
    files: list[dict[str, Any]] = [first | {"matches": []}]
    size = len(_json(first).encode())
    for match_id, seats in (await privacy.seats_of(read, user_id)).items():
        part = await privacy.part_in(read, user_id, match_id, seats[0])
        more = len(_json({"matches": [part]}).encode())
        if size + more > FILE_LIMIT:
            files.append({"user_id": user_id, "matches": []})
            size = 0
        files[-1]["matches"].append(part)
        size += more
    return [
        TextFile(name=f"battleboard-data-{number}.json", text=_json(values))
        for number, values in enumerate(files, 1)
    ]


async def erase(bot: Battleboard, user_id: int) -> None:
    """This takes several transactions. If one fails, calling it again finishes the work."""
    for challenge_id in await privacy.challenges_with(bot.db.read, user_id):
        with suppress(Refused):  # It has expired, and goes with the rest of the account.
            await bot.lobby.leave(challenge_id, user_id)
    for match_id in await privacy.open_matches_of(bot.db.read, user_id):
        async with bot.referee.sitting(match_id) as sitting:
            # A second click on the same button may have got here first.
            seats = (await privacy.seats_of(bot.db.read, user_id)).get(match_id)
            if seats and not sitting.match.over:
                _walk_out(sitting, user_id, seats)
    held = list((await privacy.seats_of(bot.db.read, user_id)).items())
    for start in range(0, len(held), BATCH):
        async with bot.db.transaction() as tx:
            await _erase_finished(bot, tx, user_id, dict(held[start : start + BATCH]))
    async with bot.db.transaction() as tx:
        for game, desk in bot.referee.desks.items():
            for profile_id in await privacy.profiles_of(tx, user_id, game):
                await desk.remove_profile(tx, profile_id)
            await desk.erase_member(tx, user_id)
        await privacy.erase_account(tx, user_id, now())
        await privacy.drop_posts(tx, user_id, ())
    await bot.db.purge()


def make_anonymous(match: AnyMatch, seat: int, erased_id: int | None = None) -> list[int]:
    """Take the words off what a seat plays, and unseat the erased member if it is theirs.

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


def _walk_out(sitting: Sitting[Any], user_id: int, seats: list[int]) -> None:
    match = sitting.match
    own = match.seat_of(user_id)
    for seat in seats:
        sitting.changed_seats += make_anonymous(match, seat, user_id)
    if own is not None:
        with suppress(Refused):  # They are out of the fight already.
            sitting.apply(Forfeit(forfeit=own))
    if not match.over and not any(seat.user_id for seat in match.seats):
        sitting.apply(End(end="abandoned"))
    sitting.notices.append("A member has deleted their data, and is now anonymous here.")
    sitting.repost = True
    sitting.jobs.append(partial(privacy.drop_posts, user_id=user_id, match_ids={match.id}))
    sitting.jobs.append(partial(privacy.erase_from_match, user_id=user_id, match_id=match.id))


async def _erase_finished(
    bot: Battleboard, tx: Transaction, user_id: int, held: dict[int, list[int]]
) -> None:
    untold = await privacy.drop_posts(tx, user_id, held)
    for match_id, seats in held.items():
        match = await matches.load(tx, match_id)
        assert match
        for seat in seats:
            await matches.save_seats(tx, match, make_anonymous(match, seat, user_id))
        await privacy.erase_from_match(tx, user_id, match_id)
        if match_id in untold:
            last_post = framing.position(bot.referee.desks[match.terms.game], match)
            await bot.outbox.queue(tx, Lane("board", match_id), last_post)


def _json(values: object) -> str:
    return json.dumps(values, ensure_ascii=False, indent=1)
