"""What can happen. An event holds a unit as it was at that moment."""

from dataclasses import dataclass
from typing import Literal

from rules.zomblobs.cards import Action
from rules.zomblobs.pools import Contest, Pool
from rules.zomblobs.position import Ending
from rules.zomblobs.state import Unit


@dataclass(frozen=True, slots=True)
class Deployed:
    units: tuple[Unit, ...]
    map: str
    time_limit: int
    first: int


@dataclass(frozen=True, slots=True)
class TimedOut:
    seat: int
    defending: bool


@dataclass(frozen=True, slots=True)
class Moved:
    unit: Unit
    start: str


@dataclass(frozen=True, slots=True)
class Used:
    unit: Unit
    action: Action
    target: Unit | None


@dataclass(frozen=True, slots=True)
class Rolled:
    """One pool. The defence comes with the attack's dice, which it is compared with."""

    contest: Contest
    attack: Pool
    defence: Pool | None = None
    resumes: Used | None = None
    """The attack, if its own dice were rolled in an earlier step."""


@dataclass(frozen=True, slots=True)
class Affected:
    unit: Unit
    effect: Literal["damage", "heal", "heat", "delay", "push", "lockdown"]
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Immune:
    unit: Unit
    to: str


@dataclass(frozen=True, slots=True)
class WentInert:
    unit: Unit
    value: int


@dataclass(frozen=True, slots=True)
class Absorbed:
    unit: Unit
    learned: Action | None
    """None if the unit already knew the blob's last Action."""


@dataclass(frozen=True, slots=True)
class Spent:
    """The price of an Action, in Time Points and Heat."""

    unit: Unit
    time: int
    heat: int


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending


Event = (
    Deployed
    | TimedOut
    | Moved
    | Used
    | Rolled
    | Affected
    | Immune
    | WentInert
    | Absorbed
    | Spent
    | Ended
)
