"""A YAML file's lists of entries, as tables.

A roster is far larger than `load_yaml` allows, so this reads the parser's events as they come:
a file past the limit is refused at that row, and the event loop gets a turn between any two.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from data.files.documents import YAML_READER, BadDocument
from data.files.syntax import yaml_problem
from rules.tables.cells import quoted
from rules.tables.grids import CELL_COUNT_LIMIT, COLUMN_LIMIT, Grid

_DEPTH_LIMIT = 6
_VALUE_LIMIT = 1_000_000
_COUNTED = ("items", "dragonballs")
_UNTITLED = ("stats", "details", "extra")
"""Keys that only group others."""


def yaml_tables(text: str, source: str, row_limit: int) -> list[Grid]:
    """From a list of entries, a mapping of such lists, or one entry."""
    try:
        values = _Reader(text, source, row_limit).document()
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = yaml_problem(error, text)
        raise BadDocument(f"{source}{line}: not valid YAML. {problem}") from None
    except yaml.YAMLError:
        raise BadDocument(f"{source}: holds control characters. Save it as plain text.") from None
    if isinstance(values, dict):
        values = {k: v for k, v in values.items() if k not in ("format", "battleboard")}
        if "name" in map(str.lower, values):
            values = [values]
    lists = values if isinstance(values, dict) else {source: values}
    return [_table(source, name, entries) for name, entries in lists.items()]


def _table(source: str, name: str, entries: Any) -> Grid:
    header: dict[str, int] = {}
    rows = {}
    for number, entry in enumerate(entries if isinstance(entries, list) else (), 1):
        if not isinstance(entry, dict):
            raise BadDocument(f"{source}: entry {number} should have keys, such as “name”.")
        cells = {header.setdefault(key, len(header)): text for key, text in _cells(entry)}
        if len(header) > COLUMN_LIMIT or len(header) * number > CELL_COUNT_LIMIT:
            raise BadDocument(f"{source}: its entries have too many different keys.")
        rows[number] = cells
    return Grid(name, {0: dict(enumerate(header)), **rows}, keyed=True)


def _cells(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        if isinstance(value, dict) and key.lower() not in _COUNTED:
            yield from _cells(value, "" if key.lower() in _UNTITLED else f"{prefix}{key} ")
        else:
            yield prefix + key, _text(value)


def _text(value: Any) -> str:
    if value in ([], {}):  # This says that a list is empty, which a blank cell does not.
        return "none"
    if isinstance(value, dict):
        return ", ".join(f"{name} x{_text(count)}" for name, count in value.items())
    return ", ".join(map(_text, value)) if isinstance(value, list) else value.strip()


class _Reader:
    def __init__(self, text: str, source: str, row_limit: int) -> None:
        self._events = yaml.parse(text, YAML_READER)
        self._source, self._row_limit, self._values = source, row_limit, 0

    def document(self) -> Any:
        nodes = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        documents = [value for event in nodes if (value := self._value(event, 0))]
        return documents[0] if len(documents) == 1 else documents

    def _value(self, event: Any, depth: int) -> Any:
        self._values += 1
        if depth > _DEPTH_LIMIT or self._values > _VALUE_LIMIT:
            raise self._bad(event, "too much, or nested too deeply, for a list of entries.")
        if isinstance(event, yaml.AliasEvent):
            raise self._bad(event, "write the value out, or put quotes round a leading *.")
        if isinstance(event, yaml.ScalarEvent):
            return "" if event.value in ("~", "null") and not event.style else event.value
        inner = []
        while not isinstance(part := next(self._events), yaml.CollectionEndEvent):
            inner.append(self._value(part, depth + 1))
            if len(inner) > self._row_limit:
                raise self._bad(part, f"more than the limit of {self._row_limit:,} entries.")
        if isinstance(event, yaml.SequenceStartEvent):
            return inner
        mapping = {}
        for key, value in zip(map(_text, inner[::2]), inner[1::2], strict=True):
            if key in mapping:
                raise self._bad(event, f"this entry has {quoted(key)} twice.")
            mapping[key] = value
        return mapping

    def _bad(self, event: Any, why: str) -> BadDocument:
        return BadDocument(f"{self._source}, line {event.start_mark.line + 1}: {why}")
