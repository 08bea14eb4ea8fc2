"""The forms that between them hold everything on a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.answers import TextField
from bot.durations import DAY, MINUTE, now, read_duration, spell
from rules.ki.characters.changes import TIMERS
from rules.ki.characters.roster import split_columns
from rules.ki.characters.sheet_cells import COLUMNS, RECORD, SheetReader, to_cells
from rules.ki.characters.sheets import BIO_LIMIT, Sheet
from rules.ki.content import STATS
from rules.tables.cells import is_nothing, quoted
from rules.tables.columns import BadCells, Cells, Columns, cells_of
from rules.tables.pasted import read_pasted
from rules.values import LINK_LIMIT, NAME_LIMIT, Refused

_BOX_LIMIT = 4000
_TIMERS = Columns(**TIMERS)
_LINES = {
    "standing": ("status", "is_master", "snake_way_used", "wished_back_by"),
    "record": RECORD,
}


@dataclass(frozen=True)
class Form:
    title: str
    about: str
    fields: tuple[TextField, ...]


def _box(key: str, hint: str = "", limit: int = 40) -> TextField:
    label = COLUMNS.titles.get(key, key.capitalize())
    return TextField(key, label, hint, limit=limit, required=False, long=limit > LINK_LIMIT)


FORMS = {
    "stats": Form("Stats", "Power, speed, endurance, intelligence", tuple(map(_box, STATS))),
    "gains": Form("Exp, money and wounds", "", tuple(map(_box, ("exp", "money", "wounds")))),
    "belongings": Form(
        "Moves and items",
        "And dragonballs",
        (
            _box("moves", "With commas between them", _BOX_LIMIT),
            _box("items", "Such as Senzu Bean x2, Dragon Radar", _BOX_LIMIT),
            _box("dragonballs", "Such as Earth x3", 1000),
        ),
    ),
    "story": Form(
        "Name and story",
        "Bio, portrait, and details such as race",
        (
            _box("name", limit=NAME_LIMIT),
            _box("bio", limit=BIO_LIMIT),
            _box("portrait", "A link. Empty this box to remove the portrait", LINK_LIMIT),
            _box("details", "One on each line, such as Race: Saiyan", _BOX_LIMIT),
        ),
    ),
    "status": Form(
        "Status and record",
        "Alive or dead, master, wins, rests and waits",
        (
            _box("standing", limit=1000),
            _box("record", limit=1000),
            _box("timers", "The time left, such as 3h, or none", 1000),
        ),
    ),
}


def boxes(sheet: Sheet, form: Form) -> dict[str, str]:
    """What each of a form's boxes opens with."""
    cells = to_cells(sheet)
    for box, fields in _LINES.items():
        cells[box] = "\n".join(f"{COLUMNS.titles[field]}: {cells[field]}" for field in fields)
    cells["timers"] = "\n".join(
        f"{title}: {_time_left(getattr(sheet, field))}" for field, title in _TIMERS.titles.items()
    )
    cells["details"] = "\n".join(f"{key}: {text}" for key, text in sheet.details.items())
    if sheet.uploaded_portrait:
        cells["portrait"] = "(uploaded)"
    return {field.id: cells[field.id][: field.limit] for field in form.fields}


def _time_left(until: float | None) -> str:
    return spell(-((now() - until) // MINUTE) * MINUTE) if until and until > now() else "none"


def edited(
    sheet: Sheet, reader: SheetReader, shown: Mapping[str, str], typed: Mapping[str, str]
) -> Sheet:
    """Only what was edited is set, so that what the character has gained meanwhile stays."""
    cells: Cells = {}
    details: Cells = {}
    timers: Cells = {}
    for box, before in shown.items():
        if (text := typed.get(box, "").strip()) == before.strip():
            continue
        if len(before) == _BOX_LIMIT:
            raise Refused(f"The {box} are too long for a form. Change them with /mod ki import.")
        if box == "details":
            was, given = _details(before), _details(text)
            details = dict.fromkeys(was.keys() - given.keys(), "") | _news(was, given)
        elif box == "timers":
            timers = _news(_lines(before, _TIMERS), _lines(text, _TIMERS))
        elif box in _LINES:
            cells |= _news(_lines(before, COLUMNS), _lines(text, COLUMNS))
        else:
            cells[box] = text
    sheet = reader.read(sheet, cells, details)
    if "portrait" in cells:
        sheet = sheet.but(uploaded_portrait=False)
    return _with_timers(sheet, timers)


def _news(before: Cells, after: Cells) -> Cells:
    return {key: text for key, text in after.items() if text != before.get(key)}


def _lines(text: str, columns: Columns) -> Cells:
    table = read_pasted(text, columns)
    if unknown := [key for key in table.header if not columns.field(key)]:
        raise BadCells([f"{quoted(key)} is not one of this form's lines" for key in unknown])
    return cells_of(table.rows[0], columns.match(table.header))


def _details(text: str) -> Cells:
    table = read_pasted(text, Columns())
    if text and not table.header:
        raise Refused("Details: write each with a colon, such as Race: Saiyan.")
    return cells_of(table.rows[0], dict(enumerate(table.header)))


def _with_timers(sheet: Sheet, timers: Cells) -> Sheet:
    ends: dict[str, Any] = {}
    for field, text in timers.items():
        is_over = is_nothing(text) or text == "0"
        try:
            ends[field] = 0 if is_over else now() + read_duration(text, MINUTE, 365 * DAY)
        except Refused as refusal:
            raise Refused(f"{_TIMERS.titles[field]}: {refusal}") from None
    if not sheet.dead and (ends.get("in_hell_until") or ends.get("on_leave_until")):
        raise Refused("Only the dead can be in Hell or on leave.")
    if "resting_until" in ends:
        end = ends["resting_until"] or None
        ends |= {"resting_until": end, "rest_is_forced": bool(end), "rest_begins_at": 0}
    return sheet.but(**ends)


def pasted(text: str, reader: SheetReader) -> Sheet:
    """A new character from a forum post."""
    table = read_pasted(text, COLUMNS, prose="bio")
    fields, details = split_columns(table.header)
    cells = cells_of(table.rows[0], fields)
    if not cells.get("name"):
        raise Refused("I found no name. Put it on a line of its own, such as “Name: Goku”.")
    noted = cells_of(table.rows[0], details)
    return reader.read(reader.start_for(noted), cells, noted)
