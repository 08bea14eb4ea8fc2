"""Starting a cup: the check-in that a fast clock needs, and the seeding.

On a fast clock, whoever is not at their screen at the start loses within minutes. So entrants who
did not join just before the start are asked to check in, and the cup starts without the rest.
"""

from dataclasses import replace

from bot import chance
from bot.availability import check_on_server
from bot.client import Battleboard
from bot.cups import entries, results
from bot.cups.card import CHECK_IN, needs_check_in
from bot.durations import MINUTE, now
from bot.ledger.ratings import FIRST_POINTS
from bot.markdown import escape, timestamp
from bot.posts import Button, route_id
from bot.referee.clocks import is_due
from data.db.database import Transaction
from data.store import cups, ladders, outbox
from data.store.cups import CheckIn, Cup, CupEntrant
from data.store.outbox import Lane
from rules.cups.draw import FEWEST
from rules.values import Refused
from rules.words import listed

EMPTY_EDITIONS = 3
"""A recurring cup stops after this many in a row with too few entrants."""

_LOOK_EVERY = MINUTE
_NAMES_SHOWN = 20


def next_look(cup: Cup) -> float:
    """When an open cup next needs `tend`."""
    if cup.check_in:
        return min(cup.check_in.until, cup.check_in.looked_at + _LOOK_EVERY)
    return cup.starts_at - CHECK_IN * needs_check_in(cup.plan)


async def start_now(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    """Start ahead of time or, if someone may be away, as soon as they have checked in."""
    entries.check_open(cup)
    await check_on_server(bot, tx, cup.plan.terms)
    entrants = await entries.eligible(tx, cup)
    if len(entrants) < FEWEST:
        raise Refused(f"It takes at least {FEWEST} entrants to start {cup.name}.")
    if not _absent(cup, entrants):
        await _start(bot, tx, cup, entrants)
    elif cup.check_in:
        cup.check_in = cup.check_in.model_copy(update={"early": True})
        cups.save(tx, cup)
    else:
        _call(bot, tx, cup, entrants, early=True)
        results.wake(bot, tx, cup.id)


async def after_joining(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    """Taking the last place starts a cup, unless its organiser named a time."""
    full = len(await cups.entrants(tx, cup.id)) >= cup.plan.places
    if full and not cup.plan.timed and len(await entries.eligible(tx, cup)) >= cup.plan.places:
        await start_now(bot, tx, cup)


async def check_in(bot: Battleboard, tx: Transaction, cup: Cup, entrant: CupEntrant) -> None:
    entries.check_open(cup)
    cups.save_entrant(tx, replace(entrant, present_at=now()))
    await start_if_all_are_in(bot, tx, cup)


async def start_if_all_are_in(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    if cup.stage == "open" and cup.check_in and cup.check_in.early:
        entrants = await entries.eligible(tx, cup)
        if len(entrants) >= FEWEST and not _absent(cup, entrants):
            await _start(bot, tx, cup, entrants)


async def tend(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    """Do what is due at `next_look`."""
    entrants, called = await entries.eligible(tx, cup), cup.check_in
    # While the bot was away nobody could check in, and those who had may have left again.
    interrupted = called and now() > called.looked_at + 2 * _LOOK_EVERY
    if needs_check_in(cup.plan) and (not called or interrupted):
        _call(bot, tx, cup, entrants, early=bool(called and called.early))
    elif called:
        # The time to check in runs only once the call has been posted.
        until, lane = called.until, Lane("channel", cup.plan.terms.channel_id)
        if _absent(cup, entrants) and await outbox.first(tx, lane):
            until = max(until + now() - called.looked_at, now() + _LOOK_EVERY)
        cup.check_in = called.model_copy(update={"until": until, "looked_at": now()})
        cups.save(tx, cup)
    if cup.check_in and not is_due(cup.check_in.until):
        await start_if_all_are_in(bot, tx, cup)
    else:
        await _start_with_those_present(bot, tx, cup, entrants)


def _absent(cup: Cup, entrants: list[CupEntrant]) -> list[CupEntrant]:
    since = (cup.check_in.called_at if cup.check_in else now()) - CHECK_IN
    return [e for e in entrants if e.present_at < since] if needs_check_in(cup.plan) else []


def _call(
    bot: Battleboard, tx: Transaction, cup: Cup, entrants: list[CupEntrant], *, early: bool
) -> None:
    cup.check_in = None
    absent = _absent(cup, entrants)
    until = now() + CHECK_IN if absent or early else cup.starts_at
    early = early or is_due(cup.starts_at)
    cup.check_in = CheckIn(called_at=now(), looked_at=now(), until=until, early=early)
    cups.save(tx, cup)
    said = (
        f"its turns are short, so press **Check in** by {timestamp(until, 't')} "
        f"({timestamp(until)}). It starts then{', or once all are in,' * early} without whoever "
        "has not."
    )
    button = Button(label="Check in", id=route_id("cup.check_in", cup.id), style="success")
    entries.summon(bot, tx, cup, [e.user_id or 0 for e in absent], said, button)


async def _start_with_those_present(
    bot: Battleboard, tx: Transaction, cup: Cup, entrants: list[CupEntrant]
) -> None:
    absent = _absent(cup, entrants)
    present = [entrant for entrant in entrants if entrant not in absent]
    if len(present) < FEWEST and now() + CHECK_IN < cup.starts_at:
        cup.check_in = None  # An early start has failed, and everyone keeps their place.
        cups.save(tx, cup)
        said = f"too few checked in, so it starts as planned, {timestamp(cup.starts_at)}."
        entries.announce(bot, tx, cup, said)
        return
    for entrant in absent:
        cups.remove_entrant(tx, entrant)
    if absent:
        names = [escape(entrant.name) for entrant in absent[:_NAMES_SHOWN]]
        names += [f"{len(absent) - len(names)} more"] * (len(absent) > len(names))
        named = tuple(entrant.user_id for entrant in absent)
        entries.announce(bot, tx, cup, f"{listed(names)} did not check in.", named)
    await (_start(bot, tx, cup, present) if len(present) >= FEWEST else _call_off(bot, tx, cup))


async def _start(bot: Battleboard, tx: Transaction, cup: Cup, entrants: list[CupEntrant]) -> None:
    chance.source.shuffle(entrants)  # Equal ratings are seeded by lot too.
    if cup.plan.seeding == "rating":
        members = [entrant.user_id or 0 for entrant in entrants]
        points = await ladders.points_of(tx, members, cup.guild_id, cup.plan.terms.game)
        entrants.sort(key=lambda entrant: -points.get(entrant.user_id or 0, FIRST_POINTS))
    entrants.sort(key=lambda entrant: (entrant.hand_seed is None, entrant.hand_seed))
    for seed, entrant in enumerate(entrants):
        cups.save_entrant(tx, replace(entrant, seed=seed))
    cup.stage = "running"
    cups.save(tx, cup)
    results.wake(bot, tx, cup.id)


async def _call_off(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    cup.stage, called_off = "cancelled", cup.plan.called_off + 1
    said = f"it is called off, as it had fewer than {FEWEST} entrants."
    if cup.plan.repeat and called_off >= EMPTY_EDITIONS:
        said += f" That makes {called_off} in a row, so it won't be held again."
        cup.plan = cup.plan.model_copy(update={"repeat": None})
    entries.announce(bot, tx, cup, said)
    await entries.close(bot, tx, cup, called_off)
