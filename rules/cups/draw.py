"""A cup's position. Entrants are known by their seeds, from 0 for the best."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Format = Literal["single", "double", "round-robin", "swiss"]
Result = Literal["first", "second", "draw", "neither"]
"""Which seat won. With `neither`, both have lost."""

FEWEST, MOST = 2, 256
KNOCKOUTS = ("single", "double")


class Slot(NamedTuple):
    """Where a pairing stands in the cup. Rounds count from 1, and places from 0."""

    section: Literal["main", "losers"]
    round: int
    place: int


@dataclass(frozen=True, slots=True)
class Pairing:
    slot: Slot
    first: int
    second: int | None
    """None for a bye."""
    result: Result | None = None
    played: bool = True
    """False for a walkover, and for a match that was void or that nobody played."""

    @property
    def unplayed(self) -> bool:
        return self.second is None or not self.played

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def winner(self) -> int | None:
        return {"first": self.first, "second": self.second}.get(self.result or "")

    @property
    def loser(self) -> int | None:
        """The one whom the winner beat."""
        return {"first": self.second, "second": self.first}.get(self.result or "")


@dataclass(frozen=True)
class Draw:
    format: Format
    size: int
    pairings: tuple[Pairing, ...] = ()
    """In the order in which they were made."""
    out: frozenset[int] = frozenset()
    """Those who have left or been dropped."""
    counts_unplayed: bool = True
    """Whether a Swiss tie-break counts an unplayed round. Cups from before that rule don't."""

    @property
    def knockout(self) -> bool:
        return self.format in KNOCKOUTS

    @cached_property
    def by_slot(self) -> dict[Slot, Pairing]:
        return {pairing.slot: pairing for pairing in self.pairings}

    @cached_property
    def seat_lead(self) -> Counter[int]:
        """How many more times each entrant has had the first seat than the second."""
        lead: Counter[int] = Counter()
        for pairing in self.pairings:
            if pairing.second is not None:
                lead[pairing.first] += 1
                lead[pairing.second] -= 1
        return lead

    def seated(self, slot: Slot, one: int, other: int) -> Pairing:
        """Whoever has had the first seat less gets it. Between equals, the seeds take turns."""
        better, worse = sorted((one, other))
        order = (better, worse) if (slot.round + slot.place) % 2 else (worse, better)
        first, second = sorted(order, key=lambda entrant: self.seat_lead[entrant])
        return Pairing(slot, first, second)


def rounds_to_halve(size: int) -> int:
    """How many halvings leave one of `size` entrants."""
    return (size - 1).bit_length()
