"""Reading the tables in a CSV, XLSX or YAML file. Every cell comes out as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

from data.files.documents import BadDocument
from data.files.yaml_tables import yaml_tables
from rules.tables.columns import Row, TextTable

FILE_LIMIT = 8 * 1024 * 1024
COLUMN_LIMIT = 250
CELL_LIMIT = 25_000

_UNPACKED_LIMIT = 40 * 1024 * 1024
_CELLS_SCANNED = 1_500_000
"""Empty ones included, which a workbook can have without end."""
_SHEET_LIMIT = 20
_TITLE_ROWS = 30
_SHEET = re.compile(r"xl/worksheets/[^/]+")
_VALUE = re.compile(rb"<v>[^<]|<is>")
_GUARDED = re.compile(r"(^|[;\t])'(?='*[=+\-@])")

IsKnown = Callable[[str], bool]


def read_tables(raw: bytes, source: str, is_known: IsKnown, row_limit: int) -> list[TextTable]:
    """`is_known` tells headers from titles. A sheet without one comes with an empty header."""
    if raw.startswith(b"PK\x03\x04"):
        return _xlsx(raw, source, is_known, row_limit)
    if source.lower().endswith((".xls", ".xlsx", ".ods", ".numbers")):
        raise _not_a_workbook(source)
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadDocument(f"{source}: not UTF-8 text. Save it as “CSV UTF-8” or XLSX.") from None
    if source.lower().endswith((".yaml", ".yml", ".json")):
        return yaml_tables(text, source, row_limit, COLUMN_LIMIT)
    return [_csv(text, source, is_known, row_limit)]


def _csv(text: str, source: str, is_known: IsKnown, row_limit: int) -> TextTable:
    def headers_found(delimiter: str) -> int:
        lines = islice(io.StringIO(text[:100_000], newline=None), _TITLE_ROWS * 3)
        return max((_score(line.split(delimiter), is_known) for line in lines), default=0)

    delimiter = max(",;\t|", key=headers_found)
    lines = io.StringIO(text, newline=None)
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        table = _table(source, source, rows, is_known, row_limit, "Row")
    except csv.Error:
        raise BadDocument(f"{source}: a cell never ends. Look for a stray quote mark.") from None
    for row in table.rows:
        # An open quote swallows the rows after it, and they would be lost without a word.
        for cell in row.cells.values():
            if "\n" in cell and cell.count(delimiter) >= len(table.header) - 1 > 0:
                _check_quotes(text, delimiter, f"{source}, {row.place.lower()}")
                return table
    return table


def _check_quotes(text: str, delimiter: str, where: str) -> None:
    lines = io.StringIO(text, newline=None)
    try:
        for _ in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            pass
    except csv.Error:
        raise BadDocument(f"{where}: a quote mark here or further down is never closed.") from None


def _xlsx(raw: bytes, source: str, is_known: IsKnown, row_limit: int) -> list[TextTable]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _UNPACKED_LIMIT:
                raise BadDocument(f"{source}: too large once unpacked. Split it, or use CSV.")
            # Counting is a hundred times quicker than reading up to the limit.
            for part in filter(_SHEET.fullmatch, archive.namelist()):
                pieces = archive.read(part).split(b"</row>", 4 * row_limit)
                if sum(1 for piece in pieces if _VALUE.search(piece)) > row_limit + _TITLE_ROWS:
                    raise _too_many(source, row_limit)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About styles.
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > _SHEET_LIMIT:
            raise BadDocument(f"{source}: more than the limit of {_SHEET_LIMIT} sheets.")
        tables = []
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs misstate them.
            rows = ([_text(cell) for cell in row] for row in sheet.iter_rows())
            word = f"{sheet.title}, row" if len(sheets) > 1 else "Row"
            tables.append(_table(source, sheet.title, rows, is_known, row_limit, word))
    except BadDocument:
        raise
    except Exception:  # A damaged workbook fails in any of the zip, XML and workbook readers.
        raise _not_a_workbook(source) from None
    return tables


def _too_many(source: str, row_limit: int) -> BadDocument:
    return BadDocument(f"{source}: more than the limit of {row_limit:,} rows. Split it.")


def _not_a_workbook(source: str) -> BadDocument:
    return BadDocument(f"{source}: I can't open this workbook. Save it as XLSX or “CSV UTF-8”.")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        if abs(value) >= 10**15:  # A spreadsheet keeps 15 digits.
            return f"{value:.2E}"
        percent = "%" in (cell.number_format or "")
        number = Decimal(f"{value * 100 if percent else value:.15g}")
        return f"{number:f}" + "%" * percent
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)


def _score(cells: Sequence[str], is_known: IsKnown) -> int:
    return sum(is_known(cell) for cell in set(cells[:COLUMN_LIMIT]) if cell)


def _table(
    source: str,
    name: str,
    lines: Iterable[list[str]],
    is_known: IsKnown,
    row_limit: int,
    row_word: str,
) -> TextTable:
    rows: list[tuple[int, list[str]]] = []
    scanned = 0
    for number, line in enumerate(lines, 1):
        if (scanned := scanned + len(line) + 1) > _CELLS_SCANNED:
            raise BadDocument(f"{source}: too many empty cells. Copy the table to a new file.")
        if not "".join(line).strip():
            continue
        if any(line[COLUMN_LIMIT:]) or max(map(len, line)) > CELL_LIMIT:
            raise BadDocument(
                f"{source}, row {number}: past the limit of {COLUMN_LIMIT} columns, "
                f"or of {CELL_LIMIT:,} characters in a cell."
            )
        rows.append((number, [unguarded(cell) for cell in line[:COLUMN_LIMIT]]))
        if len(rows) > row_limit + _TITLE_ROWS:
            break
    scores = [_score(cells, is_known) for _, cells in rows[:_TITLE_ROWS]]
    if not any(scores):
        return TextTable(name, (), ())
    (_, header), *body = rows[scores.index(max(scores)) :]
    if len(body) > row_limit:
        raise _too_many(source, row_limit)
    blank = dict.fromkeys(range(len(header)), "")
    return TextTable(
        name, header, [Row(f"{row_word} {n}", blank | dict(enumerate(cells))) for n, cells in body]
    )


def unguarded(cell: str) -> str:
    """Without the apostrophes that keep an exported cell from running as a formula."""
    return (_GUARDED.sub(r"\1", cell) if "'" in cell else cell).strip()
