"""Who may learn a move: "needs race Saiyan", "needs power 100k" and "needs Kaioken"."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from rapidfuzz import fuzz, process

from rules.ki.effects.reading import STAT_WORDS, Effects
from rules.ki.text.vocabulary import squash
from rules.tables.cells import entries, whole_number

_NUMBERS = {**STAT_WORDS, "exp": "exp"}
_AT_LEAST = re.compile(rf"({'|'.join(_NUMBERS)}):? ?(?:of |>=? ?)?(\d.*?)\+?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(\d[\d.,]* ?[a-z]*?)\+? ({'|'.join(_NUMBERS)})", re.IGNORECASE)
_OR = re.compile(" or ", re.IGNORECASE)
_TYPO = 85
"""How like a move's name, in percent, a need must be to pass for a slip of the keys."""


def least(need: str) -> tuple[str, int] | None:
    """The stat and the number that a need asks for. A bad number raises `ValueError`."""
    if found := _NUMBER_FIRST.fullmatch(need):
        with suppress(ValueError):  # "2x Power" may be a move.
            return _NUMBERS[found[2].lower()], whole_number(found[1])
    found = _AT_LEAST.fullmatch(need)
    return (_NUMBERS[found[1].lower()], whole_number(found[2])) if found else None


def met_by_details(lists: Iterable[Effects], details: Mapping[str, str]) -> tuple[str, ...]:
    """The needs that a sheet's details meet. A battle keeps these, and not the details."""
    needs = dict.fromkeys(effect.text for effects in lists for effect in effects.named("needs"))
    return tuple(need for need in needs if any(_says(need, *each) for each in details.items()))


def _says(need: str, detail: str, value: str) -> bool:
    """In "race Saiyan or Human", the detail is named only once."""
    first, *others = map(squash, _OR.split(need))
    key, held = squash(detail), {squash(value), *map(squash, entries(value))} - {""}
    return first.startswith(key) and not held.isdisjoint((first.removeprefix(key), *others))


def unmet(effects: Effects, stats: Any, moves: Iterable[str], met: Collection[str]) -> list[str]:
    """The needs that keep a fighter from learning a move.

    `moves` has the names and aliases of those that they know. `met` is from `met_by_details`.
    """
    if "needs" not in effects:
        return []
    known = set(map(squash, moves))

    def holds(need: str) -> bool:
        if asked := least(need):
            return bool(getattr(stats, asked[0]) >= asked[1])
        return need in met or not known.isdisjoint(map(squash, (need, *_OR.split(need))))

    return [effect.text for effect in effects.named("needs") if not holds(effect.text)]


def open_needs(effects: Effects, moves: Collection[str]) -> list[str]:
    """The needs that name neither a stat nor moves alone. `moves` has squashed names."""

    def names_moves(need: str) -> bool:
        return squash(need) in moves or all(squash(each) in moves for each in _OR.split(need))

    asked = (effect.text for effect in effects.named("needs"))
    return [need for need in asked if not (least(need) or names_moves(need))]


def is_a_detail(need: str, details: Iterable[tuple[str, str]]) -> bool:
    return any(_says(need, *each) for each in details)


def slip(move: str, need: str, moves: Mapping[str, str]) -> str:
    """What to say of a need that is nearly a move's name, or "" for any other.

    `moves` has the names by squashed spelling. Another number makes another move, such as a form
    that is yet to be listed.
    """
    for each in _OR.split(need):
        typed, digits = squash(each), re.findall(r"\d+", each)
        others = [key for key, name in moves.items() if re.findall(r"\d+", name) == digits]
        near = process.extractOne(typed, others, scorer=fuzz.ratio, score_cutoff=_TYPO)
        if near and typed not in moves:
            meant = moves[near[0]]
            return f"{move} needs “{each}”, and there is no such move. Did you mean {meant}?"
    return ""
