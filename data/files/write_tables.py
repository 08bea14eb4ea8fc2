"""Writing a table as CSV, XLSX or YAML, so that no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Literal

import yaml

Format = Literal["csv", "xlsx", "yaml"]

# A spreadsheet that splits on semicolons or tabs would start a cell after one of those.
_FORMULA = re.compile(r"(^|[;\t])(?='*[=+\-@])")
_NUMBER = re.compile(r"0|[1-9][0-9]{0,12}")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_table(name: str, rows: Iterable[list[str]], file_format: Format) -> bytes:
    """The first row is the header."""
    if file_format == "yaml":
        return _yaml(name, rows)
    guarded = ([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    if file_format == "xlsx":
        return _xlsx(name, guarded)
    text = io.StringIO()
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _typed(cell: str) -> int | str:
    return int(cell) if _NUMBER.fullmatch(cell) else cell


def _xlsx(name: str, rows: Iterable[list[str]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(name.capitalize())
    sheet.freeze_panes = "B2"
    for row in rows:
        sheet.append([_typed(_NOT_IN_XML.sub("", cell)) if cell else None for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _yaml(name: str, rows: Iterable[list[str]]) -> bytes:
    """An entry at a time, since one call for them all would hold up every other thread."""
    header, *body = rows
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    entries = (dict(zip(header, map(_typed, row), strict=True)) for row in body)
    texts = (yaml.dump([e], Dumper=dumper, sort_keys=False, allow_unicode=True) for e in entries)
    return f"{name}:\n{''.join(texts)}".encode()
