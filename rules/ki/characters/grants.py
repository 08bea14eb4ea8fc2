"""What a moderator can give to a character, or with a negative amount take away."""

from collections.abc import Callable, Iterable
from functools import partial

from rules.ki.characters.sheets import MOST_ITEMS, Sheet
from rules.ki.content import BASIC_KINDS, STAT_LIMIT, STATS, Content
from rules.ki.text.vocabulary import squash
from rules.values import Refused

Gift = Callable[[Sheet, int], Sheet]


def grantable(content: Content, moves: Iterable[str]) -> dict[str, Gift]:
    gifts: dict[str, Gift] = {key: partial(_number, key) for key in (*STATS, "exp", "money")}
    gifts["zeni"] = gifts["money"]
    gifts |= {f"{name} dragonball": partial(_dragonballs, name) for name in content.dragonball_sets}
    gifts |= {item.name: partial(_items, item.name) for item in content.items}
    learnt = (name for name in moves if squash(name) not in BASIC_KINDS and name not in gifts)
    return gifts | {name: partial(_move, name) for name in learnt}


def _total(sheet: Sheet, what: str, held: int, amount: int, least: int, most: int) -> int:
    if not least <= held + amount <= most:
        raise Refused(
            f"{sheet.name} has {held:,} {what}, which must stay from {least} to {most:,}."
        )
    return held + amount


def _number(key: str, sheet: Sheet, amount: int) -> Sheet:
    least = 1 if key == "power" else 0
    return sheet.but(**{key: _total(sheet, key, getattr(sheet, key), amount, least, STAT_LIMIT)})


def _dragonballs(name: str, sheet: Sheet, amount: int) -> Sheet:
    _total(sheet, f"{name} dragonballs", sheet.dragonballs.get(name, 0), amount, 0, STAT_LIMIT)
    return sheet.with_dragonballs({name: amount})


def _items(name: str, sheet: Sheet, amount: int) -> Sheet:
    count = _total(sheet, name, sheet.items.count(name), amount, 0, MOST_ITEMS)
    return sheet.but(items=(*(item for item in sheet.items if item != name), *[name] * count))


def _move(name: str, sheet: Sheet, amount: int) -> Sheet:
    return sheet.learning(name) if amount > 0 else sheet.forgetting(name)
