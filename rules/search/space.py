"""What an engine offers to `battleboard simulate`, and to its search."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from rules.game import Player
from rules.values import Frozen


@dataclass(frozen=True, slots=True)
class SearchSpace:
    """One kind of two-seat match, and the ways in which a player might try to win it."""

    name: str
    options: Sequence[Frozen]
    """Each match takes one of these at random, such as one for each map."""
    builds: Mapping[str, Player]
    """By label: what may fairly meet, such as armies within one budget. At least one."""
    top_level: str
    """The strongest computer player. It plays both sides when builds are compared."""
    tricks: Sequence[str] = ()
    """Scripted strategies that `computer_move` knows. They need not be in `Game.strategies`."""
    parts: Mapping[str, Collection[str]] = field(default_factory=dict)
    """What builds are made of, such as units, each with the labels of the builds that use it."""


@runtime_checkable
class Searchable(Protocol):
    """A `Game` subclass joins the search by having this method."""

    @classmethod
    def search_spaces(cls, content: Any) -> Sequence[SearchSpace]:
        """Made from the content, so that a server's own moves and units are tried too."""


@runtime_checkable
class HasCaveats(Protocol):
    @classmethod
    def caveat(cls, content: Any, strategy: str) -> str | None:
        """What whoever picks this computer player should be told."""
