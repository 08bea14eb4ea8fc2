"""A sheet's cells as a file holds them, before any row is known to be the header."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Self

COLUMN_LIMIT = 2500
CELL_COUNT_LIMIT = 1_500_000
"""Of a sheet's rows times its columns."""
TITLE_ROWS = 30
"""The header is among this many of the first rows that hold anything."""


@dataclass(frozen=True, slots=True)
class Merge:
    rows: range
    columns: range


@dataclass(frozen=True, slots=True)
class Grid:
    name: str
    rows: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    """The cells that hold anything, by row from 1 and then by column from 0."""
    merges: Sequence[Merge] = ()
    widths: Mapping[int, int] = field(default_factory=dict)
    """In a text file, how many cells each row has, blank ones included."""
    hidden: bool = False
    keyed: bool = False
    """It is a list of entries. Row 0 holds their keys, and a missing cell is not a blank one."""
    fault: str = ""
    """The limit that the sheet passes, in which case it has no rows."""

    def turned(self) -> Self:
        """With rows for columns, for a sheet that has its headers down the side."""
        rows: dict[int, dict[int, str]] = {}
        # A title above the table would otherwise become one of its headers.
        numbers = list(dropwhile(lambda number: len(self.rows[number]) < 2, self.rows))
        for place, number in enumerate(numbers):
            for column, text in self.rows[number].items():
                rows.setdefault(column + 1, {})[place] = text
        merges = [
            Merge(range(m.columns.start + 1, m.columns.stop + 1), _among(numbers, m.rows))
            for m in self.merges
            if _among(numbers, m.rows)
        ]
        return replace(self, rows=dict(sorted(rows.items())), merges=merges, widths={})

    def merged_down(self) -> Self:
        """With the text of a cell that is merged over several rows in each of them."""
        rows = {number: dict(cells) for number, cells in self.rows.items()}
        numbers = list(rows)
        for merge in self.merges:
            if text := self.text_of(merge):
                for place in _among(numbers, merge.rows):
                    rows[numbers[place]][merge.columns.start] = text
        return replace(self, rows=rows)

    def text_of(self, merge: Merge) -> str:
        return self.rows.get(merge.rows.start, {}).get(merge.columns.start, "")


def _among(numbers: Sequence[int], span: range) -> range:
    """The places of the sorted numbers that lie in a span."""
    return range(bisect_left(numbers, span.start), bisect_left(numbers, span.stop))


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
