"""A game's options as a member types them: `full_clock`, or `size: full, map: The Pit`."""

import re
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from bot.adapter import AnyAdapter
from rules.problems import plainly
from rules.tables.cells import yes_or_no
from rules.values import Frozen, Refused
from rules.words import clip, fold, listed, nearest

OPTIONS_OPTION = "The game's own options, with commas between them, such as full_clock"
LONGEST = 300

# A comma between digits belongs to its number.
_BETWEEN = re.compile(r"[;\n]|(?<!\d),|,(?!\d)")


def read_options(adapter: AnyAdapter, typed: str) -> dict[str, Any]:
    """The options that the text names, with their values. Pass them on to `with_options`."""
    if len(typed) > LONGEST:
        raise Refused(f"The options can be at most {LONGEST} characters long.")
    chosen: dict[str, Any] = {}
    for part in filter(None, map(str.strip, _BETWEEN.split(typed))):
        name, value = _read_one(adapter, part)
        if chosen.setdefault(name, value) != value:
            raise Refused(f"The option {name} is given twice, with different values.")
    return chosen


def with_options(
    adapter: AnyAdapter, guild_id: int, base: Frozen, chosen: Mapping[str, Any]
) -> Frozen:
    """`base` with the chosen values, checked against the game and the server's content."""
    try:
        options = type(base).model_validate(base.model_dump() | dict(chosen))
    except ValidationError as error:
        first = error.errors()[0]
        where = f"The option {first['loc'][0]}" if first["loc"] else "With those options,"
        raise Refused(f"{where} {plainly(first)}.") from None
    return adapter.checked_options(guild_id, options) if chosen else options


def in_words(options: Frozen, names: Mapping[str, Any]) -> str:
    """The named options as plain text, which `read_options` reads back."""
    values = options.model_dump(mode="json")
    said = {True: "{}", False: "no {}"}
    return ", ".join(
        said[value].format(name) if isinstance(value, bool) else f"{name}: {value}"
        for name, value in ((name.replace("_", " "), values[name]) for name in names)
    )


def suggestions(adapter: AnyAdapter, typed: str) -> list[str]:
    """For autocomplete: the text, with its last option completed in each way that fits."""
    before, comma, last = typed.rpartition(",")
    whole = []
    for name, kind in _kinds(adapter).items():
        choices = [f"{name}: {choice}" for choice in _choices(kind)]
        whole += choices or [name if kind is bool else f"{name}: "]
    start = f"{before}, " if comma else ""
    return [start + each for each in whole if fold(each).startswith(fold(last))]


def _read_one(adapter: AnyAdapter, part: str) -> tuple[str, Any]:
    kinds = _kinds(adapter)
    for name, kind in kinds.items():
        spelled = "[ _-]?".join(name.split("_"))
        if kind is bool and re.fullmatch(rf"not? {spelled}", part, re.IGNORECASE):
            return name, False
        if found := re.fullmatch(rf"{spelled}(?:\s*[:=]\s*|\s+|$)(.*)", part, re.IGNORECASE):
            return name, _value(name, kind, found[1].strip('"“” '))
    if not kinds:
        raise Refused(f"{adapter.game.title} has no options.")
    raise Refused(
        f"{adapter.game.title} has no option “{clip(part, 40)}”. It has {listed(list(kinds))}.",
        nearest(re.split("[:=]", part)[0], kinds),
    )


def _value(name: str, kind: Any, text: str) -> Any:
    if kind is bool:
        try:
            return yes_or_no(text or "yes")
        except ValueError:
            raise Refused(
                f"The option {name} should be yes or no. Put commas between options."
            ) from None
    if not text:
        raise Refused(f"The option {name} needs a value, as in “{name}: …”.")
    if re.fullmatch(r"[+-]?\d{1,3}(,\d{3})+", text):
        return text.replace(",", "")
    return next((choice for choice in _choices(kind) if fold(choice) == fold(text)), text)


def _choices(kind: Any) -> tuple[str, ...]:
    return tuple(map(str, get_args(kind))) if get_origin(kind) is Literal else ()


def _kinds(adapter: AnyAdapter) -> dict[str, Any]:
    fields = adapter.game.options_type.model_fields
    return {n: field.annotation for n, field in fields.items() if n not in adapter.internal_options}
