"""Reading the sheets of a CSV, XLSX or YAML file. Every cell comes out as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from data.files import workbooks
from data.files.documents import BadDocument, text_of
from data.files.formulas import unguarded
from data.files.yaml_tables import yaml_tables
from rules.tables.grids import CELL_COUNT_LIMIT, COLUMN_LIMIT, TITLE_ROWS, Grid
from rules.tables.headers import Vocabulary

SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
FILE_LIMIT = 8 * 1024 * 1024
CELL_LIMIT = 25_000

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*[\r\n]+', re.IGNORECASE)
"""Excel's way of naming the separator, on a first line that it does not count as a row."""
_LINE_BREAK = re.compile(r"(?:_x000D_|\r)\n?")
_RULE = re.compile(r"[-:=+ ]*")
"""A line drawn under a header, as in a Markdown table."""


def read_grids(raw: bytes, source: str, vocabulary: Vocabulary, row_limit: int) -> list[Grid]:
    """A file is known by what it holds, since its name often says otherwise."""
    if workbooks.is_workbook(raw):
        sheets = workbooks.read_sheets(raw, source, row_limit + TITLE_ROWS)
        return [replace(_filled(grid, lines, row_limit), widths={}) for grid, lines in sheets]
    if source.lower().endswith((".yaml", ".yml", ".json")):
        return yaml_tables(text_of(raw, source), source, row_limit)
    text = text_of(raw, source, "XLSX or “CSV UTF-8”")
    if re.match(r"\s*<(!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise BadDocument(f"{source}: this is a web page or XML. Save it as XLSX or “CSV UTF-8”.")
    return [_csv(text, source, vocabulary, row_limit)]


def _csv(text: str, source: str, vocabulary: Vocabulary, row_limit: int) -> Grid:
    def fit(separator: str) -> tuple[int, int]:
        lines = islice(io.StringIO(text[:100_000], newline=None), TITLE_ROWS * 3)
        rows = [line.split(separator) for line in lines]
        split = sum(len(row) > 1 for row in rows)
        return max((vocabulary.score(row) for row in rows), default=0), split

    def lines(*, strict: bool = False) -> Iterator[list[str]]:
        file = io.StringIO(text, newline=None)
        return csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)

    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else max(_SEPARATORS, key=fit)
    try:
        grid = _filled(Grid(source), enumerate(lines(), 1), row_limit)
    except csv.Error:
        raise BadDocument(f"{source}: a cell never ends. Look for a stray quote mark.") from None
    # An open quote swallows the rows after it, and they would be lost without a word.
    for number, cells in grid.rows.items():
        if any("\n" in cell and separator in cell.partition("\n")[2] for cell in cells.values()):
            try:
                sum(1 for _ in lines(strict=True))
            except csv.Error:
                raise BadDocument(
                    f"{source}, row {number}: a quote mark here or further down is never closed."
                ) from None
            break
    return grid


def _filled(grid: Grid, lines: Iterable[tuple[int, Sequence[str]]], row_limit: int) -> Grid:
    """The grid with the lines that hold anything, or with the limit that they pass."""
    rows: dict[int, dict[int, str]] = {}
    widths, width = {}, 0
    for number, line in lines:
        if _RULE.fullmatch("".join(line)):
            continue
        cells = {at: text for at, cell in enumerate(line) if cell and (text := _clean(cell))}
        if not cells:
            continue
        rows[number], width = cells, max(width, max(cells) + 1)
        widths[number] = len(line)
        if len(rows) > row_limit + TITLE_ROWS:
            fault = f"more than the limit of {row_limit:,} rows. Split it"
        elif width > COLUMN_LIMIT or width * len(rows) > CELL_COUNT_LIMIT:
            fault = f"past the limit of {COLUMN_LIMIT:,} columns or {CELL_COUNT_LIMIT:,} cells"
        elif max(map(len, line)) > CELL_LIMIT:
            fault = f"a cell of row {number} is past the limit of {CELL_LIMIT:,} characters"
        else:
            continue
        return replace(grid, fault=fault)
    return replace(grid, rows=rows, widths=widths)


def _clean(cell: str) -> str:
    """Excel stores a carriage return as `_x000D_`, and other programs copy that into CSV."""
    return unguarded(_LINE_BREAK.sub("\n", cell[: CELL_LIMIT + 1])).strip().strip("\u200b\ufeff")
