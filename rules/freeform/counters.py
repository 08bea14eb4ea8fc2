"""Changing a counter by `+3`, `-20%` or a value."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rules.freeform.content import LARGEST
from rules.freeform.state import Changed, Counter, Event, State
from rules.game import Step
from rules.tables.cells import whole_number
from rules.values import Refused
from rules.words import clip

_PERCENT = re.compile(r"[+-]\d{1,6}(\.\d{1,4})?%", re.ASCII)


def read_value(typed: str) -> int:
    try:
        return _within_bounds(whole_number(typed.strip()))
    except ValueError as fault:
        raise Refused(f"{fault}.") from None


def read_change(typed: str) -> str:
    """A change in its canonical form: `+3`, `-20%`, or `=12` for a value."""
    text = unicodedata.normalize("NFKC", re.sub("[−–—]", "-", typed[:60])).strip()
    if text.endswith("%"):
        if not _PERCENT.fullmatch(bare := re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", text)):
            raise Refused(f"Write a share with its sign, as in -20%. “{clip(typed, 20)}” is not.")
        return bare
    if text.startswith(("+", "-")):
        return f"{read_value(text):+}"
    return f"={read_value(text.removeprefix('='))}"


def changed(value: int, change: str) -> int:
    """A share is of the present value's size, rounded to the nearest whole number, halves up."""
    if change.startswith("="):
        return int(change[1:])
    if not change.endswith("%"):
        return _within_bounds(value + int(change))
    size = math.floor(abs(value) * Fraction(change[1:-1]) / 100 + Fraction(1, 2))
    return _within_bounds(value + (size if change[0] == "+" else -size))


def _within_bounds(value: int) -> int:
    if abs(value) > LARGEST:
        raise Refused(f"A counter stays between -{LARGEST:,} and {LARGEST:,}.")
    return value


def find(state: State, counter_id: int) -> Counter:
    for counter in state.counters:
        if counter.id == counter_id:
            return counter
    raise Refused("This match has no such counter.")


def with_values(state: State, old: Counter, values: Mapping[int, int]) -> Step[State, Event]:
    """The turn goes on, so that a host can keep score while a round is open."""
    new = replace(old, values=tuple(values.get(seat, n) for seat, n in enumerate(old.values)))
    counters = tuple(new if each.id == old.id else each for each in state.counters)
    by = tuple((seat, values[seat] - old.values[seat]) for seat in sorted(values))
    return Step(replace(state, counters=counters), (Changed(new, by),), new_turn=False)
