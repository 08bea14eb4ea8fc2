"""A change to a sheet as a value, which can be kept, made later or taken back."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.house_rules.differences import show
from rules.ki.characters.sheet_cells import COLUMNS
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STAT_LIMIT, STATS

Change = dict[str, tuple[Any, Any]]
"""For each field that changed, its JSON value before and after."""

Amounts = dict[str, int]
"""Whatever a sheet counts, by keys such as "money", "record/wins" and "items/Senzu Bean"."""

_AMOUNTS = {*STATS, "exp", "money", "wounds"}
_COUNTED = ("items", "owes")
_REST = ("resting_until", "rest_is_forced", "rest_begins_at")
TIMERS = {
    "resting_until": "Rest",
    "shielded_until": "Protection",
    "in_hell_until": "Hell",
    "on_leave_until": "Leave",
    "trains_again_at": "Wait to train",
    "searches_again_at": "Wait to search",
}
_TITLES = COLUMNS.titles | {
    "master": "Master",
    "npc": "NPC",
    "hidden": "Hidden",
    "uploaded_portrait": "Uploaded portrait",
    "hiatus": "On hiatus",
    "owes": "Owed for use in a battle",
}


def between(before: Sheet, after: Sheet) -> Change:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    changed = {field for field in old if old[field] != new[field]}
    if "resting_until" in changed:  # A rest is kept whole, in case the one before it is undone.
        changed.update(_REST)
    return {field: (old[field], new[field]) for field in old if field in changed}


def amounts(values: Mapping[str, Any]) -> Amounts:
    """Of some of a sheet's fields, as JSON."""
    found = {field: values[field] for field in _AMOUNTS & values.keys()}
    for field in {"record", "dragonballs", "items"} & values.keys():
        found |= {f"{field}/{name}": n for name, n in Counter(values[field]).items()}
    return found


def gains(change: Change) -> Amounts:
    """What a change adds. A loss is below 0."""
    old, new = (amounts({field: pair[side] for field, pair in change.items()}) for side in (0, 1))
    return {key: gain for key in old | new if (gain := new.get(key, 0) - old.get(key, 0))}


def adding(gained: Amounts) -> Change:
    """The change that has these gains."""
    change: Change = {}
    for key, gain in gained.items():
        field, _, name = key.partition("/")
        if field == "items":
            change.setdefault(field, ([], []))[gain > 0].extend([name] * abs(gain))
        elif name:
            change.setdefault(field, ({}, {}))[gain > 0][name] = abs(gain)
        else:
            change[field] = (0, gain)
    return change


def without_amounts(change: Change) -> Change:
    return {field: pair for field, pair in change.items() if not gains({field: pair})}


def reverse(change: Change) -> Change:
    return {field: (new, old) for field, (old, new) in change.items()}


def describe(change: Change) -> list[str]:
    """A few plain words for each thing that changed."""
    lines = []
    for field, (old, new) in change.items():
        title = _TITLES.get(field)
        if field in TIMERS:
            lines.append(f"{TIMERS[field]}: {'set' if new else 'ended'}")
        elif field == "dead":
            lines.append("dead" if new else "alive again")
        elif field in ("bio", "portrait"):
            lines.append(f"{title}: {'changed' if new else 'removed'}")
        elif isinstance(old, dict):
            keys = (key for key in old | new if old.get(key) != new.get(key))
            noun = " dragonballs" * (field == "dragonballs")
            lines += [
                f"{_TITLES[k] if field == 'record' else k}{noun}: "
                f"{show(old.get(k))} → {show(new.get(k))}"
                for k in keys
            ]
        elif isinstance(old, list):
            counts = Counter[str](new)
            counts.subtract(old)
            moved = (
                f"{n:+} {name}" if field in _COUNTED else f"{'+' if n > 0 else '-'}{name}"
                for name, n in counts.items()
                if n
            )
            lines.append(f"{title}: {', '.join(moved) or 'in a new order'}")
        elif title:
            lines.append(f"{title}: {show(old)} → {show(new)}")
    return lines


def applied(sheet: Sheet, *made: Change) -> Sheet:
    """Make changes to a sheet that may have moved on, keeping what it has gained since."""
    if not any(made):
        return sheet
    values = sheet.model_dump(mode="json")
    for change in made:
        for field, (old, new) in change.items():
            values[field] = _carried(field, values[field], old, new)
    return Sheet.model_validate(values)


def _carried(field: str, held: Any, old: Any, new: Any) -> Any:
    if field in _AMOUNTS:
        return _amount(held + new - old, least=int(field == "power"))
    if held == old:
        return new
    if field in ("record", "dragonballs"):
        counts = {k: held.get(k, 0) + new.get(k, 0) - old.get(k, 0) for k in held | new}
        return {key: _amount(n) for key, n in counts.items() if n > 0 or field == "record"}
    if isinstance(held, list):
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        kept = Counter(held) - lost + gained
        return list(kept.elements() if field in _COUNTED else kept)
    if isinstance(held, dict):
        changed = {key: value for key, value in new.items() if old.get(key) != value}
        return {key: held[key] for key in held if key in new or key not in old} | changed
    return new


def _amount(number: int, least: int = 0) -> int:
    return max(least, min(STAT_LIMIT, number))
