"""Writing tables as CSV, XLSX or YAML, so that no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

import yaml

from data.files.formulas import guarded

Format = Literal["csv", "xlsx", "yaml"]
Rows = Iterable[Sequence[str | None]]
"""The first is the header. In YAML, a cell that is None gets no key."""

_NUMBER = re.compile(r"0|[1-9][0-9]{0,12}")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def write_table(name: str, rows: Rows, file_format: Format) -> bytes:
    return write_tables([(name, rows)], file_format)


def write_tables(tables: Sequence[tuple[str, Rows]], file_format: Format) -> bytes:
    """Each table has a name. A CSV file holds only one."""
    if file_format == "yaml":
        return "".join(_yaml(name, rows) for name, rows in tables).encode()
    if file_format == "xlsx":
        return _xlsx(tables)
    ((_, rows),) = tables
    text = io.StringIO()
    csv.writer(text).writerows([guarded(cell or "") for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _typed(cell: str) -> int | str:
    return int(cell) if _NUMBER.fullmatch(cell) else cell


def _xlsx(tables: Sequence[tuple[str, Rows]]) -> bytes:
    import openpyxl

    def stored(cell: str) -> int | str:
        return _typed(_LIKE_AN_ESCAPE.sub("_x005F_", guarded(_NOT_IN_XML.sub("", cell))))

    book = openpyxl.Workbook(write_only=True)
    for name, rows in tables:
        sheet = book.create_sheet(name.capitalize())
        sheet.freeze_panes = "B2"
        for row in rows:
            sheet.append([stored(cell) if cell else None for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _yaml(name: str, rows: Rows) -> str:
    """An entry at a time, since one call for them all would hold up every other thread."""
    header, *body = rows
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    entries = (
        {key: _typed(cell) for key, cell in zip(header, row, strict=True) if cell is not None}
        for row in body
    )
    texts = (yaml.dump([e], Dumper=dumper, sort_keys=False, allow_unicode=True) for e in entries)
    return f"{name}:\n{''.join(texts)}"
