"""One rule and its value, as a moderator types them into `/mod rules set`."""

import re
from typing import Any

from data.files.documents import load_yaml
from rules.house_rules.differences import (
    REMOVE,
    Path,
    key_of,
    places,
    setting,
    show,
    spell,
    value_at,
)
from rules.tables import cells
from rules.values import Refused
from rules.words import clip, fold, listed, nearest


def labels(values: Any, typed: str) -> dict[str, str]:
    """Up to 25 rules whose names hold every word typed, the least nested first."""
    words = fold(typed).split()
    found = {}
    for path, value in sorted(places(values), key=lambda place: len(place[0])):
        name = spell(path)
        if len(name) <= 100 and (not words or all(map(fold(name).__contains__, words))):
            found[name] = name if _is_entry(value) else clip(f"{name} · {show(value)}", 100)
            if len(found) == 25:
                break
    return found


def change(values: Any, host: Any, rule: str, text: str) -> Any:
    """The differences that give a rule its new value."""
    path = _path(values, rule)
    held, word = value_at(values, path), text.strip().lower()
    if word == "default":
        try:
            value = value_at(host, path)
        except KeyError:
            raise Refused(f"{spell(path)} is this server's own, so it has no default.") from None
    elif _is_entry(held):
        if word != REMOVE:
            raise Refused(f"{spell(path)} has several values. Pick one, or set it to “remove”.")
        value = {REMOVE: True}
    else:
        try:
            value = _value(held, text.strip())
        except ValueError as error:
            raise Refused(f"{spell(path)}: {error}.") from None
    return setting(values, path, value)


def _is_entry(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value


def _path(values: Any, typed: str) -> Path:
    """The end of a rule's name is enough, where no other ends that way."""
    # Phones sometimes submit a choice's label in place of its value.
    wanted = key_of(typed.partition(" · ")[0])
    paths = [path for path, _ in places(values)]
    for skipped in range(max(map(len, paths))):
        found = [path for path in paths if key_of(" ".join(path[skipped:])) == wanted]
        if len(found) == 1:
            return found[0]
        if found:
            some = listed([spell(path) for path in found[:5]], "or")
            raise Refused(f"More than one rule is called that. Pick one, such as {some}.")
    close = nearest(typed, map(spell, paths))
    hint = f"Did you mean {listed(close, 'or')}?" if close else "Pick one from the list."
    raise Refused(f"There is no rule called “{clip(typed, 80)}”. {hint}")


def _value(held: Any, text: str) -> Any:
    """Read the text as the kind of value that it replaces."""
    if isinstance(held, bool):
        return cells.yes_or_no(text)
    if cells.is_nothing(text):
        return type(held)() if isinstance(held, list | str) else None
    if isinstance(held, str):
        return text
    if text.startswith(("[", "{")):
        return load_yaml(text.encode(), "The value")
    if isinstance(held, list):
        if held and isinstance(held[0], int):
            return re.findall(r"\d+", text)  # A range, such as 60-80.
        return cells.entries(text)
    if held is not None and "%" in text:
        return text  # The rule itself knows whether 2% is more than a way to write 2.
    if held is None and not any(letter.isdecimal() for letter in text):
        return text
    return cells.whole_number(text)
