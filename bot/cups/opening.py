"""Opening a cup's matches. A match and its place in the cup are saved in one transaction."""

import asyncio
import logging
from contextlib import suppress

from bot.client import Battleboard
from bot.cups import entries
from bot.cups.view import round_name
from bot.markdown import bold, mention
from bot.members.presence import has_left
from bot.posts import Post
from data.db.database import Transaction
from data.match import Entrant
from data.store import cups
from data.store.cups import Cup, CupEntrant, Fixture
from data.store.outbox import Lane
from rules.cups.cup import counted, without_play
from rules.values import Refused

log = logging.getLogger(__name__)

BATCH = 4
"""Matches opened in one transaction, for which every move must wait."""


async def open_some(bot: Battleboard, cup: Cup) -> bool:
    """False if no pairing was waiting for its match."""
    read = bot.db.read
    due = [fixture for fixture in await cups.undecided(read, cup.id) if not fixture.match_id][
        :BATCH
    ]
    if not due:
        return False
    entrants = await cups.entrants(read, cup.id)
    asked = [entrants[seed].user_id for fixture in due for seed in fixture.pairing.players]
    members = list(filter(None, asked))
    left = await asyncio.gather(*(has_left(bot, cup.guild_id, user_id) for user_id in members))
    gone = {user_id for user_id, has in zip(members, left, strict=True) if has}
    async with bot.db.transaction() as tx:
        # A moderator may have changed anything while Discord was being asked.
        cup, entrants = (
            await entries.load(tx, cup.id, cup.guild_id),
            await cups.entrants(tx, cup.id),
        )
        for fixture in await cups.undecided(tx, cup.id):
            if fixture in due:
                await _open(bot, tx, cup, fixture, entrants, gone)
                cups.save_fixture(tx, fixture)
    return True


async def _open(
    bot: Battleboard,
    tx: Transaction,
    cup: Cup,
    fixture: Fixture,
    entrants: list[CupEntrant],
    gone: set[int],
) -> None:
    """Gives the fixture either a match or a result."""
    seats = []
    for seat, entrant in enumerate(entrants[seed] for seed in fixture.pairing.players):
        if entrant.out:
            continue
        if entrant.user_id is None:
            entries.drop(bot, tx, cup, entrant, "has deleted their data, and is out.")
        elif entrant.user_id in gone:
            entries.drop(bot, tx, cup, entrant, "has left the server, and is out.")
        elif await entries.is_banned(tx, cup, entrant):
            entries.drop(bot, tx, cup, entrant, "may not play on this server, and is out.")
        elif seated := await _seated(bot, tx, cup, entrant, seat):
            seats.append(seated)
        else:
            entries.drop(bot, tx, cup, entrant, "has nothing left to play with, and is out.")
    out = frozenset(seed for seed in fixture.pairing.players if entrants[seed].out)
    if result := without_play(fixture.pairing, out):
        fixture.result = result
        return
    terms, adapter = cup.plan.terms, bot.referee.adapters[cup.plan.terms.game]
    try:
        async with tx.savepoint():
            terms = await adapter.cup_terms(tx, terms, seats)
            fixture.match_id = (await bot.referee.open(tx, terms, seats, "cup")).id
    except Refused as refusal:
        log.warning("A match of cup %d could not be opened, and is void: %s", cup.id, refusal)
        fixture.verdict = "void"
        fixture.result = counted(cup.plan.format, fixture.pairing, "void", may_replay=False)
        return
    players = tuple(seat.user_id or 0 for seat in seats)
    again = len(await cups.in_slot(tx, cup.id, fixture.slot)) > 1
    notes = [" It is played again, as the last match had no winner." * again]
    notes.append(
        " This match is unrated, so that the cup need not wait." * (terms != cup.plan.terms)
    )
    said = (
        f"🏆 {bold(cup.name)} · {round_name(cup, len(entrants), fixture.slot)}: "
        f"{' vs '.join(map(mention, players))}, your match is open.{''.join(notes)}"
    )
    bot.outbox.queue(tx, Lane("board", fixture.match_id), Post(content=said, ping=players))


async def _seated(
    bot: Battleboard, tx: Transaction, cup: Cup, entrant: CupEntrant, seat: int
) -> Entrant | None:
    """With what they joined with or, if that is gone, the first other thing that they can play."""
    terms, adapter = cup.plan.terms, bot.referee.adapters[cup.plan.terms.game]
    others = [option.value for option in await adapter.offers(terms, entrant.user_id or 0)]
    for ref in (entrant.ref, *others):
        seated = Entrant(user_id=entrant.user_id, name=entrant.name, ref=ref)
        with suppress(Refused):
            await adapter.player(tx, terms, seated, seat)
            return seated
    return None
