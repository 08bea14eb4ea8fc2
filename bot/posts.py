"""A message as a value, which can be stored, split and sent by any route."""

from typing import Any, Literal, Self

from pydantic import ConfigDict

from bot.pictures import Picture, Portrait
from rules.values import Frozen


def route_id(route: str, *arguments: object) -> str:
    """The `custom_id` that brings a click to `@route(route)`. Only the last part may hold ":"."""
    return ":".join([route, *map(str, arguments)])


class Button(Frozen):
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    emoji: str | None = None
    disabled: bool = False


class Option(Frozen):
    """Menus show no markdown, so their text is not escaped."""

    label: str
    value: str
    description: str | None = None
    default: bool = False


class Menu(Frozen):
    id: str
    placeholder: str
    options: tuple[Option, ...]
    fewest: int = 1
    most: int = 1
    disabled: bool = False


Row = tuple[Button, ...] | Menu


class Section(Frozen):
    """An embed field."""

    name: str
    text: str
    inline: bool = False


class TextFile(Frozen):
    name: str
    text: str


class BinaryFile(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    data: bytes


class Post(Frozen):
    """Text of any length: it is split to fit when it is sent.

    `content` stands above the embed, which holds everything from `title` to `picture`.
    """

    content: str = ""
    ping: tuple[int, ...] = ()
    """The only users whom a mention in `content` notifies."""
    title: str = ""
    text: str = ""
    sections: tuple[Section, ...] = ()
    footer: str = ""
    colour: int | None = None
    thumbnail: str | None = None
    thumbnail_file: BinaryFile | None = None
    """Takes the place of the link in `thumbnail`."""
    portrait: Portrait | None = None
    """A stored thumbnail. It is read when the post is sent, so the outbox holds no copy of it."""
    picture: Picture | None = None
    rows: tuple[Row, ...] = ()
    file: TextFile | BinaryFile | None = None

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def rows_of(buttons: list[Button], width: int = 5) -> tuple[Row, ...]:
    return tuple(tuple(buttons[n : n + width]) for n in range(0, len(buttons), width))
