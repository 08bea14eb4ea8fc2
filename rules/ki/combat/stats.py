"""The rulebook's arithmetic: what a blast costs, and what a lead in a stat allows."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.ki.lineup import Player
from rules.ki.moves import Move

CHARGE_RATE = 15
HOLD_RATE = Fraction(CHARGE_RATE, 2)
ENDURANCE_PER_POINT = 200
SPEED_PER_DODGE = 400
MOST_SPEED_DODGES = 2
SPEED_PER_BLOW = 500
MOST_BLOWS = {"punch": 4, "kick": 3}


def share(amount: int, percent: int | Fraction) -> int:
    return amount * percent.numerator // (100 * percent.denominator)


def blast_cost(move: Move, charge: int | Fraction, endurance: int) -> Fraction:
    """The percent of their power level that a fighter pays for this much charge."""
    return _cost(charge, move.damage, move.cost, endurance // ENDURANCE_PER_POINT)


@lru_cache(maxsize=1024)  # The computer player weighs the same few costs over and over.
def _cost(charge: int | Fraction, damage: int, noted: int | None, relief: int) -> Fraction:
    plain = Fraction(charge, 2) if noted is None else Fraction(charge * noted, damage)
    return max(min(plain, Fraction(charge, 4)), plain - relief)


class Levels(NamedTuple):
    """A fighter's stats as transformations and conditions leave them."""

    power: int
    speed: int
    endurance: int
    intelligence: int
    exp: int


@dataclass(frozen=True, slots=True)
class Edge:
    """What one fighter's stats allow against another. Outclassing is level 0, 1 or 2."""

    power: int
    speed: int
    speed_dodges: int
    blows: int
    """Before the lower cap on kicks."""
    copies: bool


def edge(mine: Player | Levels, theirs: Player | Levels, exp_lead: int) -> Edge:
    """A lead in exp of less than `exp_lead` counts for nothing."""
    lead = max(0, mine.speed - theirs.speed)
    experience = _level(mine.exp, theirs.exp) if mine.exp - theirs.exp >= exp_lead else 0
    wits = _level(mine.intelligence, theirs.intelligence), experience
    return Edge(
        power=_level(mine.power, theirs.power),
        speed=_level(mine.speed, theirs.speed),
        speed_dodges=min(MOST_SPEED_DODGES, lead // SPEED_PER_DODGE),
        blows=min(1 + lead // SPEED_PER_BLOW, max(MOST_BLOWS.values())),
        copies=min(wits) >= 1 or max(wits) == 2,
    )


def _level(mine: int, theirs: int) -> int:
    if mine <= theirs:
        return 0
    return (mine >= 2 * theirs) + (mine >= 3 * theirs)
