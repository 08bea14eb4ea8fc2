"""What happened. `seat` is whoever acted."""

from dataclasses import dataclass
from typing import Literal

from rules.blob.actions import Action, Part
from rules.blob.state import Actions, Fighters

Obstacle = Literal["edge", "block", "cornered"]


@dataclass(frozen=True, slots=True)
class RoundStarted:
    round: int
    fighters: Fighters


@dataclass(frozen=True, slots=True)
class Revealed:
    round: int
    turn: int
    actions: Actions
    before: Fighters
    timed_out: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Guarded:
    seat: int
    part: Part
    shield: int


@dataclass(frozen=True, slots=True)
class Moved:
    """`start` and `end` are the same when an obstacle allowed no step at all."""

    seat: int
    part: Part
    start: int
    end: int
    pushed_to: int | None = None
    obstacle: Obstacle | None = None


@dataclass(frozen=True, slots=True)
class Met:
    """Both advanced at once, by `steps` each. Fewer than the part's means they got too close."""

    part: Part
    steps: int
    spaces: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Traded:
    part: Part


@dataclass(frozen=True, slots=True)
class Hit:
    """`hp` and `space` are the victim's, afterwards."""

    seat: int
    part: Part
    damage: int
    knockback: int
    hp: int
    space: int
    through: Action | None = None
    """The opponent's Block or Light Attack, which this attack ignored."""


@dataclass(frozen=True, slots=True)
class Blocked:
    """`damage` and `hp` are the attacker's; the Shield is the blocker's."""

    seat: int
    part: Part
    damage: int
    hp: int
    shield_lost: int
    shield: int


@dataclass(frozen=True, slots=True)
class Missed:
    """Two seats made the same attack, which excuses both from its penalty."""

    seats: tuple[int, ...]
    part: Part
    distance: int


@dataclass(frozen=True, slots=True)
class Cancelled:
    seat: int
    part: Part


@dataclass(frozen=True, slots=True)
class RoundEnded:
    """If neither of `fighters` is beaten, the turns ran out."""

    round: int
    winners: tuple[int, ...]
    fighters: Fighters
    wins: tuple[int, int]


@dataclass(frozen=True, slots=True)
class MatchWon:
    seat: int
    wins: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Forfeited:
    seat: int


@dataclass(frozen=True, slots=True)
class Adjusted:
    """A moderator changed the position, so the turn starts again."""


Event = (
    RoundStarted
    | Revealed
    | Guarded
    | Moved
    | Met
    | Traded
    | Hit
    | Blocked
    | Missed
    | Cancelled
    | RoundEnded
    | MatchWon
    | Forfeited
    | Adjusted
)
