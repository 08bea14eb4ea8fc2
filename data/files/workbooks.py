"""Reading an XLSX workbook's cells as the text that their author saw.

python-calamine reads the values, errors and merges. It leaves out number formats and formulas, so
`workbook_survey` finds those. For XLS and ODS nothing does, and 100% would come in as 1, so those
formats are refused.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Any

from data.files.documents import BadDocument
from data.files.workbook_survey import SheetSurvey, Survey, TooLarge
from rules.tables.cells import NO_RESULT, SCALES
from rules.tables.grids import CELL_COUNT_LIMIT, Grid, Merge

SHEET_LIMIT = 20

Lines = Iterator[tuple[int, list[str]]]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    "content.xml": "an OpenDocument file (ODS)",
    "xl/workbook.bin": "a binary workbook (XLSB)",
    "Index/Document.iwa": "an Apple Numbers file",
    "word/document.xml": "a Word document",
}
"""By a part that only such a file has."""
_FORMAT_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|.')
_MEANINGFUL = {"%", "+", "x", "×", *SCALES}
"""What a format may show beside a number that changes its meaning."""


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(raw: bytes, source: str, row_limit: int) -> list[tuple[Grid, Lines]]:
    """Each sheet without its rows, and its lines with their numbers."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if raw.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in raw:
            raise BadDocument(f"{source}: this workbook has a password. Save a copy without one.")
        raise _other_format(source, "in the format of Office 97 to 2003 (XLS)")
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
        for part in _OTHER_FORMATS.keys() & archive.namelist():
            raise _other_format(source, _OTHER_FORMATS[part])
        survey = Survey(archive, row_limit)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        shown = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
        if len(shown) > SHEET_LIMIT:
            raise BadDocument(f"{source}: more than the limit of {SHEET_LIMIT} sheets.")
        hidden = [each.name for each in listed if each.name not in shown]
        return [
            _sheet(book, survey, name, hidden=name in hidden)
            for name in (shown + hidden)[:SHEET_LIMIT]
        ]
    except BadDocument:
        raise
    except TooLarge as error:
        raise BadDocument(f"{source}: {error}.") from None
    except Exception:  # A damaged workbook fails in any of the zip, XML and workbook readers.
        raise BadDocument(
            f"{source}: I can't open this workbook. It is damaged, or is another kind of zip file."
        ) from None


def _other_format(source: str, what: str) -> BadDocument:
    return BadDocument(f"{source}: this is {what}. Save it as XLSX or “CSV UTF-8”.")


def _sheet(book: Any, survey: Survey, name: str, *, hidden: bool) -> tuple[Grid, Lines]:
    try:
        found = survey.sheet(name)
    except TooLarge as error:
        return Grid(name, hidden=hidden, fault=str(error)), iter(())
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    # A heading may be merged across every column that a sheet can have.
    height, width = max(found.rows, default=0), sheet.width
    merges = [
        Merge(
            range(top + 1, min(bottom + 1, height) + 1), range(left, min(right + 1, left + width))
        )
        for (top, left), (bottom, right) in sheet.merged_cell_ranges
    ]
    if sum(len(merge.rows) * len(merge.columns) for merge in merges) > CELL_COUNT_LIMIT:
        return Grid(name, hidden=hidden, fault="too many of its cells are merged"), iter(())
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return Grid(name, merges=merges, hidden=hidden), _lines(values, found)


def _lines(values: list[list[Any]], found: SheetSurvey) -> Lines:
    for number in sorted(found.rows):
        row = values[number - 1] if number <= len(values) else []
        formats = found.rows[number]
        line = [""] * (max(formats) + 1)
        for at, number_format in formats.items():
            if (number, at) in found.without_result:
                line[at] = NO_RESULT
            elif at < len(row):
                line[at] = _text(row[at], number_format)
        yield number, line


def _text(value: Any, number_format: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        if not abs(value) < 10**15:  # A spreadsheet keeps 15 digits.
            return f"{value:.2E}"
        before, factor, digits, after = _reading(number_format)
        number = f"{Decimal(f'{value * factor:.15g}'):f}".zfill(digits)
        return (before if value >= 0 else "") + number + after
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(getattr(value, "value", value))  # An error's value is its text, such as #REF!.


@lru_cache(256)
def _reading(number_format: str) -> tuple[str, int, int, str]:
    """What a format puts before a number, its factor, its fewest digits, and what it puts after.

    `0%` shows 0.8 as 80%, and `0"%"` shows 80 so. `0"k"` shows 12 as 12k, but `0,"k"` only
    shortens 12000. A number is never rounded as its format would round it.
    """
    tokens = _FORMAT_TOKEN.findall(number_format[:255])
    tokens = tokens[: tokens.index(";")] if ";" in tokens else tokens
    places = [at for at, token in enumerate(tokens) if token in ("0", "#", "?", "General")]
    if not places or tokens[places[-1] + 1 : places[-1] + 2] == [","]:
        return "", 1, 0, ""

    def shown(part: list[str]) -> str:
        text = "".join(token.strip('"\\') for token in part if token[0] not in "[_*").strip()
        return text if text.lower() in _MEANINGFUL else ""

    before, after = shown(tokens[: places[0]]), shown(tokens[places[-1] + 1 :])
    if "%" in tokens:
        return before.strip("%"), 100, 0, "%"
    return before, 1, len(tokens) if set(tokens) == {"0"} else 0, after
