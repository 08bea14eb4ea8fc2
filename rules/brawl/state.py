"""The position between two turns."""

from dataclasses import dataclass, replace
from typing import Any, Literal

Exit = Literal["knockout", "critical", "forfeit"]


@dataclass(frozen=True, slots=True)
class Meter:
    """How one fighter is doing."""

    percent: int = 0
    paralysed: bool = False
    missed: int = 0
    """Turns in a row that the clock took."""
    out: Exit | None = None


@dataclass(frozen=True, slots=True)
class State:
    meters: tuple[Meter, ...]
    active: int
    """The seat whose turn it is. Any paralysis check has already been passed."""
    turn: int = 1

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(seat for seat, meter in enumerate(self.meters) if not meter.out)

    @property
    def over(self) -> bool:
        return len(self.standing) < 2

    def opponents(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.standing if other != seat)

    def changed(self, seat: int, **changes: Any) -> "State":
        meter = replace(self.meters[seat], **changes)
        return replace(self, meters=(*self.meters[:seat], meter, *self.meters[seat + 1 :]))
