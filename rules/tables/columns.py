"""Tables of text, and which of their columns are which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.house_rules.differences import key_of
from rules.tables.cells import formula_fault, quoted
from rules.values import Refused

_TOTALS = ("total", "totals", "grandtotal", "subtotal")

Cells = dict[str, str]
"""One row's text, by field. A field that the row does not give is left out."""


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    """Where a person would look for it, such as "Row 7"."""
    cells: Mapping[int, str]
    """By column, counted from 0."""
    fault: str = ""
    """Why the row can't be read, where that is known from its place in the sheet."""


@dataclass(frozen=True, slots=True)
class TextTable:
    name: str
    header: Sequence[str]
    rows: Sequence[Row]


@dataclass
class Findings:
    """What reading turned up. A problem keeps its row out, and a note is only shown."""

    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rejected: dict[str, list[str]] = field(default_factory=dict)
    """The problems of each row that has any, by its place."""
    stopped: bool = False
    """A problem concerns more than a row, so nothing may be imported."""

    def reject(self, place: str, where: str, *problems: str) -> None:
        """`where` is how the row is named to the reader."""
        sentences = BadCells(problems).problems
        self.rejected.setdefault(place, []).extend(sentences)
        self.problems += [f"{where}: {sentence}" for sentence in sentences]

    def stop(self, problem: str) -> None:
        self.problems.insert(0, problem)
        self.stopped = True


class BadCells(Refused):
    """All that is wrong with one row or form."""

    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = [
            f"{problem.rstrip('.')}{'.' * (problem[-1] != '?')}" for problem in problems
        ]
        super().__init__(" ".join(self.problems))


class Columns:
    """Each field's headers, joined by commas. The first is the one that is written."""

    def __init__(self, lists: Iterable[str] = (), /, **headers: str) -> None:
        self.lists = frozenset(lists)
        """Fields that may be spread over several columns, as in "Move 1" and "Move 2"."""
        self.titles = {name: spellings.partition(",")[0] for name, spellings in headers.items()}
        self._fields = {
            key_of(spelling): name
            for name, spellings in headers.items()
            for spelling in (name, *spellings.split(","))
        }

    def field(self, header: str) -> str | None:
        """A unit in brackets after a header changes nothing."""
        bare = re.sub(r"[(\[].*", "", header[:100])
        found = self._fields.get(key_of(header[:100])) or self._fields.get(key_of(bare))
        numbered = self._fields.get(key_of(bare).rstrip("0123456789"))
        return found or (numbered if numbered in self.lists else None)

    def match(self, header: Sequence[str]) -> dict[int, str]:
        """The known columns' fields, by place. Refuses two columns that say the same thing."""
        fields: dict[int, str] = {}
        for place, text in enumerate(header):
            if name := self.field(text):
                twin = next((at for at in fields if fields[at] == name), None)
                if twin is not None and name not in self.lists:
                    raise Refused(
                        f"{quoted(header[twin])} and {quoted(text)} both look like "
                        f"{self.titles[name]}. Keep one of them."
                    )
                fields[place] = name
        return fields


def cells_of(row: Row, fields: Mapping[int, str]) -> Cells:
    cells: Cells = {}
    for place, name in fields.items():
        if place in row.cells:
            cells[name] = f"{cells.get(name, '')}\n{row.cells[place]}".strip()
    return cells


def entry_rows(
    table: TextTable, fields: Mapping[int, str], findings: Findings
) -> list[tuple[str, Row]]:
    """The rows that are neither headings nor totals, each with how a problem refers to it."""
    names = next(place for place, name in fields.items() if name == "name")
    owners = next((place for place, name in fields.items() if name == "owner"), -1)
    found, width = [], len(table.header)
    for row in table.rows:
        filled = {place: text for place, text in row.cells.items() if text}
        name = filled.get(names, "")
        where = f"{row.place} ({' '.join(name.split())[:40]})" if name else row.place
        is_heading = len(filled) == 1 and len(row.cells) > 2 and min(filled) in (0, names)
        is_total = key_of(name) in _TOTALS and owners not in filled
        faults = [
            f"{table.header[at]}: {fault}"
            for at, text in filled.items()
            if text[0] in "#E"
            and at < width
            and table.header[at]
            and (fault := formula_fault(text))
        ]
        if not filled:
            continue
        if is_total or (is_heading and not faults):
            findings.notes.append(f"{where} looks like a heading or a total, and is left out.")
        elif row.fault or faults:
            findings.reject(row.place, where, *([row.fault] if row.fault else faults))
        elif not name:
            findings.reject(row.place, where, "has no name")
        else:
            found.append((where, row))
    return found
