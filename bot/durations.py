"""Time as the bot reads it, and lengths of time as people type them."""

import re

import discord

from rules.values import Refused
from rules.words import clip

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST_CLOCK, LONGEST_CLOCK = 10, 14 * DAY

_UNITS = {
    name: seconds
    for seconds, names in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
    }.items()
    for name in names.split()
}
_PART = re.compile(r"(\d+(?:\.\d+|,\d{1,2})?|\.\d+)\s*([a-z]+)(?:\s|,|\.(?!\d)|and\b)*")


def now() -> float:
    return discord.utils.utcnow().timestamp()


def read_duration(text: str, shortest: int = SHORTEST_CLOCK, longest: int = LONGEST_CLOCK) -> int:
    """Seconds from `90s`, `10 min`, `1h30m`, `1.5 hours` or `3d`."""
    typed = text.strip().lower()
    shown = clip(text.strip(), 40)
    if typed.isdecimal():
        raise Refused(f'"{shown}" needs a unit, as in 60s, 10m, 24h or 3d.')
    parts = _PART.findall(typed) if len(typed) <= 60 else []
    if not parts or _PART.sub("", typed) or any(unit not in _UNITS for _, unit in parts):
        raise Refused(f'I can\'t read "{shown}" as a length of time. Try 60s, 10m, 24h or 3d.')
    seconds = round(sum(float(n.replace(",", ".")) * _UNITS[unit] for n, unit in parts))
    if not shortest <= seconds <= longest:
        raise Refused(f"The time must be from {spell(shortest)} to {spell(longest)}.")
    return int(seconds)


def has_only_units(text: str) -> bool:
    """Whether every word of lower-case text belongs in a length of time."""
    return all(word in _UNITS or word == "and" for word in re.findall("[a-z]+", text))


def spell(seconds: float) -> str:
    """`1 minute`, `24 hours`, `1 hour 30 minutes`."""
    left, words = round(seconds), []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        if left >= (2 * DAY if size == DAY else size):
            count, left = divmod(left, size)
            words.append(f"{count} {unit}{'s' * (count != 1)}")
    return " ".join(words) or "0 seconds"
