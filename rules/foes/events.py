"""What an input did.

An event about the field carries the position that it left, since a narrator is given no state.
"""

from dataclasses import dataclass

from rules.foes.state import Creature, State


@dataclass(frozen=True, slots=True)
class Drawn:
    state: State


@dataclass(frozen=True, slots=True)
class Rolled:
    state: State


@dataclass(frozen=True, slots=True)
class PowersProcessed:
    state: State


@dataclass(frozen=True, slots=True)
class Fought:
    state: State


@dataclass(frozen=True, slots=True)
class Edited:
    """`before` is the creature as it was."""

    state: State
    before: Creature


@dataclass(frozen=True, slots=True)
class Backed:
    seat: int
    creature: Creature


@dataclass(frozen=True, slots=True)
class Withdrew:
    seat: int


@dataclass(frozen=True, slots=True)
class BackersLost:
    creature: Creature
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Crowned:
    state: State


@dataclass(frozen=True, slots=True)
class CalledOff:
    pass


Event = (
    Drawn
    | Rolled
    | PowersProcessed
    | Fought
    | Edited
    | Backed
    | Withdrew
    | BackersLost
    | Crowned
    | CalledOff
)


def recap(state: State) -> Event:
    """The event that describes a position to someone who has just arrived."""
    if state.champion:
        return Crowned(state)
    if state.draw is None:
        return Fought(state) if state.past else Drawn(state)
    processed = state.draw.grants and state.stage == "fight"
    return PowersProcessed(state) if processed else Rolled(state)
