"""Telling apart those who have one name, by a tag in brackets after it.

A member's tag is the last digits of their id, which are the same on every screen and need no
storing. A character's tag is its owner.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rules.words import clip, fold

Person = tuple[int | None, str]
"""A user id, or None for the computer or someone erased, and a name."""

_DIGITS = 4
_TAG = re.compile(r" \((\d{4,20})\)$")


def spelling(name: str) -> str:
    """Names with one spelling are the same name to someone who types or reads it."""
    return fold(name) or name.strip()


def shared(names: Iterable[str]) -> set[str]:
    """The spellings that more than one of these names have."""
    return {spelt for spelt, times in Counter(map(spelling, names)).items() if times > 1}


def tagged(name: str, tag: str) -> str:
    return f"{name} ({tag})"


def with_owner(name: str, owner: str) -> str:
    """A character's name and its owner's, short enough for a seat or a menu."""
    return tagged(clip(name, 44), clip(owner, 32))


def is_called(shown: str, name: str) -> bool:
    """Whether `shown` is a character's name, alone or with its owner's."""
    return shown == name or shown.startswith(with_owner(name, "").removesuffix(")"))


def told_apart(people: Iterable[Person]) -> dict[Person, str]:
    """What to call each. A name that has been through here before comes out the same."""
    plain = {person: untagged(*person) for person in people}
    bearers: dict[str, set[int | None]] = defaultdict(set)
    for (user_id, _), name in plain.items():
        bearers[spelling(name)].add(user_id)
    lengths = {name: _digits_needed(ids) for name, ids in bearers.items() if len(ids) > 1}
    return {
        (user_id, given): tagged(name, str(user_id)[-length:])
        if user_id and (length := lengths.get(spelling(name)))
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
