"""Numbers, answers and lists as people write them in a spreadsheet or a form.

Each reader raises `ValueError` with the rest of a sentence that starts with the column's name.
"""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from rules.words import clip, fold

NO_RESULT = "#UNCALCULATED!"
"""Stands in a cell for a formula whose result was never saved."""

_ERROR = re.compile(
    r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|BEZUG"
    r"|WERT|VALEUR|¡REF|¡VALOR|VALOR)!|NAME\?|NOM\?|N/A|NV|GETTING_DATA|#{4,})|Err:\d{3}"
)
_NOTHING = {"", "-", "–", "—", "none", "n/a", "nothing"}
_YES = {"yes", "y", "true", "1", "x", "on", "✓", "✔", "✅"}
_NO = {"no", "n", "false", "0", "off", "✗", "❌", *_NOTHING}
SCALES = {
    word: zeros
    for zeros, words in {
        3: "k thousand",
        6: "m mil million",
        9: "b bn bil billion",
        12: "t tn tril trillion",
        15: "q quadrillion",
    }.items()
    for word in words.split()
}
_UNITS = re.compile(r"[$€£¥%]|(?<![a-z])(zenn?[iy]e?|z|xp|exp|pl)\b")
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+?\d+", re.IGNORECASE)
_SEPARATORS = re.compile(r"[;|/\n•]|,(?!\d{3}\b)")
_COUNTS = (
    re.compile(
        r"(?P<name>.+?) ?(?:\b[x×] ?|× ?|[:*] ?| [-–—] |\([x×]?)(?P<count>\d{1,13})\)?", re.I
    ),
    re.compile(r"(?P<count>\d{1,13}) ?[x×]? (?P<name>.+)", re.I),
    re.compile(r"(?P<name>.+) (?P<count>\d{1,13})"),
)


class WrittenPercent(int):
    """A number that had a percent sign, for the keys where 2% and 2 mean different things."""


def quoted(text: str) -> str:
    return f"“{clip(' '.join(text.split()), 40)}”"


def is_nothing(text: str) -> bool:
    return text.strip().lower() in _NOTHING


def is_scientific(text: str) -> bool:
    """Whether a spreadsheet has cut a long number down to something like 1.23E+17."""
    return _SCIENTIFIC.fullmatch(text.strip()) is not None


def formula_fault(text: str) -> str | None:
    """What is wrong with a cell whose formula gave no value."""
    if text == NO_RESULT:
        return "this formula has no saved result. Open the file in a spreadsheet and save it again"
    if _ERROR.fullmatch(text):
        return f"{quoted(text)} is a spreadsheet's error. Mend the formula or type the value"
    return None


def scale_in(header: str) -> str:
    """The scale that a header such as `Power (millions)` or `Zeni (k)` gives its column, or ""."""
    found = re.search(r"[(\[](?:in |[x×] ?)?([a-z]+?|1,?000|'?000)s?[)\]]", header.lower())
    zeros = found and SCALES.get(found[1], 3 * found[1].endswith("000"))
    return max((word for word in SCALES if SCALES[word] == zeros), key=len, default="")


def scaled(text: str, scale: str) -> str:
    """A number that names its own scale keeps it."""
    return f"{text} {scale}" if text[-1:].isdecimal() else text


def amount(text: str) -> int:
    """A whole number that takes the place of another, so that a gain or a share is no answer."""
    if not text.isdecimal():
        plain = unicodedata.normalize("NFKC", text[:60])
        if "%" in plain:
            raise ValueError(f"{quoted(text)} is a percent. Write the number that it should be")
        if "+" in plain and not is_scientific(text):
            raise ValueError(f"{quoted(text)} looks like a gain. Write the new total, with no +")
    return whole_number(text)


def whole_number(text: str) -> int:
    """From `12000`, `12,000`, `12 000`, `12000.00`, `12k`, `1.2 million`, `1.2T` or `$12,000`."""
    if text.isascii() and text.isdecimal() and len(text) < 20:
        return int(text)
    if is_scientific(text):
        # 1.50E+02 has all of its digits, and 1.20E+04 may have lost two.
        if len(text) < 20 and (full := Decimal(text.replace(",", "."))).as_tuple().exponent == 0:
            return int(full)
        raise ValueError(f"{quoted(text)} has been rounded. Write the number out in full")
    bare = _UNITS.sub("\n", unicodedata.normalize("NFKC", text[:60]).lower()).replace("−", "-")
    if re.search(r"\d(?! \d{3}(?!\d))\s+\d", bare):  # A space may only group thousands.
        raise ValueError(f"{quoted(text)} holds more than one number")
    found = re.fullmatch(r"([-+]?)([0-9][0-9.,]*)([a-z]*)", re.sub(r"[\s'’_]", "", bare))
    if found and (not found[3] or found[3] in SCALES):
        sign, digits, scale = found.groups()
        if not scale and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
            as_thousands = digits.replace(".", "")
            raise ValueError(
                f"{quoted(text)} could be a decimal or {as_thousands}. Write it without the point"
            )
        if plain := _ungrouped(digits):
            number = Decimal(sign + plain).scaleb(SCALES.get(scale, 0))
            if number == int(number):
                return int(number)
    raise ValueError(f"{quoted(text)} is not a whole number")


def _ungrouped(digits: str) -> str | None:
    if re.fullmatch(r"(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d+)?", digits):
        return digits.replace(",", "")
    if re.fullmatch(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?", digits):
        return digits.replace(".", "").replace(",", ".")
    return None


def yes_or_no(text: str) -> bool:
    answer = text.strip().lower()
    if answer not in _YES | _NO:
        raise ValueError(f"{quoted(text)} should be yes or no")
    return answer in _YES


def one_of(text: str, words: Mapping[str, str], advice: str) -> str:
    """What a word stands for. `words` are folded."""
    if fold(text) not in words:
        raise ValueError(f"{quoted(text)} should be {advice}")
    return words[fold(text)]


def entries(text: str) -> list[str]:
    """A list that is separated by commas, semicolons, bars, slashes or lines."""
    parts = (" ".join(part.split()).lstrip("-* ") for part in _SEPARATORS.split(text))
    return [part for part in parts if not is_nothing(part)]


def counted(entry: str) -> tuple[str, int]:
    """From `Senzu Bean x2`, `2x Senzu Bean`, `Senzu Bean (2)` or a bare name."""
    for pattern in _COUNTS:
        if len(entry) < 200 and (found := pattern.fullmatch(entry)):
            return found["name"].strip(), int(found["count"])
    return entry, 1
