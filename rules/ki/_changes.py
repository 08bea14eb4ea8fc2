"""A change to a sheet as a value, which can be kept, made later or taken back."""

from collections import Counter
from typing import Any

from rules.ki.content import STAT_LIMIT, STATS
from rules.ki.sheets import Sheet

Change = dict[str, tuple[Any, Any]]
"""For each field that changed, its JSON value before and after."""

_AMOUNTS = {*STATS, "exp", "money", "wounds"}


def between(before: Sheet, after: Sheet) -> Change:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    return {field: (old[field], new[field]) for field in old if old[field] != new[field]}


def reverse(change: Change) -> Change:
    return {field: (new, old) for field, (old, new) in change.items()}


def applied(sheet: Sheet, change: Change) -> Sheet:
    """Make a change to a sheet that may have moved on, keeping what it has gained since."""
    values = sheet.model_dump(mode="json")
    for field, (old, new) in change.items():
        values[field] = new if values[field] == old else _carried(field, values[field], old, new)
    return Sheet.model_validate(values)


def _carried(field: str, held: Any, old: Any, new: Any) -> Any:
    if field in _AMOUNTS:
        return _amount(held + new - old, least=int(field == "power"))
    if field in ("record", "dragonballs"):
        counts = {k: held.get(k, 0) + new.get(k, 0) - old.get(k, 0) for k in held | new}
        return {key: _amount(count) for key, count in counts.items() if count > 0}
    if isinstance(held, list):
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        kept = Counter(held) - lost + gained
        return list(kept.elements() if field == "items" else kept)
    if isinstance(held, dict):
        changed = {key: value for key, value in new.items() if old.get(key) != value}
        return {key: held[key] for key in held if key in new or key not in old} | changed
    return new


def _amount(number: int, least: int = 0) -> int:
    return max(least, min(STAT_LIMIT, number))
