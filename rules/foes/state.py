"""A tournament's position.

Creatures and bouts are named tuples, which are saved as bare lists: there can be a thousand
of each, and the whole state is saved after every input. New fields go last, with a default.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

Stage = Literal["roll", "power", "fight"]
Cause = Literal["fight", "power", "deleted", "drained"]
Course = Literal["exchange", "first strike", "hidden", "cursed", "walkover", "undecided"]
"""How a bout goes. Only in an exchange do both strike. It is undecided until its powers are in."""


class Power(IntEnum):
    HEAL = 1
    CURSE = 2
    SURGE = 3
    WEAKEN = 4
    HIDE = 5
    STEAL = 6


class Creature(NamedTuple):
    number: int
    """Its place in the table, from 1."""
    name: str
    kind: int
    """An index into the content's types."""
    strength: int
    health: int
    fell: int = 0
    """The round in which it was eliminated."""
    cause: Cause | None = None
    by: int = 0
    """The creature that eliminated it, if one did."""


class Grant(NamedTuple):
    """A power in a creature's hands."""

    holder: int
    power: Power
    status: Literal["drawn", "applied", "wasted"] = "drawn"
    rolled: int = 0
    """What the power was worth."""
    applied: int = 0
    """What it changed, which is less when a stat stops at 0."""


class Bout(NamedTuple):
    """What the fight does to one pair. A blow that is never struck is 0."""

    first: int
    second: int
    course: Course
    strike: int = 0
    reply: int = 0
    first_loses: int = 0
    second_loses: int = 0

    def opponent(self, number: int) -> int:
        return self.second if number == self.first else self.first

    def loss(self, number: int) -> int:
        return self.first_loses if number == self.first else self.second_loses


@dataclass(frozen=True, slots=True)
class Draw:
    """What a roll of the dice settled. Each pair has its first striker first."""

    dice: tuple[int, int]
    pairs: tuple[tuple[int, int], ...]
    sitter: int | None
    grants: tuple[Grant, ...]


@dataclass(frozen=True, slots=True)
class Round:
    """A round as it was fought, or as it would be fought now."""

    number: int
    dice: tuple[int, int]
    bouts: tuple[Bout, ...]
    sitter: int | None
    grants: tuple[Grant, ...]

    def bout_of(self, number: int) -> Bout | None:
        return next((b for b in self.bouts if number in (b.first, b.second)), None)

    def grant_of(self, number: int) -> Grant | None:
        return next((grant for grant in self.grants if grant.holder == number), None)


@dataclass(frozen=True, slots=True)
class State:
    creatures: tuple[Creature, ...]
    """Everyone who was drawn. The eliminated stay, with no health."""
    backed: tuple[int | None, ...] = (None,)
    """The creature that each seat backs."""
    draw: Draw | None = None
    """The round in progress."""
    past: tuple[Round, ...] = ()
    called_off: bool = False

    @property
    def round(self) -> int:
        """The round in progress, or the one that the next roll opens."""
        return len(self.past) + 1

    @property
    def stage(self) -> Stage:
        """The stage that comes next."""
        if self.draw is None:
            return "roll"
        return "power" if any(grant.status == "drawn" for grant in self.draw.grants) else "fight"

    @property
    def survivors(self) -> list[Creature]:
        return [creature for creature in self.creatures if creature.health]

    @property
    def champion(self) -> Creature | None:
        survivors = self.survivors
        return survivors[0] if len(survivors) == 1 else None

    @property
    def backing_open(self) -> bool:
        return self.draw is None and not self.past

    def creature(self, number: int) -> Creature:
        return self.creatures[number - 1]

    def backers(self, number: int) -> tuple[int, ...]:
        return tuple(seat for seat, backed in enumerate(self.backed) if backed == number)


def wounded(creature: Creature, loss: int, during: int, cause: Cause, by: int = 0) -> Creature:
    """Take health away in round `during`. A creature left with none is eliminated."""
    if loss < creature.health:
        return creature._replace(health=creature.health - loss)
    return creature._replace(health=0, fell=during, cause=cause, by=by)
