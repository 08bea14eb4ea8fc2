"""How a sheet is read: its header, its kind of list, and what each column becomes.

The bot proposes each of these, and a `Choice` holds what the moderator has set instead.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from pydantic import Field

from rules.house_rules.differences import key_of
from rules.tables.cells import scale_in, scaled
from rules.tables.columns import Columns, Findings, Row, TextTable
from rules.tables.grids import TITLE_ROWS, Grid, column_letters
from rules.tables.headers import SIDEWAYS, Vocabulary, find_header, is_lower_tier
from rules.values import Frozen, one_line
from rules.words import clip

LEFT_OUT = "left_out"
"""In place of a kind of list, or of a column's field."""
DETAIL = "detail"
"""In place of a field: the column is kept as it is written."""

REASONS = "Import problem"
_SKIPPED = "Left out: "
"""A file of rejected rows has these headers, and such columns are not read when it comes back."""
_SHIFTED = (
    "has more cells than the header. If a number or a list in it has commas, put quotes round it"
)


class Choice(Frozen):
    header: int | None = None
    kind: str | None = None
    columns: dict[int, str] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    use: str
    """A field, `DETAIL` or `LEFT_OUT`."""
    example: str
    scale: str
    """Such as "million", where the header says that its numbers are in millions."""


@dataclass(frozen=True)
class Layout:
    name: str
    kind: str
    header: int = 0
    """A row's number, `SIDEWAYS`, or 0 where the file has keys and no header."""
    first_rows: Mapping[int, str] = field(default_factory=dict)
    """How each row starts that could be the header."""
    columns: Mapping[int, Column] = field(default_factory=dict)

    def label(self, column: int) -> str:
        header = clip(self.columns[column].header, 40)
        if self.header > 0:
            return f"{column_letters(column)}: {header or '(no header)'}"
        return header or "(no header)"


def is_reserved(header: str) -> bool:
    return header.startswith(_SKIPPED) or key_of(header) == key_of(REASONS)


class Headed:
    """A sheet whose header has been found or chosen."""

    def __init__(self, grid: Grid, choice: Choice, vocabulary: Vocabulary) -> None:
        self._choice, self._vocabulary = choice, vocabulary
        self._first_rows = {
            number: clip(one_line(", ".join(islice(cells.values(), 12))), 100)
            for number, cells in islice(grid.rows.items(), 0 if grid.keyed else TITLE_ROWS)
        }
        down = grid.merged_down()
        is_chosen = choice.header in (SIDEWAYS, *self._first_rows)
        self.header_at = (is_chosen and choice.header) or find_header(down, vocabulary)
        self._number = self.header_at
        if self.header_at == SIDEWAYS:
            down = grid.turned().merged_down()
            self._number = min(down.rows, default=0)
        self._grid = down
        self.header = dict(down.rows.get(self._number, {}))
        self._above = [number for number in down.rows if number < self._number]
        upper = down.rows.get(self._number - 1, {})
        if is_lower_tier(self.header, upper, vocabulary):
            self.header = {**upper, **self.header}
            self._above.pop()
        self.body = {number: cells for number, cells in down.rows.items() if number > self._number}

    def values(self, column: int) -> list[str]:
        """The first few cells of a column that are not blank."""
        return [cells[column] for cells in islice(self.body.values(), 50) if column in cells]

    def layout(self, kind: str, columns: Columns, uses: Mapping[int, str]) -> Layout:
        """`uses` has what each headed column becomes unless the moderator has chosen."""
        header, uses = dict(self.header), dict(uses)
        for merge in self._grid.merges:
            # "Moves" merged over three columns heads them all.
            if self._number in merge.rows and uses.get(merge.columns.start) in columns.lists:
                for at in merge.columns[1:]:
                    header[at], uses[at] = self._grid.text_of(merge), uses[merge.columns.start]
        found = {}
        for at in sorted(set(header).union(*self.body.values())):
            text = one_line(header.get(at, ""))
            use = LEFT_OUT if is_reserved(text) else uses.get(at, LEFT_OUT)
            use = self._choice.columns.get(at, use)
            example = clip(one_line(next(iter(self.values(at)), "")), 40)
            found[at] = Column(text, use, example, scale_in(text) if use in columns.titles else "")
        return Layout(self._grid.name, kind, self.header_at, self._first_rows, found)

    def table(self, layout: Layout, columns: Columns, prefix: str, findings: Findings) -> TextTable:
        """The rows, under headers that say what the layout says. `prefix` names the sheet."""
        used = {at: each for at, each in layout.columns.items() if each.use != LEFT_OUT}
        width = self._grid.widths.get(self._number)
        known = [*used, *self.header, *([width - 1] if width else layout.columns)]
        header = [""] * (max(known, default=-1) + 1)
        for at, column in used.items():
            header[at] = _written(column, at, columns, chosen=at in self._choice.columns)
        word = "Column" if layout.header == SIDEWAYS else "Row" if layout.header else "Entry"
        word = f"{prefix}, {word.lower()}" if prefix else word
        for number in self._above:
            findings.notes.append(
                f"{word} {self._spelt(number)} ({clip(self._first_rows[number], 40)}) is above the "
                "header, and is left out."
            )
        names = next((at for at, column in used.items() if column.use == "name"), -1)
        blank = {} if self._grid.keyed else dict.fromkeys(range(len(header)), "")
        scales = {at: column.scale for at, column in used.items() if column.scale}
        rows, fault = [], ""
        for number, cells in self._entries(names, used):
            place = f"{word} {self._spelt(number)}"
            if self._is_header(cells, names):
                if _keys(cells) == _keys(self.header):
                    fault = ""
                    continue
                fault = f"belongs to another table, from {place}. Give it a sheet of its own"
            shifted = width and self._is_shifted(number, cells, len(header))
            cells |= {at: scaled(cells[at], scale) for at, scale in scales.items() if at in cells}
            rows.append(Row(place, blank | cells, fault or (_SHIFTED if shifted else "")))
        return TextTable(layout.name, header, rows)

    def _spelt(self, number: int) -> str:
        return column_letters(number - 1) if self.header_at == SIDEWAYS else str(number)

    def _is_shifted(self, number: int, cells: Mapping[int, str], width: int) -> bool:
        """Whether a comma without quotes round it has moved the rest of a row to the right.

        If what moved past the header is blank, the row may only end in a spare separator.
        """
        if max(cells) >= width or self._grid.widths[number] <= width:
            return max(cells) >= width
        return any(
            re.fullmatch(r"\W?[1-9]\d{0,2}", text)
            and re.fullmatch(r"0\d\d" if self._all_overrun else r"\d{3}", cells.get(at + 1, ""))
            for at, text in cells.items()
        )

    @cached_property
    def _all_overrun(self) -> bool:
        widths = self._grid.widths
        return all(widths[number] > widths[self._number] for number in self.body)

    def _is_header(self, cells: Mapping[int, str], names: int) -> bool:
        words = self._vocabulary
        if self._grid.keyed or not words.score([cells.get(names, ""), *islice(cells.values(), 1)]):
            return cells == self.header
        is_wordy = 2 * words.score(cells.values()) > len(cells) > 1
        has_names = any(map(words.surely_heads_names, cells.values()))
        has_numbers = any(re.match(r"\W?\d", text) for text in cells.values())
        return cells == self.header or (is_wordy and has_names and not has_numbers)

    def _entries(
        self, names: int, used: Mapping[int, Column]
    ) -> Iterator[tuple[int, dict[int, str]]]:
        """The rows with their merges resolved. Those that share a merged name are one entry."""
        rows = {number: dict(cells) for number, cells in self.body.items()}
        for merge in self._grid.merges:
            top, left = merge.rows.start, merge.columns.start
            if top not in rows or not (text := rows[top].get(left)):
                continue
            covered = [number for number in merge.rows if number in rows]
            if left == names:
                for number in covered[1:]:
                    for at, more in rows.pop(number).items():
                        held = rows[top].setdefault(at, more)
                        rows[top][at] = held if more == held else f"{held}\n{more}"
            elif len(rows[top]) > 1:  # A merged cell that is alone in its row is a heading.
                for at in used.keys() & merge.columns[1:]:
                    if left not in used or used[at].use != used[left].use:
                        for number in covered:
                            rows[number][at] = text
        yield from rows.items()


def _keys(cells: Mapping[int, str]) -> dict[int, str]:
    return {at: key_of(text) for at, text in cells.items()}


def _written(column: Column, at: int, columns: Columns, *, chosen: bool) -> str:
    """A header that is read as the column's use, with no choice needed."""
    if column.use != DETAIL:
        is_plain = not chosen and not column.scale and columns.field(column.header) == column.use
        return column.header if is_plain else columns.titles[column.use]
    if chosen and (columns.field(column.header) or is_reserved(column.header)):
        return f"Listed {column.header}"
    return column.header or f"Column {column_letters(at)}"


def rejected_rows(
    table: TextTable, layout: Layout, findings: Findings
) -> list[Sequence[str | None]]:
    """A header and the rows that were rejected, each after its reasons. Empty if none was."""
    rows = [row for row in table.rows if row.place in findings.rejected]
    if not rows:
        return []
    header = list(table.header)
    for at, column in layout.columns.items():
        if column.use == LEFT_OUT and column.header:
            header[at] = _SKIPPED + column.header.removeprefix(_SKIPPED)
    kept = [at for at, text in enumerate(header) if text != _SKIPPED + REASONS]
    lines: list[Sequence[str | None]] = [[REASONS, *(header[at] for at in kept)]]
    for row in rows:
        places = [*kept, *range(len(header), max(row.cells) + 1)]
        reasons = f"{row.place}: {' '.join(findings.rejected[row.place])}"
        lines.append([reasons, *map(row.cells.get, places)])
    return lines
