"""The position. Units keep their place in `State.units` for the whole match."""

from dataclasses import dataclass

from rules.zomblobs.hexes import Facing
from rules.zomblobs.pools import Pool


@dataclass(frozen=True, slots=True)
class Unit:
    seat: int
    card: str
    name: str
    """The card's name, numbered if the army has it twice."""
    at: str
    facing: Facing
    health: int
    heat: int
    time: int = 0
    locked: bool = False
    absorbed: tuple[str, ...] = ()
    """The cards whose last Actions it has learned."""
    gone: bool = False
    """It has been absorbed, and `at` is only where it last lay."""

    @property
    def inert(self) -> bool:
        return self.health == 0 and not self.gone


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack whose dice are on the table, waiting for the defender's."""

    attacker: int
    action: str
    target: int
    dice: Pool


@dataclass(frozen=True, slots=True)
class State:
    units: tuple[Unit, ...]
    next_tie: int
    """The seat that wins the next tie in Time Points."""
    activations: int = 0
    attack: Attack | None = None
    forfeited: int | None = None


@dataclass(frozen=True, slots=True)
class Order:
    """One activation. The target is a hex."""

    to: str
    facing: Facing
    action: str
    target: str | None = None
