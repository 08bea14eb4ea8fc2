"""A slash command typed or pasted whole, which SimCord's box would send as chat."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules.words import fold

Entry = Mapping[str, Any]
"""A command or an option, as the page's picker has it."""


def read_command(
    text: str, commands: Sequence[Entry], members: Mapping[str, int]
) -> tuple[Entry, dict[str, Any]] | None:
    """The command and its options. What comes before any `name:` is the first option."""
    for command in commands:
        name = r"\s+".join(map(re.escape, command["path"]))
        if typed := re.fullmatch(rf"/{name}(\s.*)?", text.strip(), re.IGNORECASE | re.DOTALL):
            declared = {option["name"]: option for option in command["options"]}
            names = "|".join(map(re.escape, declared)) or "(?!)"
            first, *named = re.split(rf"\s({names}):", typed[1] or "", flags=re.IGNORECASE)
            given = dict(zip(map(str.lower, named[::2]), named[1::2], strict=True))
            if first.strip():
                unfilled = [name for name in declared if name not in given]
                if not unfilled:
                    return None
                given[unfilled[0]] = first
            return command, {
                name: _value(declared[name], words.strip(), members)
                for name, words in given.items()
            }
    return None


def _value(option: Entry, words: str, members: Mapping[str, int]) -> Any:
    """Anything that is not recognised is passed on, for SimCord to refuse."""
    known: dict[str, Any] = {
        str(choice[key]): choice["value"] for choice in option["choices"] for key in choice
    }
    if option["type"] == "user":
        known = {name: str(user_id) for name, user_id in members.items()}
    elif option["type"] == "boolean":
        known = {"true": True, "yes": True, "false": False, "no": False}
    wanted = fold(words.removeprefix("@"))
    return next((value for name, value in known.items() if fold(name) == wanted), words)
