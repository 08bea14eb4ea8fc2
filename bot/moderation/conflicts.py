"""Conflicts of interest: a moderator's act may not touch a match of their own, by any route.

A match is their own if they sit in it, or did until they were replaced. So is a pairing of theirs
in a cup, even before its match is opened.

An act on others can still favour the moderator, by giving them first place, by removing a rival
from their cup or by deciding a rival's match in it. That is left to another moderator, where the
server has one.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from bot.adapter import Update
from bot.client import Interaction
from bot.cups.view import CupView
from bot.durations import now
from bot.ledger import ladder
from bot.members import finding
from bot.workers import off_loop
from data.db.database import Reader, Transaction
from data.store import cups, servers, stakes
from data.store.cups import Cup
from rules.cups import cup as cup_rules
from rules.cups.draw import KNOCKOUTS
from rules.values import Refused


async def has_colleague(interaction: Interaction) -> bool:
    """Whether the server has another moderator. It may ask Discord, so call it first."""
    assert interaction.guild
    settings = await servers.settings(interaction.client.db.read, interaction.guild.id)
    return await finding.has_other_moderator(
        interaction.guild, interaction.user.id, settings.moderator_role_id
    )


async def must_be_impartial(interaction: Interaction) -> bool:
    """Whether a moderator has a place that an act could improve, and a colleague to leave it to."""
    read, guild_id = interaction.client.db.read, interaction.guild_id or 0
    return await stakes.competes(read, interaction.user.id, guild_id) and await has_colleague(
        interaction
    )


async def own_matches(reader: Reader, moderator_id: int, match_ids: Iterable[int]) -> list[int]:
    """For an act that leaves the moderator's own matches out, and goes ahead with the rest."""
    return await stakes.sat_in(reader, moderator_id, match_ids)


async def check_matches(reader: Reader, moderator_id: int, match_ids: Iterable[int]) -> None:
    """Refuse an act that changes these matches, if one is the moderator's own."""
    if own := await own_matches(reader, moderator_id, match_ids):
        raise _refusal(own[0])


async def check_cup(
    reader: Reader, moderator_id: int, cup_id: int, entrant_user_id: int | None = None
) -> None:
    """Refuse an act that ends or restarts a cup's undecided pairings, if one is the moderator's.

    With `entrant_user_id`, the act reaches only the pairings of that member.
    """
    for own in await stakes.pairings(reader, moderator_id, cup_id):
        if own.undecided and entrant_user_id in (None, moderator_id, own.opponent_id):
            raise _refusal(own.match_id)


async def check_opponent(reader: Reader, moderator_id: int, guild_id: int, member_id: int) -> None:
    """Refuse an act that puts a member out of their cups, if the moderator is to play them."""
    for cup_id in await stakes.running_cups(reader, moderator_id, guild_id):
        await check_cup(reader, moderator_id, cup_id, member_id)


async def check_rival(reader: Reader, moderator_id: int, cup_id: int, member_id: int) -> None:
    """Refuse an act that puts a member out of a cup which the moderator can still win."""
    cup = await cups.load(reader, cup_id)
    if cup is None or cup.stage != "running":
        return
    await check_cup(reader, moderator_id, cup_id, member_id)
    if {moderator_id, member_id} <= await _contenders(reader, cup):
        raise Refused(f"They are your rival in {cup.name}, so another moderator has to do it.")


async def check_rivals_match(reader: Reader, moderator_id: int, match_id: int) -> None:
    """Refuse an act that can change a result in a cup which the moderator can still win."""
    cup = await cups.of_match(reader, match_id)
    if cup and cup.stage == "running" and moderator_id in await _contenders(reader, cup):
        raise Refused(
            f"Match #{match_id} is between your rivals in {cup.name}, so another moderator has "
            "to do it."
        )


async def _contenders(reader: Reader, cup: Cup) -> set[int | None]:
    view = await CupView.of(reader, cup)
    seeds = {seed for seed, each in enumerate(view.entrants) if not each.out}
    if cup.plan.format in KNOCKOUTS:
        seeds = {standing.entrant for standing in view.standings if standing.in_the_running}
    return {view.entrants[seed].user_id for seed in seeds}


@asynccontextmanager
async def sparing_own_rank(
    tx: Transaction, moderator_id: int, guild_id: int, impartial: bool
) -> AsyncIterator[None]:
    """Refuse, and so roll back, a block that puts them first in a season. Ratings may shift."""
    if not impartial:
        yield
        return
    before = await stakes.first_places(tx, moderator_id, guild_id, now())
    yield
    if await stakes.first_places(tx, moderator_id, guild_id, now()) - before:
        raise Refused("That would put you first on a ladder, so another moderator has to do it.")


class _Rehearsed(Exception):
    """Rolls back what was only tried."""


async def check_result(tx: Transaction, moderator_id: int, update: Update[Any]) -> None:
    """A job for an edit that ends a match. Refuses a result that puts the moderator first."""
    with suppress(_Rehearsed):
        async with tx.savepoint():
            async with sparing_own_rank(tx, moderator_id, update.match.terms.guild_id, True):
                await ladder.record(tx, update)
            raise _Rehearsed


async def check_season(reader: Reader, moderator_id: int, guild_id: int) -> None:
    """Closing a season moves its open matches, which the moderator may be losing, to the next."""
    if own := await stakes.open_rated_matches(reader, moderator_id, guild_id):
        raise Refused(
            f"That would move your own match #{own[0]} into the next season. Finish it first, "
            "or ask another moderator."
        )


@asynccontextmanager
async def sparing_own_place(
    tx: Transaction, moderator_id: int, cup: Cup | None
) -> AsyncIterator[None]:
    """Refuse, and so roll back, a block that changes their pairings in a cup, or crowns them."""
    before = await stakes.pairings(tx, moderator_id, cup.id) if cup else []
    yield
    if not (cup and before):
        return
    if changed := set(before) ^ set(await stakes.pairings(tx, moderator_id, cup.id)):
        raise _refusal(max(pairing.match_id or 0 for pairing in changed))
    if cup.stage == "finished" and cup.plan.format not in KNOCKOUTS:
        view = await CupView.of(tx, cup)
        champion = await off_loop(moderator_id, partial(cup_rules.champion, view.draw), quick=True)
        entrants = await cups.entrants(tx, cup.id)
        seed = next(entrant.seed for entrant in entrants if entrant.user_id == moderator_id)
        if champion == seed != cup.champion:
            raise Refused("That would give you the title, so another moderator has to do it.")


def _refusal(match_id: int | None) -> Refused:
    what = f"match #{match_id}" if match_id else "pairing in the cup"
    return Refused(f"That touches your own {what}, so another moderator has to do it.")
