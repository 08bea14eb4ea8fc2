"""The short codes that tokens carry, which can also be typed for a unit's name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from string import ascii_lowercase

from rules.words import fold
from rules.zomblobs.keywords import KEYWORDS
from rules.zomblobs.position import Position
from rules.zomblobs.state import Unit

_LETTERS = re.compile("[a-zα-ωа-я]")
"""Those that a picture is sure to have."""


def token_codes(position: Position) -> list[str]:
    """For each of the units: three letters, and its number if the army has the card twice."""
    content = position.content
    cards = tuple(dict.fromkeys(unit.card for unit in position.units))
    known = (*cards, *(name for unit in position.units for name in unit.absorbed))
    actions = {action.name for name in known for action in content.cards[name].actions}
    codes = _codes(cards, frozenset(actions))
    return [codes[unit.card] + _number(unit) for unit in position.units]


def typed_codes(position: Position) -> dict[str, str]:
    """The name that each code stands for, both folded. Its first two letters will do if clear."""
    meanings: dict[str, set[str]] = {}
    for unit, code in zip(position.units, token_codes(position), strict=True):
        number = _number(unit)
        letters = code.removesuffix(number).lower()
        for start in (letters, letters[:2]):
            meanings.setdefault(start, set()).add(fold(unit.card))
            for spelt in (start + number, f"{start} {number}") if number else ():
                meanings.setdefault(spelt, set()).add(fold(unit.name))
    return {
        code: names.pop()
        for code, names in meanings.items()
        if len(names) == 1 and code not in KEYWORDS
    }


def _number(unit: Unit) -> str:
    return unit.name.removeprefix(unit.card).strip()


@lru_cache(maxsize=256)
def _codes(cards: Sequence[str], actions: frozenset[str]) -> dict[str, str]:
    taken, codes = KEYWORDS | set(map(fold, (*actions, *cards))), {}
    for card in cards:
        code = next(c for c in _candidates(card) if c == fold(card) or c not in taken)
        taken.add(code)
        codes[card] = code.capitalize()
    return codes


def _candidates(name: str) -> Iterator[str]:
    letters = _LETTERS.findall(fold(name))
    yield from map("".join, combinations(letters, min(3, max(2, len(letters)))))
    yield from ("x" + "".join(pair) for pair in combinations(ascii_lowercase, 2))
