"""Opposed pools of six-sided dice, and their exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb
from typing import Literal

from rules.dice import Dice

SIDES = 6
LOWEST_SUCCESS = 3

Pool = tuple[int, ...]
Stat = Literal["pow", "mdef", "rdef", "will"]
DEFENCES: dict[str, Stat] = {"melee": "mdef", "ranged": "rdef", "will": "will"}
FLANKED = ("flanked", -1)


@dataclass(frozen=True, slots=True)
class Strength:
    """The size of one pool, and what made it so."""

    stat: Stat
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def dice(self) -> int:
        return max(0, self.base + sum(amount for _, amount in self.modifiers))


@dataclass(frozen=True, slots=True)
class Contest:
    attack: Strength
    defence: Strength


def table_contest(kind: str, attack: int, defence: int, flanked: bool) -> Contest:
    """The pools of an attack whose numbers were read off cards on a real table."""
    if kind == "will":
        return Contest(Strength("will", attack), Strength("will", defence))
    return Contest(Strength("pow", attack), Strength(DEFENCES[kind], defence, (FLANKED,) * flanked))


def roll_pool(size: int, dice: Dice) -> Pool:
    return tuple(dice.roll(SIDES) for _ in range(size))


def successes(pool: Pool) -> int:
    return sum(die >= LOWEST_SUCCESS for die in pool)


def margin(attack: Pool, defence: Pool) -> int:
    """The successes that got through: a POW attack's damage. A WILL attack needs just one."""
    return max(0, successes(attack) - successes(defence))


@dataclass(frozen=True, slots=True)
class Odds:
    margins: tuple[Fraction, ...]
    """The chance of each margin, from 0 up to the size of the attacking pool."""

    def at_least(self, needed: int) -> Fraction:
        return sum(self.margins[needed:], Fraction(0))

    @property
    def mean(self) -> Fraction:
        return sum((n * chance for n, chance in enumerate(self.margins)), Fraction(0))


@cache
def odds(attack: int, defence: int) -> Odds:
    # Counted in whole numbers, since stacked auras can make pools of dozens of dice.
    margins, defences = [0] * (attack + 1), _ways(defence)
    for hits, attacks in enumerate(_ways(attack)):
        for saves, ways in enumerate(defences):
            margins[max(0, hits - saves)] += attacks * ways
    return Odds(tuple(Fraction(ways, SIDES ** (attack + defence)) for ways in margins))


def _ways(size: int) -> list[int]:
    """How many rolls of a pool give each number of successes."""
    misses = LOWEST_SUCCESS - 1
    return [comb(size, n) * (SIDES - misses) ** n * misses ** (size - n) for n in range(size + 1)]
