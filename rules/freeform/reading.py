"""Reading what members write: answers, posts, and the host's lists."""

import re
from collections.abc import Sequence

from rules.freeform.content import MOST_CHOICES, MOST_COUNTERS, RoundSettings, spelling
from rules.freeform.counters import read_value
from rules.typed.talk import without_asides
from rules.values import NAME_LIMIT, Refused, is_blank, one_line
from rules.words import clip, listed

MOST_LINES = 20
_SEPARATORS = (r"\Z", r"\n", r"[,;\n]", r"(?i)[,;/\n]|\s[&+]\s|\b(?:and|then)\b", r"[\s,]")
"""Tried in turn, since a choice's own name may hold any of them. The first splits nothing."""
_NUMBERED = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+", re.MULTILINE)
# Scripts that are written without spaces count a word for each character.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]|[^\W_]+(?:['’-][^\W_]+)*")


def read_picks(text: str, choices: Sequence[str], settings: RoundSettings) -> str:
    """The picks as the host spelt them, in the order given. Nothing else may be in the text."""
    known = {spelling(choice): choice for choice in choices}
    for between in _SEPARATORS:
        way = [part for part in re.split(between, _NUMBERED.sub("", text)) if part.strip()]
        if way and all(spelling(part) in known for part in way):
            return checked_picks([known[spelling(part)] for part in way], settings)
    wanted = "one" if settings.pick == 1 else f"{settings.pick}, with commas between them,"
    raise Refused(f"I haven't taken that as an answer. Pick {wanted} of {listed(choices, 'or')}.")


def checked_picks(picks: Sequence[str], settings: RoundSettings) -> str:
    if len(picks) != settings.pick:
        raise Refused(f"This round takes {settings.pick} of the choices, and that is {len(picks)}.")
    if len(set(picks)) < len(picks) and not settings.duplicates:
        raise Refused("This round takes each choice only once.")
    return ", ".join(picks)


def read_answer(text: str, limit: int) -> str:
    """An answer in the player's own words."""
    if len(text) > limit:
        raise Refused(f"An answer can be at most {limit:,} characters long.")
    lines = [one_line(line) for line in text.splitlines() if not is_blank(line)]
    if not lines:
        raise Refused("That answer is empty.")
    if len(lines) > MOST_LINES:
        raise Refused(f"An answer can have at most {MOST_LINES} lines.")
    return "\n".join(lines)


def count_words(text: str) -> int:
    """Asides do not count."""
    return len(_WORD.findall(without_asides(text)))


def check_post(text: str, min_words: int) -> None:
    if is_blank(without_asides(text)):
        raise Refused("That post is empty.")
    if (count := count_words(text)) < min_words:
        raise Refused(
            f"A post needs at least {min_words} words here, and that has {count}, so it is still "
            "your turn."
        )


def read_choices(typed: str) -> list[str]:
    """One a line or, if they are all on one line, with commas or spaced slashes between them."""
    lines = _NUMBERED.sub("", typed).strip().splitlines()
    parts = lines if len(lines) > 1 else re.split(r"(?<!\d),|,(?!\d{3}\b)|;|\s/\s", "".join(lines))
    choices = [read_name(part) for part in parts if not is_blank(part)]
    if len(choices) > MOST_CHOICES:
        raise Refused(f"A round can have {MOST_CHOICES} choices, and that is {len(choices)}.")
    if len(choices) == 1:
        raise Refused("That is only one choice. Put each choice on a line of its own.")
    return choices


def read_counters(typed: str) -> dict[str, int]:
    """Lines such as `HP: 100` or `Chips 20`. A name alone starts at 0."""
    found: dict[str, int] = {}
    for line in re.split(r"[\n;]|,(?!\d)", typed):
        if is_blank(line):
            continue
        parts = re.fullmatch(r"(.+?)\s*(?:[:=]\s*(.+)|\s([-−]?\d[\d,. ]*\w?))?", line.strip())
        assert parts
        name = read_name(parts[1])
        if spelling(name) in map(spelling, found):
            raise Refused(f"Two counters are called {name}.")
        found[name] = read_value(parts[2] or parts[3] or "0")
    if len(found) > MOST_COUNTERS:
        raise Refused(f"A match can have {MOST_COUNTERS} counters.")
    return found


def read_name(typed: str) -> str:
    if is_blank(name := one_line(typed)):
        raise Refused("A name needs at least one visible character.")
    if len(name) > NAME_LIMIT:
        raise Refused(f"“{clip(name, 30)}” is longer than the limit of {NAME_LIMIT} characters.")
    return name
