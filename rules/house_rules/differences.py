"""The differences between two versions of a game's content, as JSON values.

Differences have the content's own keys. Mappings merge by key, and lists of named entries by
name. An entry with `remove: true` is taken out. Any other value, or list, is replaced whole.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rules.tables.cells import WrittenPercent, whole_number
from rules.values import Frozen, Refused
from rules.words import clip, fold

NONE = "{}"
"""No differences, as JSON."""

REMOVE = "remove"

Path = tuple[str, ...]


def key_of(name: object) -> str:
    """Capitals, spaces and punctuation don't make another name."""
    return _key(str(name)[:200])


@lru_cache(maxsize=4096)  # The same few keys come up in every entry.
def _key(name: str) -> str:
    return fold(name).replace(" ", "") or name


def merge(base: Any, differences: Any, path: Path = ()) -> Any:
    if isinstance(base, dict) and isinstance(differences, dict):
        merged = dict(base)
        for typed, value in differences.items():
            key = typed if typed in base else _spelt_as_in(base, typed)
            merged[key] = merge(base.get(key), value, (*path, str(key)))
        return merged
    entries = _by_name(base)
    if entries is None or not isinstance(differences, list):
        return _written_like(base, differences)
    if not entries and _by_name(differences) is None:  # An empty list may be of any kind.
        return differences
    return _merge_entries(entries, differences, path)


def _spelt_as_in(base: dict[str, Any], typed: object) -> object:
    return next((key for key in base if key_of(key) == key_of(typed)), typed)


def _written_like(sample: Any, typed: Any) -> Any:
    """With a sample's spelling of keys, and `12,000` or `40%` as a number where it has one."""
    if isinstance(sample, dict) and isinstance(typed, dict):
        keys = {key: key if key in sample else _spelt_as_in(sample, key) for key in typed}
        if len(set(keys.values())) == len(keys):
            return {keys[k]: _written_like(sample.get(str(keys[k])), v) for k, v in typed.items()}
    if type(sample) is int and isinstance(typed, str):
        with suppress(ValueError):  # Validation names the place.
            return (WrittenPercent if "%" in typed else int)(whole_number(typed))
    return typed


def _merge_entries(entries: dict[str, Any], changes: list[Any], path: Path) -> list[Any]:
    """New entries go last, unless the changes name every entry and so give the order."""
    named: dict[str, None] = {}
    sample: dict[str, Any] = {}
    for entry in entries.values():
        sample |= {key: value for key, value in entry.items() if sample.get(key) is None}
    for number, change in enumerate(changes, 1):
        fields = dict(change) if isinstance(change, dict) else {}
        name = fields.pop(_spelt_as_in(fields, "name"), None)
        if not isinstance(name, str | int):
            raise Refused(f'{spell(path)}: entry {number} needs a "name".')
        if (key := key_of(name)) in named:
            raise Refused(f"{spell(path)}: {clip(str(name), 40)} is there twice.")
        named[key] = None
        removed = fields.pop(REMOVE, False)
        if not isinstance(removed, bool):
            raise Refused(f'{spell(path)} > {clip(str(name), 40)}: "remove" should be true.')
        if removed:
            entries.pop(key, None)
        else:
            held = entries.get(key, {"name": name})
            entries[key] = merge(held, _written_like(sample, fields), (*path, str(name)))
    order = named if entries.keys() <= named.keys() else entries
    return [entries[key] for key in order if key in entries]


def without_mentions(values: Any, differences: Any) -> Any:
    """An entry that is removed also leaves inner lists of names that have the same key.

    So a move that leaves `moves` leaves `start > moves` too.
    """
    if not (isinstance(values, dict) and isinstance(differences, dict)):
        return values
    gone = {
        (key_of(key), name)
        for key, changes in differences.items()
        for name, change in (_by_name(changes) or {}).items()
        if change.get(REMOVE)
    }

    def pruned(key: object, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: pruned(inner, held) for inner, held in value.items()}
        if isinstance(value, list):
            kept = (v for v in value if type(v) is not str or (key_of(key), key_of(v)) not in gone)
            return [pruned(key, entry) for entry in kept]
        return value

    return pruned("", values)


def between(old: Any, new: Any, brief: Any) -> Any:
    """What `merge` needs to make `new` of `old`, which differ.

    `brief` is `new` without the keys that were left to their defaults. New entries come from it.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            key: between(old.get(key), value, brief.get(key, value))
            for key, value in new.items()
            if old.get(key) != value
        }
    was, now = _by_name(old), _by_name(new)
    if was is None or now is None:
        return brief
    natural = [key for key in was if key in now] + [key for key in now if key not in was]
    reordered = natural != list(now)
    changes = []
    for (key, entry), short in zip(now.items(), brief, strict=True):
        if key not in was:
            changes.append(short)
            continue
        name = {"name": was[key]["name"]}
        if (changed := between(was[key], entry | name, short)) or reordered:
            changes.append(name | changed)
    return changes + [{"name": was[key]["name"], REMOVE: True} for key in was if key not in now]


def describe(old: Any, new: Any, path: Path = ()) -> Iterator[str]:
    """A line for each difference."""
    if old == new:
        return
    was, now = _parts(old), _parts(new)
    if was is None or now is None:
        yield f"{spell(path)}: {show(old)} → {show(new)}"
        return
    for key, (name, value) in now.items():
        if key in was:
            yield from describe(was[key][1], value, (*path, name))
        else:
            yield f"{spell((*path, name))}: added ({show(value)})"
    yield from (f"{spell((*path, was[key][0]))}: removed" for key in was if key not in now)
    if isinstance(new, list) and [k for k in was if k in now] != [k for k in now if k in was]:
        yield f"{spell(path)}: in a new order"


def places(values: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every single value and every named entry, with the way to it."""
    for name, value in (_parts(values) or {}).values():
        if isinstance(values, list) or not _parts(value):
            yield (*path, name), value
        yield from places(value, (*path, name))


def value_at(values: Any, path: Path) -> Any:
    """Raises `KeyError` if there is no such place."""
    for name in path:
        values = (_parts(values) or {})[key_of(name)][1]
    return values


def setting(values: Any, path: Path, value: Any) -> Any:
    """The differences that put a value in one of `places`."""
    if not path:
        return value
    inner = setting(value_at(values, path[:1]), path[1:], value)
    return [{"name": path[0], **inner}] if isinstance(values, list) else {path[0]: inner}


def pieces(differences: Any) -> Iterator[Any]:
    """Differences of one value or one entry each, which together make these."""
    if isinstance(differences, dict):
        for key, value in differences.items():
            yield from ({key: piece} for piece in pieces(value))
    elif _by_name(differences):
        yield from ([entry] for entry in differences)
    else:
        yield differences


def with_removals(values: Any, differences: Any) -> Any:
    """Merged values that also say what was removed, so that importing them removes it too."""
    if isinstance(values, dict) and isinstance(differences, dict):
        return {key: with_removals(value, differences.get(key)) for key, value in values.items()}
    entries, changes = _by_name(values), _by_name(differences)
    if entries is None or not changes:
        return values
    kept = [with_removals(entry, changes.get(key)) for key, entry in entries.items()]
    return kept + [change for change in changes.values() if change.get(REMOVE)]


def spell(path: Path) -> str:
    """A way into the content. Keys are read back whatever their punctuation."""
    return " > ".join(name.replace("_", " ") for name in path)


def _in_words(key: str, value: Any) -> str:
    words = key.replace("_", " ")
    if value is True:
        return words
    return f"{show(value)} {words}" if words.startswith("per ") else f"{words}: {show(value)}"


def show(value: Any) -> str:
    if isinstance(value, dict):
        # Prose goes last, where clipping costs least.
        parts = sorted(value.items(), key=lambda part: isinstance(part[1], str) and " " in part[1])
        said = (_in_words(key, held) for key, held in parts if held and key != "name")
        return clip(", ".join(said), 160)
    if isinstance(value, list):
        names = (show(v.get("name", v) if isinstance(v, dict) else v) for v in value)
        return clip(", ".join(names), 120) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return "none" if value in (None, "") else clip(str(value), 120)


def _by_name(values: Any) -> dict[str, Any] | None:
    """None for anything but a list whose entries have names that tell them apart."""
    if not isinstance(values, list) or not all(isinstance(v, dict) and "name" in v for v in values):
        return None
    entries = {key_of(entry["name"]): entry for entry in values}
    return entries if len(entries) == len(values) else None


def _parts(values: Any) -> dict[str, tuple[str, Any]] | None:
    """What a mapping or a list of named entries holds, each with what it is called."""
    if isinstance(values, dict):
        return {key_of(key): (key, value) for key, value in values.items() if key != "name"}
    entries = _by_name(values)
    if entries is None:
        return None
    return {key: (entry["name"], entry) for key, entry in entries.items()}


def values_of(content: Frozen) -> Any:
    return content.model_dump(mode="json")


def applied(host: Frozen, differences: str) -> Any:
    if differences == NONE:
        return host
    return host.model_validate(merge(values_of(host), json.loads(differences)))
