"""A line of a post as words, each with the punctuation that came before it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from rules.ki.combat.setup import BattleSetup
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from rules.words import fold, listed

T = TypeVar("T")
Gap = Literal["space", "plus", "comma", "stop", "quote"]

_WORD = re.compile(r"[^\s!-/:-@\[-`{-~‐-‧«»×]+(?:['’]\w+)?")
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    gap: Gap
    start: int
    end: int


def tokenize(line: str) -> list[Token]:
    # One character for one, so that the offsets still point into the line.
    line = re.sub(r"[×*](?=\s?\d)|(?<=\d)×", "x", line)
    line = re.sub(r"(?<=\s)[-=]>(?=\s)", "at", line)
    line = re.sub(r"(?i)\(?\btarget(?::|ing\b)", lambda found: " at".ljust(len(found[0])), line)
    line = re.sub(r"(?<=\w )\((?=[A-Z]\w*\)\s*$)", " ", line)  # As in "punch (Uub)".
    # People note a blast's strength, as in "Masenko (20%) at Goku". The engine does the sums.
    line = re.sub(r"\(\d{1,4}%\)|\b\d{1,4}%", _blank, line)
    line = re.sub(r"(?i)(?<= )(?:straight|right|directly|squarely)(?= (?:at|toward))", _blank, line)
    tokens: list[Token] = []
    for found in _WORD.finditer(line):
        if word := squash(found[0]):
            gap = _gap(line[tokens[-1].end : found.start()]) if tokens else "space"
            glued = re.fullmatch(r"(punch|kick)(x\d)", word)
            for part in glued.groups() if glued else (word,):
                tokens.append(Token(part, gap, found.start(), found.end()))
                gap = "space"
    return tokens


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _gap(between: str) -> Gap:
    if re.search("[+&]", between):
        return "plus"
    if re.search(r"\s[\"“„‘'«*_]+$", between):
        return "quote"
    if re.search(r"[.!?;|(\[\n—–…~]|\s-|-\s|--", between):
        return "stop"
    return "comma" if re.search("[,:/]", between) else "space"


def longest(tokens: Sequence[Token], at: int, known: Mapping[str, T]) -> tuple[T, int] | None:
    """The entry that the most words from `at` spell, plurals allowed, and where it ends."""
    found = None
    key = ""
    for end, token in enumerate(tokens[at : at + _LONGEST_NAME], at + 1):
        if key and token.gap in ("plus", "comma") and key + token.word != "na":
            break
        key += token.word
        for spelling in (key, key.removesuffix("s"), key.removesuffix("es")):
            if spelling in known:
                found = known[spelling], end
                break
    return found


def named_seat(
    setup: BattleSetup, tokens: Sequence[Token], at: int, among: Sequence[int]
) -> tuple[int, int] | None:
    """The fighter named from `at`, by seat, whole name or one word of it, and where that ends."""
    if numbered := longest(tokens, at, {f"seat{seat}": seat for seat in among}):
        return numbered
    names: dict[str, list[int]] = {}
    for seat in among:
        for word in set(fold(setup.name(seat)).split()):
            names.setdefault(word, []).append(seat)
    whole: dict[str, list[int]] = {}
    for seat in among:
        whole.setdefault(squash(setup.name(seat)), []).append(seat)
    whole.pop("", None)
    if not (found := longest(tokens, at, names | whole)):
        return None
    seats, end = found
    if len(seats) > 1:
        choices = listed([f"“seat {seat}” for {setup.name(seat)}" for seat in seats], "or")
        raise Refused(f"More than one fighter goes by that name. Write {choices}.")
    return seats[0], end
