"""What happened in a turn. Fighters are seats, and moves are places in `Fighter.moves`."""

from dataclasses import dataclass

from rules.brawl.state import Exit


@dataclass(frozen=True, slots=True)
class Opened:
    seat: int
    by_lot: bool


@dataclass(frozen=True, slots=True)
class Rolled:
    """An attack or a grapple against a dodge, which is None if none was allowed."""

    seat: int
    target: int
    move: int
    roll: int
    dodge: int | None
    landed: bool
    combo: bool = False


@dataclass(frozen=True, slots=True)
class Countered:
    seat: int
    target: int
    move: int
    roll: int


@dataclass(frozen=True, slots=True)
class Damaged:
    seat: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Paralysed:
    seat: int


@dataclass(frozen=True, slots=True)
class ParalysisChecked:
    seat: int
    roll: int
    passed: bool


@dataclass(frozen=True, slots=True)
class Missed:
    seat: int
    in_a_row: int


@dataclass(frozen=True, slots=True)
class Adjusted:
    seat: int
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    how: Exit


@dataclass(frozen=True, slots=True)
class Won:
    seat: int


Event = (
    Opened
    | Rolled
    | Countered
    | Damaged
    | Paralysed
    | ParalysisChecked
    | Missed
    | Adjusted
    | Left
    | Won
)
