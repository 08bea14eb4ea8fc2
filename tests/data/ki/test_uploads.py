"""Spreadsheets are read as they were meant, or refused with the true cause."""

import csv
import io
import pickle
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.contents import load_content
from data.files.formulas import guarded, unguarded
from data.files.write_tables import write_table, write_tables
from data.ki.uploads import read_lists, rejected_file
from rules.ki.characters import roster
from rules.ki.characters.sheet_cells import SheetReader
from rules.ki.game import Ki
from rules.values import Refused

CONTENT = load_content(Ki)
READER = SheetReader(CONTENT, ())


def read(raw, name="a.csv"):
    """What the file holds, and the sheets that it would make on an empty server."""
    raw = raw.encode() if isinstance(raw, str) else raw
    found = pickle.loads(pickle.dumps(read_lists(raw, name, {}, CONTENT.moves, CONTENT.items, 500)))
    reader = SheetReader(CONTENT, ["Kaioken", "Oozaru x10"])
    plan = roster.plan(found.entries, [], {}, reader, 25, found.findings)
    return found, [outcome.sheet for outcome in plan.outcomes]


def problems(raw):
    found, sheets = read(raw)
    assert not sheets
    return " ".join(found.findings.problems)


def workbook(*rows, merges=(), **formats):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def rewritten(raw, *replacements):
    """A workbook as another program would have saved it."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for pattern, text in replacements:
        assert any(re.search(pattern, part) for part in parts.values())
        parts = {name: re.sub(pattern, text, part) for name, part in parts.items()}
    return zipped(parts)


PLAIN = workbook(["Name", "PL"], ["Pan", 12000])
STRICT = "http://purl.oclc.org/ooxml/"
EMPTY_ROWS = "".join(f'<row r="{n}"><c r="A{n}" s="0"/></row>' for n in range(3, 50_000))
SAME = {
    "utf-16": "Name\tPL\r\nPan\t12000".encode("utf-16"),
    "strict": rewritten(
        PLAIN,
        ("http://schemas.openxmlformats.org/spreadsheetml/2006/", f"{STRICT}spreadsheetml/"),
        ("http://schemas.openxmlformats.org/officeDocument/2006/", f"{STRICT}officeDocument/"),
    ),
    "formatted empty rows": rewritten(PLAIN, ("</sheetData>", f"{EMPTY_ROWS}</sheetData>")),
    "a saved result": rewritten(PLAIN, ("<v>12000", "<f>6000*2</f><v>12000")),
    "shown in thousands": workbook(["Name", "PL"], ["Pan", 12000], B2='0,"k"'),
    "typed in thousands": workbook(["Name", "PL"], ["Pan", 12], B2='0.0"k"'),
    "headed in millions": "Name,PL (millions)\nPan,0.012",
    "a note beside it": workbook(["Name", "PL"], ["Pan", 12000, None, "Check this"]),
    "a blank header": "Name,PL,,\nPan,12000,,Check this",
    "sideways": "Name,Pan\nPower level,12000\nSpeed,500",
    "sideways under a title": workbook(["Us"], ["Name", "Pan"], ["PL", 12000], merges=["A1:B1"]),
    "two tiers": "Name,Stats,\n,Power,Speed\nPan,12000,500",
    "two merged tiers": workbook(
        ["Name", "Stats"], [None, "PL", "Speed"], ["Pan", 12000, 500], merges=["A1:A2", "B1:C1"]
    ),
    "facts above": "Name:,Our board\nOwner:,Bob\n\nName,PL,Speed\nPan,12000,500",
    "markdown": "| Name | PL |\n|---|--:|\n| Pan | 12,000 |",
}


@pytest.mark.parametrize("raw", SAME.values(), ids=SAME)
def test_a_table_reads_the_same_however_it_is_laid_out(raw):
    found, sheets = read(raw)
    assert [(s.name, s.power, s.details) for s in sheets] == [("Pan", 12000, {})]
    assert not found.findings.problems


def test_a_row_of_words_that_could_be_headers_is_still_a_character():
    _, sheets = read("Name,Class,Rank,Status\nTarro,Monk,Chief,Dead\nRadda,Fighter,Member,Alive")
    assert [(s.name, s.details["Class"]) for s in sheets] == [
        ("Tarro", "Monk"),
        ("Radda", "Fighter"),
    ]


def test_a_name_that_could_be_a_header_does_not_turn_the_sheet_sideways():
    assert [s.name for s in read("Name,Class\nPan,Monk\nFighter,Monk")[1]] == ["Pan", "Fighter"]


def test_a_merged_cell_speaks_for_all_that_it_covers():
    _, sheets = read(
        workbook(
            ["Name", "Owner", "Status", "PL", "Speed", "Moves"],
            ["Pan", "Bob", "Dead", 7, None, "Jump", "Focus"],
            ["Uub", None, None, 8, 9, "Jump"],
            [None, None, None, None, None, "Masenko"],
            merges=["B2:B4", "C2:C4", "D2:E2", "F1:G1", "A3:A4"],
        )
    )
    assert [(s.name, s.listed_owner, s.dead, s.speed, s.moves) for s in sheets] == [
        ("Pan", "Bob", True, 7, ("Jump", "Focus")),
        ("Uub", "Bob", True, 9, ("Jump", "Masenko")),
    ]


@pytest.mark.parametrize(
    ("value", "number_format"), [(0.8, "0%"), (0.8, "0.0%;[Red]-0.0%"), (80, '0"%"'), (80, r"0\%")]
)
def test_a_percent_is_the_one_that_the_cell_shows(value, number_format):
    found, _ = read(workbook(["Move", "Type", "Damage"], ["Nova", "ki", value], C2=number_format))
    assert found.change["moves"][0]["damage"] == 80


UNSAVED = workbook(["Name", "Exp"], ["Pan", "=1+1"])
UNCLEAR = {
    "looks like a gain": "Name,PL\nPan,+160000",
    "is a percent": "Name,PL\nPan,+5%",
    "“500%” is a percent": workbook(["Name", "PL"], ["Pan", 5], B2="0%"),
    "more than one number": 'Name,PL\nPan,"5\n600"',
    "“#REF!” is a spreadsheet's error": workbook(["Name", "PL"], ["#REF!", 5]),
    "Race: “#N/A” is": "Name,Race\nPan,#N/A",
    "has no saved result": UNSAVED,
    "no saved result": rewritten(UNSAVED, (r"<v ?/>|<v></v>", "<v>0</v>")),
    "no move called “Kaioken x20”": "Name,Moves\nPan,Kaioken x20",
    "no move called “Kaioken (x20)”": "Name,Moves\nPan,Kaioken (x20)",
    "no move called “Kaioken 2”": "Name,Moves\nPan,Kaioken 2",
    "has more cells than": "Name,PL,Speed,Race\nPan,12,000,5,",
    "has only one": f"Name,Owner\nPan,<@{10**17}> <@{10**17 + 1}>",
}


@pytest.mark.parametrize(("said", "raw"), UNCLEAR.items(), ids=UNCLEAR)
def test_an_unclear_cell_keeps_its_row_out(said, raw):
    assert said in problems(raw)


def test_a_remark_is_dropped_only_with_a_note():
    row = 'Pan,"Kaioken (mastered), Oozaru ×10",Senzu Bean - 3'
    found, (pan,) = read(f"Name,Moves,Items\n{row}")
    assert (pan.moves, pan.items) == (("Kaioken", "Oozaru x10"), ("Senzu Bean",) * 3)
    assert "“Kaioken (mastered)” is read as Kaioken." in found.findings.notes


def test_a_line_break_stored_by_excel_is_a_line_break():
    _, (pan,) = read(workbook(["Name", "Bio"], ["Pan", "One_x000D_\nTwo"]))
    assert pan.bio == "One\nTwo"


def test_a_second_table_on_a_sheet_is_not_read_under_the_first_header():
    found, sheets = read("Name,PL\nPan,5\nName,PL\nUub,6\n\nMove,Damage\nNova,40")
    assert [s.name for s in sheets] == ["Pan", "Uub"] and [*found.findings.rejected] == [
        "Row 6",
        "Row 7",
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Owner,Type,Damage\nNova,Bob,ki,40", "moves"),
        ("Name,Owner,Damage\nNova,Bob,40", "moves"),
        ("Name,Owner,Type,Description\nNova,Bob,Beam,White", "moves"),
        ("Technique,Character,Cost\nNova,Pan,5", "moves"),
        ("Name,Owner,Type,Notes\nPan,Bob,Saiyan,Shy", "characters"),
        ("Name,Type,PL,Speed\nPan,Support,5,5", "characters"),
        ("Name,Owner,Price\nOld Sword,Bob,5", "items"),
    ],
)
def test_a_list_is_known_by_its_columns_and_what_they_hold(text, kind):
    assert read(text)[0].layouts[0].kind == kind


OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
REFUSED = {
    "has a password": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "XLS": OLD_OFFICE + "Workbook".encode("utf-16-le"),
    "ODS": zipped({"content.xml": ""}),
    "web page": "<html><table></table></html>",
    "span more than the limit": rewritten(PLAIN, ('r="B2"', 'r="XFD1048576"')),
}


@pytest.mark.parametrize(("said", "raw"), REFUSED.items(), ids=REFUSED)
def test_a_file_is_refused_with_the_true_cause(said, raw):
    with pytest.raises(Refused, match=said):
        read(raw, "a.xlsx")


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "yaml"])
def test_an_export_of_characters_whose_details_all_differ_imports_back(file_format):
    sheets = [
        READER.newcomer.but(name=f"N{n}", details={f"K{n} {k}": f"a: {k}\nb" for k in range(3)})
        for n in range(120)
    ]
    sheets[0] = sheets[0].but(details={"Import problem": "none", "Detail 1 name": "_x0041_"})
    rows = roster.as_rows([roster.Stored(n, 0, sheet) for n, sheet in enumerate(sheets)])
    _, back = read(write_table("characters", rows, file_format), f"a.{file_format}")
    assert [s.details for s in back] == [s.details for s in sheets]


def test_rejected_rows_of_several_sheets_come_back_as_a_workbook():
    moves = [
        ["Name", "Type", "Dmg", "Owner"],
        ["Nova", "ki", "lots", "Bob"],
        ["Zap", "ki", "5", ""],
    ]
    cast = [["Name", "PL (k)", "Speed"], ["Pan", "12", "lots"], ["Uub", "1", "1"]]
    name, raw = rejected_file(read(write_tables([("a", moves), ("b", cast)], "xlsx"))[0])
    found, (pan,) = read(rewritten(raw, (">lots<", ">40<")), name)
    assert (pan.name, pan.power, pan.speed, pan.details) == ("Pan", 12000, 40, {})
    assert [(move["name"], move["damage"]) for move in found.change["moves"]] == [("Nova", 40)]


def test_neither_of_two_rows_with_one_name_comes_in():
    found, _ = read("Move,Type,Damage\nNova,ki,5\nnova,ki,6")
    assert found.change == {"moves": []} and len(found.findings.rejected) == 2


def test_a_hidden_sheet_is_left_out_with_a_note():
    raw = write_tables([(name, [["Name", "PL"], [name, "5"]]) for name in ("Old", "New")], "xlsx")
    found, sheets = read(
        rewritten(raw, ('sheetId="1" state="visible"', 'sheetId="1" state="hidden"'))
    )
    assert [s.name for s in sheets] == ["New"]
    assert "“Old” is hidden, and is left out." in found.findings.notes


def test_a_rejected_entry_comes_back_without_keys_that_it_never_had():
    found, _ = read("- {name: Pan, moves: [Jump]}\n- {name: Uub, power: lots}", "a.yaml")
    name, raw = rejected_file(found)
    again, _ = read(raw.replace(b"lots", b"5"), name)
    assert [(e.cells, e.details) for e in again.entries] == [({"name": "Uub", "power": "5"}, {})]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.text(",;|\t\r\n \"'=+-@a(", max_size=8), min_size=1, max_size=3))
def test_no_exported_cell_is_a_formula_whichever_separator_is_assumed(row):
    assert [unguarded(guarded(cell)) for cell in row] == row
    text = write_table("t", [row], "csv").decode("utf-8-sig")
    for separator in ",;|\t":
        for line in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not [cell for cell in line if cell.lstrip(" ").startswith(tuple("=+-@"))]
    assert not re.search(r' "*(=[a(]|[+@-]a\()', text)
