"""What a typed message can turn out to be. Only an `Order` is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Typed:
    """A player's message."""

    text: str
    place: Literal["dm", "board", "channel"] = "board"
    """A `board` is the match's own thread. A `channel` is shared with other talk."""
    addressed: bool = False
    """Whether it mentions the bot, or replies to it."""
    answers: tuple[str, ...] = ()
    """What its author has answered to the questions about it so far."""


@dataclass(frozen=True, slots=True)
class Order:
    do: str
    notes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Chat:
    pass


@dataclass(frozen=True, slots=True)
class Unclear:
    """One short question in plain text, with a button for each answer."""

    question: str
    answers: Mapping[str, str]
    """By the button's label, what comes back in `Typed.answers`."""
    final: bool = False
    """Whether it is asked because the order can't be undone."""


@dataclass(frozen=True, slots=True)
class GivingUp:
    """A forfeit, which its author has confirmed."""


Intent = Order | Chat | Unclear | GivingUp
