"""What a typed message can turn out to be. Only an `Order` is played at once."""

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
    """What its author has answered, or picked from a read-back's menus, oldest first."""
    preview: bool = False
    """Its author has said that it is a post, as in a form, and is shown it before it is played."""
    seats: tuple[int, ...] = ()
    """For `Game.intent`, the seats of an author who controls some that are not their own."""
    written: str = ""
    """For `Game.intent`, the message with its asides. `text` has spaces in their places."""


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
class Picker:
    """A menu that changes one part of a read-back."""

    title: str
    options: Mapping[str, str]
    """By what comes back in `Typed.answers`, the option's label."""
    chosen: str | None = None


@dataclass(frozen=True, slots=True)
class ReadBack:
    """A message as it was understood. It has no effect until its author presses Post."""

    lines: tuple[str, ...]
    """Plain text, which may be shown in public."""
    order: Order | None
    """None while a part of it is still to be picked."""
    pickers: tuple[Picker, ...] = ()
    """Discord has room for four."""


@dataclass(frozen=True, slots=True)
class GivingUp:
    """A forfeit, which its author has confirmed."""


Intent = Order | Chat | ReadBack | Unclear | GivingUp
