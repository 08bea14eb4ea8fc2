"""The list above the message box: commands, their options and values, and members to mention."""

import re
from contextlib import suppress
from typing import NamedTuple

from discord import AppCommandOptionType as OptionType

from bot.playground.commands import Typed, fixed_values, is_file, read, usable, value_of
from bot.playground.viewer import Viewer
from bot.playground.wire import Json
from rules.values import Refused
from rules.words import fold


class Suggestion(NamedTuple):
    label: str
    detail: str
    text: str
    """What the box holds once this is picked."""
    attaches: bool = False


async def suggest(viewer: Viewer, text: str) -> tuple[str, list[Suggestion]]:
    """A line about what is being typed, and the ways to go on from its end."""
    typed = read(viewer.guild, text)
    if text.lstrip().startswith("/") and not (typed and (typed.leading or typed.given)):
        return "", _commands(viewer, text)
    if typed and typed.path not in usable(viewer):
        return f"{viewer.name} can't use /{typed.path} here.", []
    mentions = _mentions(viewer, text)
    if typed is None:
        return "", mentions
    name = next(reversed(typed.given), typed.first_unnamed)
    words = typed.given.get(name or "", typed.leading).lstrip()
    hint, values = typed.description, []
    if name and not words[-1:].isspace():
        hint = f"{name}: {typed.options[name]['description']}"
        start = text.removesuffix(words) + f"{name}:" * (name not in typed.given)
        following = _next_required([o for n, o in typed.options.items() if _open(typed, n, name)])
        values = [
            Suggestion(label, "", f"{start}{value} {following}")
            for label, value in await _values(viewer, typed, name, words)
        ]
    return hint, (values or mentions) + _options(typed, text, name if words else None)


def _commands(viewer: Viewer, text: str) -> list[Suggestion]:
    words = " ".join(text.lower().split())[1:]
    found = {path: command for path, command in usable(viewer).items() if words in path}
    return [
        Suggestion(
            f"/{path}",
            found[path]["description"],
            f"/{path} {_next_required(found[path].get('options') or [])}",
        )
        for path in sorted(found, key=lambda path: (not path.startswith(words), path))
    ]


def _open(typed: Typed, option: str, being_typed: str | None) -> bool:
    return option != being_typed and option not in typed.given and option not in typed.words


def _next_required(options: list[Json]) -> str:
    return next((f"{o['name']}:" for o in options if o.get("required") and not is_file(o)), "")


def _options(typed: Typed, text: str, being_typed: str | None) -> list[Suggestion]:
    """The options that are still open, and that start with the last word."""
    begun = re.split(r"\s", text)[-1]
    start = text.removesuffix(begun)
    return [
        Suggestion(
            f"{name}:",
            option["description"],
            start if is_file(option) else f"{start}{name}:",
            attaches=is_file(option),
        )
        for name, option in typed.options.items()
        if _open(typed, name, being_typed) and name.startswith(begun.lower())
    ]


async def _values(viewer: Viewer, typed: Typed, name: str, words: str) -> list[tuple[str, str]]:
    """Each value's label, and how it is typed."""
    guild, option = viewer.guild, typed.options[name]
    if not option.get("autocomplete"):
        wanted = fold(words.lstrip("@#"))
        shown = [
            label for label in fixed_values(guild, option) if f" {wanted}" in f" {fold(label)}"
        ]
        is_boolean = OptionType(option["type"]) is OptionType.boolean
        return [(label, label) for label in shown[: 2 if is_boolean else None]]
    values = {}
    for other, given in typed.words.items():
        if not is_file(typed.options[other]):
            with suppress(Refused):
                values[other] = value_of(guild, typed.options[other], given)
    values[name] = words
    asked = guild.command(viewer.id, viewer.channel.id, typed.path, values, focused=name)
    choices = (await viewer.ask(asked)).autocomplete_choices or ()
    return [(choice["name"], str(choice["value"])) for choice in choices]


def _mentions(viewer: Viewer, text: str) -> list[Suggestion]:
    if not (begun := re.search(r"(?<!\w)@(\w*)\Z", text)):
        return []
    return [
        Suggestion(f"@{name}", "", f"{text[: begun.start()]}@{name} ")
        for name in viewer.guild.named(OptionType.user).values()
        if name.lower().startswith(begun[1].lower())
    ]
