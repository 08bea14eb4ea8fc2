"""What python-calamine does not tell of an XLSX sheet: its size, number formats and formulas.

The size must be known first. Calamine fills the whole rectangle that a sheet's cells span, and the
process ends if that does not fit in memory.
"""

import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from defusedxml import ElementTree

from rules.tables.grids import CELL_COUNT_LIMIT

_UNPACKED_LIMIT = 256 * 1024 * 1024
"""Rows that are formatted but empty take much room, and cost little to skip."""
_TEXT_LIMIT = 40 * 1024 * 1024
_INDEX_LIMIT = 4 * 1024 * 1024
_ELEMENT_LIMIT = 4 * CELL_COUNT_LIMIT
_CHUNK = 64 * 1024
_CONTENT = re.compile(rb"[<:](?:v|f|is|mergeCell)[\s>/]")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
_PERCENT_FORMATS = {"9": "0%", "10": "0.00%"}
"""Of the formats that a workbook uses by number alone, these change what a value means."""
_UNPACKED = "too large once unpacked. Split it, or use CSV"
_SPREAD = (
    f"its cells span more than the limit of {CELL_COUNT_LIMIT:,}. Copy the table to a new file"
)


class TooLarge(Exception):
    """Its text ends a sentence about the file or the sheet."""


@dataclass
class SheetSurvey:
    rows: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """The number format of each cell that holds anything, by row from 1 and column from 0."""
    without_result: set[tuple[int, int]] = field(default_factory=set)
    """The formulas that no spreadsheet has worked out."""


class Survey:
    """Names are matched without their namespaces, which differ in Strict Open XML."""

    def __init__(self, archive: ZipFile, row_limit: int) -> None:
        self._archive, self.row_limit = archive, row_limit
        self._parts = {part.filename.lower(): part for part in archive.infolist()}
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_LIMIT:
            raise TooLarge(_UNPACKED)
        shared = self._read("xl/sharedstrings.xml", _TEXT_LIMIT)
        self.text_sizes = [len(text) for text in _SHARED_TEXT.split(shared, CELL_COUNT_LIMIT)[1:]]
        self.text_left, self.elements_left = _TEXT_LIMIT, _ELEMENT_LIMIT
        self.cells_left = 2 * CELL_COUNT_LIMIT
        codes = _PERCENT_FORMATS | {
            each["numFmtId"]: each["formatCode"]
            for each in self._find("xl/styles.xml", "{*}numFmts/{*}numFmt")
        }
        styles = self._find("xl/styles.xml", "{*}cellXfs/{*}xf")
        self.formats = {str(n): codes.get(s.get("numFmtId", ""), "") for n, s in enumerate(styles)}
        # Programs that can't calculate save 0 for each formula, and ask Excel to calculate.
        self.uncalculated = any(
            each.get("fullCalcOnLoad") in ("1", "true")
            for each in self._find("xl/workbook.xml", "{*}calcPr")
        )
        links = {e["Id"]: e["Target"] for e in self._find("xl/_rels/workbook.xml.rels", "*")}
        self._paths = {
            each["name"]: posixpath.join("/xl", links.get(each.get("id", ""), ""))[1:].lower()
            for each in self._find("xl/workbook.xml", "{*}sheets/{*}sheet")
        }

    def _read(self, path: str, limit: int) -> bytes:
        if path not in self._parts:
            return b""
        if self._parts[path].file_size > limit:
            raise TooLarge(_UNPACKED)
        return self._archive.read(self._parts[path])

    def _find(self, path: str, pattern: str) -> list[dict[str, str]]:
        """The attributes of the elements that match."""
        root = ElementTree.fromstring(self._read(path, _INDEX_LIMIT) or b"<none/>")
        return [
            {name.rpartition("}")[2]: value for name, value in element.items()}
            for element in root.iterfind(pattern)
        ]

    def sheet(self, name: str) -> SheetSurvey:
        scan = _Scan(self)
        with self._archive.open(self._parts[self._paths[name]]) as file:
            before, chunk = b"", file.read(_CHUNK)
            while chunk:
                after = file.read(_CHUNK)
                scan.feed(chunk, skip=not _CONTENT.search(before[-4096:] + chunk + after[:4096]))
                before, chunk = chunk, after
        self.cells_left -= scan.span
        return scan.found


class _Scan:
    """One pass over a sheet's XML, which keeps nothing of its empty cells."""

    def __init__(self, survey: Survey) -> None:
        self.found, self.span = SheetSurvey(), 0
        self._survey = survey
        self._parser = expat.ParserCreate()
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._row = self._column = self._height = self._width = 0
        self._cell: dict[str, str] = {}
        self._inside: dict[str, str] = {}
        """The elements in the present cell, with their text."""
        self._element = ""
        self._skipped = False

    def feed(self, chunk: bytes, *, skip: bool) -> None:
        """A chunk that is skipped is parsed with no call into Python, which is far quicker."""
        self._skipped |= skip
        self._parser.StartElementHandler = None if skip else self._start
        self._parser.EndElementHandler = None if skip else self._end
        self._parser.CharacterDataHandler = None if skip else self._characters
        self._parser.Parse(chunk)

    def _refuse_doctype(self, *_: object) -> None:
        raise ValueError("A sheet has no DOCTYPE, and its entities could expand without end.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._element = tag = tag.rpartition(":")[2]
        self._survey.elements_left -= 1
        if self._survey.elements_left < 0:
            raise TooLarge(_UNPACKED)
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif tag == "c":
            self._cell, self._inside = attributes, {}
            self._column += 1
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                self._row, self._column = int(place[len(letters) :]), _column_of(letters)
        else:
            self._inside[tag] = ""

    def _characters(self, text: str) -> None:
        self._survey.text_left -= len(text)
        if self._element == "v":
            self._inside["v"] = (self._inside["v"] + text)[:20]

    def _end(self, tag: str) -> None:
        self._element = ""
        if tag.rpartition(":")[2] != "c" or not self._inside:
            return
        survey, kind, value = self._survey, self._cell.get("t"), self._inside.get("v", "").strip()
        self._height, self._width = max(self._height, self._row), max(self._width, self._column + 1)
        self.span = self._height * self._width
        is_lost = self._skipped and "r" not in self._cell
        if is_lost or self.span > min(CELL_COUNT_LIMIT, survey.cells_left):
            raise TooLarge(_SPREAD)
        if "f" in self._inside:
            is_blank = kind == "str" and "v" in self._inside
            if (not value and not is_blank) or (survey.uncalculated and value == "0"):
                self.found.without_result.add((self._row, self._column))
            elif not value:
                return
        if kind == "s" and value:
            survey.text_left -= survey.text_sizes[int(value)]
        if survey.text_left < 0:
            raise TooLarge(_UNPACKED)
        self.found.rows[self._row][self._column] = survey.formats.get(self._cell.get("s", "0"), "")
        if len(self.found.rows) > 2 * survey.row_limit:
            raise TooLarge("far more than the limit of rows. Split it")


def _column_of(letters: str) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
