"""Rating a finished match with OpenSkill's Plackett-Luce model."""

from dataclasses import replace
from typing import Any

from bot.referee.desk import Update
from data import ladders
from data.database import Transaction
from data.ladders import Rating, Result
from data.match import AnyMatch

FIRST_MU, FIRST_SIGMA = 25, 25 / 3
FIRST_POINTS = 1000


def points(mu: float, sigma: float) -> int:
    """The skill that a member very likely has at least, so that one lucky win tops no ladder."""
    return round(FIRST_POINTS + 40 * (mu - 3 * sigma))


def has_result(match: AnyMatch) -> bool:
    """Over, and neither void nor abandoned."""
    return match.over and (match.run.ending is None or match.run.ending.end == "verdict")


def result_for(match: AnyMatch, seat: int) -> Result | None:
    """A team shares its result. A seat that never fought has none."""
    sides = match.game.sides(match.state)
    side = next((side for side in sides if seat in side), None)
    if side is None or match.run.outcome is None or not has_result(match):
        return None
    if winners := match.run.outcome.winners:
        return "win" if set(side) & set(winners) else "loss"
    # A draw between those left in a free-for-all is not shared with those who were out by then.
    in_play = set(match.game.in_play(match.state))
    left = [other for other in sides if in_play & set(other)]
    return "loss" if len(left) > 1 and side not in left else "draw"


async def record(tx: Transaction, update: Update[Any]) -> None:
    """A recorder: it runs in the transaction that ends the match, which happens once."""
    match = update.match
    if not (update.ended and match.terms.rated and has_result(match)):
        return
    from openskill.models import PlackettLuce  # It would add a tenth of a second to every start.

    model, sides = PlackettLuce(), match.game.sides(match.state)
    results = [result_for(match, side[0]) or "loss" for side in sides]
    before = [[await _rating(tx, match, seat) for seat in side] for side in sides]
    after = model.rate(
        [[model.rating(old.mu, old.sigma) for old in team] for team in before],
        ranks=[float(result == "loss") for result in results],
    )
    for side, result in enumerate(results):
        for old, skill in zip(before[side], after[side], strict=True):
            new = replace(
                old,
                mu=skill.mu,
                sigma=skill.sigma,
                points=points(skill.mu, skill.sigma),
                wins=old.wins + (result == "win"),
                draws=old.draws + (result == "draw"),
                losses=old.losses + (result == "loss"),
            )
            if new.user_id:
                await ladders.count(tx, match, side, result, new)


async def _rating(tx: Transaction, match: AnyMatch, seat: int) -> Rating:
    """The computer, and a member who has been erased, are rated as newcomers and not stored."""
    entrant, terms = match.seats[seat], match.terms
    key = (entrant.user_id or 0, terms.guild_id, terms.game)
    if known := await ladders.rating(tx, *key):
        return replace(known, name=entrant.name)
    return Rating(*key, entrant.name, FIRST_MU, FIRST_SIGMA, FIRST_POINTS)
