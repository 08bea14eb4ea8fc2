"""Names as members decorate them, made fit for one line of a message or of a picture."""

import re
import unicodedata
from collections.abc import Callable

from rules.values import is_blank

_ACCENT = "[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]"
_PILE = re.compile(f"({_ACCENT}){_ACCENT}{{2,}}")
_MOST_MARKS = 4
"""On one letter. Hebrew and Tibetan need this many."""
_PLACEHOLDERS = "\ufffc\ufffd"


def unstacked(text: str) -> str:
    """Text without piles of marks, which would reach into the lines above and below."""
    if text.isascii():
        return text
    kept, marks = [], ""
    for character in _PILE.sub(r"\1", unicodedata.normalize("NFC", text)):
        if unicodedata.category(character) not in ("Mn", "Me"):
            marks = ""
        elif character in marks or len(marks) == _MOST_MARKS:
            continue
        else:
            marks += character
        kept.append(character)
    return "".join(kept)


def legible(text: str, in_font: Callable[[str], bool]) -> str:
    """What a font can show of a name. Ornaments are left out, but a missing letter leaves ""."""
    kept, on_letter = "", False
    for character in unstacked(unicodedata.normalize("NFKC", text)):
        category = unicodedata.category(character)
        if category[0] == "M":
            # An enclosing mark is drawn over its neighbours.
            kept += character * (on_letter and category != "Me" and in_font(character))
            continue
        on_letter = False
        if is_blank(character):
            kept += "" if category == "Cf" else " "
        elif in_font(character) and character not in _PLACEHOLDERS:
            kept, on_letter = kept + character, character.isalpha()
        elif character.isalpha():
            return ""
    return " ".join(kept.split())
