"""A Free-form position, and what can happen in one.

Whatever a member wrote is cited by the number of the input that it is stored beside. Number 0 is
the `writing` of the match's options.
"""

from dataclasses import dataclass

from rules.freeform.content import RoundSettings


@dataclass(frozen=True, slots=True)
class Counter:
    id: int
    named_by: int
    start: int
    values: tuple[int, ...]
    """By seat."""


@dataclass(frozen=True, slots=True)
class Revealed:
    round: int
    answers: tuple[tuple[int, int | None], ...]
    """Each seat in play, with the input that holds its answer if it gave one."""
    host_only: bool


@dataclass(frozen=True, slots=True)
class State:
    settings: RoundSettings
    answers: tuple[int | None, ...]
    """By seat, the input that holds its pending answer."""
    misses: tuple[int, ...]
    """By seat, the posts missed in a row."""
    round: int = 0
    is_open: bool = False
    """False while the match waits for its host."""
    asked_by: int = 0
    """The input that holds the round's prompt and choices."""
    poster: int = 0
    out: tuple[int, ...] = ()
    counters: tuple[Counter, ...] = ()
    counters_made: int = 0
    last: Revealed | None = None
    winners: tuple[int, ...] | None = None

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.answers)) if seat not in self.out)


@dataclass(frozen=True, slots=True)
class Began:
    pass


@dataclass(frozen=True, slots=True)
class Asked:
    """A round has opened with a new prompt."""

    asked_by: int


@dataclass(frozen=True, slots=True)
class Posted:
    seat: int


@dataclass(frozen=True, slots=True)
class Missed:
    seat: int
    left: int
    """How many more misses put them out."""


@dataclass(frozen=True, slots=True)
class Announced:
    pass


@dataclass(frozen=True, slots=True)
class Repeating:
    on: bool


@dataclass(frozen=True, slots=True)
class CounterSet:
    """A counter has been added or removed."""

    counter: Counter
    added: bool


@dataclass(frozen=True, slots=True)
class Changed:
    counter: Counter
    """As it is afterwards."""
    by: tuple[tuple[int, int], ...]
    """Each seat that was changed, with the difference."""


@dataclass(frozen=True, slots=True)
class Out:
    seats: tuple[int, ...]
    gave_up: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    winners: tuple[int, ...]
    given: bool = True
    """False if the turn for it was skipped."""


Event = (
    Began
    | Asked
    | Revealed
    | Posted
    | Missed
    | Announced
    | Repeating
    | CounterSet
    | Changed
    | Out
    | Verdict
)
