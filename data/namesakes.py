"""Telling apart members who have one name, by the last digits of their ids.

The digits are the same on every screen, and need no storing.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

Person = tuple[int | None, str]
"""A user id, or None for the computer or someone erased, and a name."""

_DIGITS = 4
_TAG = re.compile(r" \((\d{4,20})\)$")


def told_apart(people: Iterable[Person]) -> dict[Person, str]:
    """What to call each. A name that has been through here before comes out the same."""
    plain = {person: untagged(*person) for person in people}
    bearers: dict[str, set[int | None]] = defaultdict(set)
    for (user_id, _), name in plain.items():
        bearers[name.casefold()].add(user_id)
    lengths = {name: _digits_needed(ids) for name, ids in bearers.items() if len(ids) > 1}
    return {
        (user_id, given): f"{name} ({str(user_id)[-length:]})"
        if user_id and (length := lengths.get(name.casefold()))
        else name
        for (user_id, given), name in plain.items()
    }


def untagged(user_id: int | None, name: str) -> str:
    tag = _TAG.search(name)
    return name[: tag.start()] if tag and str(user_id).endswith(tag[1]) else name


def split_tag(name: str) -> tuple[str, str]:
    """So that a name can be cut short, and keep what tells it apart."""
    tag = _TAG.search(name)
    return (name[: tag.start()], tag[0]) if tag else (name, "")


def _digits_needed(ids: set[int | None]) -> int:
    length = _DIGITS
    while len({str(user_id)[-length:] for user_id in ids}) < len(ids):
        length += 1
    return length
