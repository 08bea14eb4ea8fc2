"""A game master's own rewards, as they are typed: `10% power, 3 exp, 500 zeni, Senzu Bean x2`."""

import re
from typing import Any

from pydantic import ValidationError

from rules.ki.characters.sheets import MOST_ITEMS, Sheet
from rules.ki.content import STATS, Content
from rules.ki.lineup import Prize
from rules.ki.text.vocabulary import squash
from rules.tables.cells import quoted, whole_number
from rules.values import Refused
from rules.words import listed, nearest

EXAMPLE = "10% power, 3 exp, 500 zeni, Senzu Bean x2"

_BETWEEN = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3})")
_NUMBERS = {name: name for name in (*STATS, "exp", "money")} | {"zeni": "money", "xp": "exp"}
_NAMED = re.compile(rf"(.*?)\b({'|'.join(_NUMBERS)})\b(.*)", re.IGNORECASE)
_COUNTED = re.compile(r"(?:(\d{1,3}) ?[x×]? )?(.+?)(?: [x×] ?(\d{1,3}))?", re.IGNORECASE)


def read_prize(content: Content, text: str) -> Prize | None:
    """None stands for the rulebook's rewards. A percent alone is of each of the four stats."""
    if squash(text) in ("", "rulebook", "usual", "default"):
        return None
    parts = [] if squash(text) in ("none", "nothing") else _BETWEEN.split(text)
    items = {squash(item.name): item.name for item in content.items}
    numbers: dict[str, str] = {}
    won: list[str] = []
    for part in filter(None, map(str.strip, parts)):
        counted = _COUNTED.fullmatch(part)
        assert counted
        if item := items.get(squash(part)):
            won.append(item)
        elif item := items.get(squash(counted[2])) or items.get(squash(counted[2])[:-1]):
            won += [item] * int(counted[1] or counted[3] or 1)
        else:
            for key, amount in _numbers_in(part, list(items.values())).items():
                if numbers.setdefault(key, amount) != amount:
                    raise Refused(f"The rewards give {key} twice.")
    if len(won) > MOST_ITEMS:
        raise Refused(f"The rewards can have at most {MOST_ITEMS} items.")
    try:
        stats = {stat: numbers.pop(stat, 0) for stat in STATS}
        plain: dict[str, Any] = {key: whole_number(amount) for key, amount in numbers.items()}
        return Prize.model_validate({"stats": stats, "items": won, **plain})
    except (ValidationError, ValueError):
        raise Refused(
            "A reward is a whole number from 0 up, or for a stat a percent below 1000. "
            f"Write them like “{EXAMPLE}”."
        ) from None


def _numbers_in(part: str, items: list[str]) -> dict[str, str]:
    if re.fullmatch(r"\+?[\d.]+ ?%", part):
        return dict.fromkeys(STATS, part)
    named = _NAMED.fullmatch(part)
    amounts = [text for side in (1, 3) if named and (text := named[side].strip(" :="))]
    if not named or len(amounts) != 1:
        raise Refused(
            f"The reward {quoted(part)} is neither an item nor an amount of a stat, exp or zeni. "
            f"Write them like “{EXAMPLE}”.",
            nearest(part, items, 1),
        )
    key = _NUMBERS[named[2].lower()]
    if "%" in amounts[0] and key not in STATS:
        raise Refused(f"The reward {quoted(part)} can't be a percent. Only a stat's can.")
    return {key: amounts[0]}


def in_words(prize: Prize) -> str:
    """In plain text."""
    amounts = {**prize.stats.model_dump(), "exp": prize.exp, "zeni": prize.money}
    parts = [f"+{n if isinstance(n, str) else f'{n:,}'} {k}" for k, n in amounts.items() if n]
    return listed(parts + items_in_words(prize)) or "nothing"


def items_in_words(prize: Prize) -> list[str]:
    return [f"{name} ×{prize.items.count(name)}" for name in dict.fromkeys(prize.items)]


def gains_of(prize: Prize, sheet: Sheet) -> dict[str, int]:
    stats = {stat: prize.stats.of(stat, getattr(sheet, stat)) for stat in STATS}
    return stats | {"exp": prize.exp, "money": prize.money}
