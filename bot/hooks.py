"""What a game's adapter may add to challenges, cups, ladders and corrections. Each is optional."""

from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from bot.posts import Button
from data.db.database import Reader, Transaction
from data.match import Entrant, Terms
from rules.values import Frozen


@dataclass(frozen=True)
class Variant:
    """One way to play a cup."""

    name: str
    options: Frozen
    rated: bool = True
    about: str = ""
    """A plain sentence for the cup's card."""


@dataclass
class Effects:
    """What a correction changes and what it has to leave, as plain sentences."""

    changes: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)

    def __add__(self, other: "Effects") -> "Effects":
        return Effects(self.changes + other.changes, self.stays + other.stays)


@runtime_checkable
class HasCupVariants(Protocol):
    def cup_variants(self, guild_id: int) -> list[Variant]:
        """The default first. A game without this plays cups with its default options."""


@runtime_checkable
class AdjustsCupTerms(Protocol):
    async def cup_terms(self, reader: Reader, terms: Terms, entrants: list[Entrant]) -> Terms:
        """Terms on which these entrants can play at once, where the cup's own would block one."""


@runtime_checkable
class Correctable(Protocol):
    async def correct(
        self, tx: Transaction, match: Any, winners: tuple[int, ...] | None
    ) -> Effects:
        """Make what `record` saved follow a new result: winning seats, () a draw or None void."""


@runtime_checkable
class HasUnequalPlayers(Protocol):
    """For a game in which what a member brings decides whom they can fairly meet."""

    def strength(self, player: Any) -> str:
        """Plain text for a challenge's card."""

    def evenly_matched(self, first: Any, second: Any) -> bool:
        """Whether two open challenges may be paired without asking."""

    async def check_invited(
        self, reader: Reader, terms: Terms, host: Entrant, user_id: int
    ) -> None:
        """Refuse to ping a member who could not accept."""


@runtime_checkable
class HasRankings(Protocol):
    def rankings_button(self) -> Button:
        """Leads from the game's ladder to rankings of its own."""
