"""Reading words the way people type them, and listing them the way people read them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

INPUT_LIMIT = 6000
"""The longest text that any game is asked to parse: the most a slash command can carry."""

_ASCII_WORD = re.compile("[a-z0-9]+")


def fold(text: str) -> str:
    """Reduce text to lower-case words: no accents, punctuation, markdown or extra spaces."""
    if text.isascii():  # Nearly all of it is, and every move folds a game's whole vocabulary.
        return " ".join(_ASCII_WORD.findall(text.lower().replace("'", "")))
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = re.sub("[\u0300-\u036f'‘’\u200b-\u200d\ufe00-\ufe0f\ufeff]", "", letters)
    return " ".join(
        "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in bare).split()
    )


def nearest(text: str, known: Iterable[str], limit: int = 3) -> tuple[str, ...]:
    """The known words that `text` looks like a typo of, best first."""
    found = process.extract(
        text[:200], list(known), scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=60
    )
    return tuple(word for word, _, _ in found)


def listed(words: Sequence[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 round`, `2 rounds`, or with a `plural` that is not regular, `2 dice`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
