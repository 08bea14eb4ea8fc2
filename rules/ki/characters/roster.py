"""What a table of characters would do to a server's roster, and a roster as such a table."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.house_rules.differences import key_of
from rules.ki.characters.sheet_cells import COLUMNS, SheetReader, to_cells
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS
from rules.tables.cells import is_nothing, is_scientific, quoted
from rules.tables.columns import BadCells, Cells, Findings, TextTable, cells_of, entry_rows
from rules.values import Refused, one_line
from rules.words import clip, listed, nearest

NOBODY = 0
_ID = re.compile(r"(?<!\d)\d{15,19}(?!\d)")


@dataclass(frozen=True, slots=True)
class Entry:
    """A row, before it is known who it is about."""

    where: str
    name: str
    owner: str | None
    """An id in digits or a name, "" for nobody, and None if there is no such column."""
    cells: Cells
    details: dict[str, str]


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    owner_id: int
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Outcome:
    entry: Entry
    before: Stored | None
    owner_id: int
    sheet: Sheet


@dataclass
class Plan:
    outcomes: list[Outcome] = field(default_factory=list)
    """Of the rows that change something."""
    unchanged: int = 0


def split_columns(header: Sequence[str]) -> tuple[dict[int, str], dict[int, str]]:
    """By place: the fields, and the headers of the columns that are kept as details."""
    # A roster often has both a player's name and their id. One is the owner, and the rest stay.
    owners = [at for at, text in enumerate(header) if COLUMNS.field(text) == "owner"]
    owners.sort(
        key=lambda at: (key_of(header[at]) != "owner", not key_of(header[at]).endswith("id"))
    )
    fields = COLUMNS.match(["" if at in owners[1:] else text for at, text in enumerate(header)])
    details = {at: one_line(text) for at, text in enumerate(header) if text and at not in fields}
    for key, times in Counter(map(key_of, details.values())).items():
        if times > 1:
            raise Refused(f"{quoted(key)} is there twice. Rename or delete one of them.")
    return fields, details


def read_entries(table: TextTable, findings: Findings) -> list[Entry]:
    fields, details = split_columns(table.header)
    entries, unheaded = [], False
    for where, row in entry_rows(table, fields, findings):
        cells = cells_of(row, fields)
        owner = cells.pop("owner", None)
        if owner and is_scientific(owner):
            findings.problems.append(
                f"{where}: Owner: {quoted(owner)} is an id that the spreadsheet has rounded. "
                "Format the column as text and paste the ids again, or use names."
            )
        unheaded |= any(text and not table.header[at] for at, text in row.cells.items() if text)
        name = one_line(cells["name"]).casefold()
        entries.append(Entry(where, name, owner and _owner(owner), cells, cells_of(row, details)))
    findings.notes += _column_notes(fields, details, unheaded)
    return entries


def is_id(owner: str) -> bool:
    return _ID.fullmatch(owner) is not None


def _owner(text: str) -> str:
    if found := _ID.search(text):
        return found[0]
    nobody = is_nothing(text) or text.lower() in ("npc", "unclaimed", "nobody")
    return "" if nobody else re.sub(r"^@|#\d{1,4}$", "", one_line(text))[:80]


def _column_notes(
    fields: Mapping[int, str], details: Mapping[int, str], unheaded: bool
) -> Iterator[str]:
    absent = [title for name, title in COLUMNS.titles.items() if name not in fields.values()]
    if details:
        yield f"Kept on the sheets as written: {listed([clip(h, 40) for h in details.values()])}."
    for header in details.values():
        for meant in nearest(header, absent, 1):
            if key_of(header)[:3] == key_of(meant)[:3] or key_of(header) in key_of(meant):
                yield f"If {quoted(header)} means {meant}, rename the column."
    if stats := [COLUMNS.titles[stat] for stat in STATS if stat not in fields.values()]:
        yield f"There is no column for {listed(stats, 'or')}, so newcomers get starting values."
    if unheaded:
        yield "A column with no header is left out."


def plan(
    entries: Sequence[Entry],
    roster: Sequence[Stored],
    members: Mapping[str, int],
    reader: SheetReader,
    per_member: int,
    findings: Findings,
) -> Plan:
    """`members` has the ids of the owners who were found on the server."""
    matched, planned = _match(entries, roster, members), Plan()
    owned = Counter(stored.owner_id for stored in roster)
    taken = {stored.sheet.name.casefold() for stored in roster}
    seen: dict[tuple[str, object], str] = {}
    for number, entry in enumerate(entries):
        before, found = matched.get(number), members.get(entry.owner or "", NOBODY)
        first = seen.setdefault((entry.name, found or (entry.owner or "").casefold()), entry.where)
        if before is None and first != entry.where:
            findings.problems.append(f"{entry.where}: has the same name and owner as {first}.")
        elif before is None and entry.name in taken and entry.owner is None:
            findings.problems.append(
                f"{entry.where}: several characters have that name. Add an Owner column."
            )
        elif before is None and entry.name in taken:
            findings.notes.append(f"{entry.where} is added beside another of that name.")
        try:
            sheet = reader.read(
                before.sheet if before else reader.newcomer, entry.cells, entry.details
            )
        except BadCells as bad:
            findings.problems += [f"{entry.where}: {problem}" for problem in bad.problems]
            continue
        owner_id = before.owner_id if before else NOBODY
        if found and not owner_id and owned[found] < per_member:
            owner_id = found
            owned[found] += 1
        if before is None:
            sheet = sheet.but(listed_owner=entry.owner or "")
            findings.notes += _newcomer_notes(entry, found, owner_id)
        if before and (before.owner_id, before.sheet) == (owner_id, sheet):
            planned.unchanged += 1
        else:
            planned.outcomes.append(Outcome(entry, before, owner_id, sheet))
    return planned


def _newcomer_notes(entry: Entry, found: int, owner_id: int) -> Iterator[str]:
    if blank := [COLUMNS.titles[s] for s in STATS if is_nothing(entry.cells.get(s, "0"))]:
        yield f"{entry.where} has no {listed(blank, 'or')}, and gets the starting value."
    if found and not owner_id:
        yield f"{entry.where} waits to be claimed: its owner has no room for another character."
    elif entry.owner and not found:
        why = f"I found nobody called {quoted(entry.owner)}, or more than one"
        if is_id(entry.owner):
            why = f"no member has the id {entry.owner}"
            why += ", which a spreadsheet may have rounded" * entry.owner.endswith("000")
        yield f"{entry.where} waits to be claimed: {why}."


def _match(
    entries: Sequence[Entry], roster: Sequence[Stored], members: Mapping[str, int]
) -> dict[int, Stored]:
    """Which character each row is about. It has the row's name, and the surest sign wins."""
    namesakes = Counter(stored.sheet.name.casefold() for stored in roster)
    signs: list[tuple[Callable[[Stored], Hashable], Callable[[Entry], Hashable]]] = [
        # Its owner, even one who has left the server.
        (lambda s: str(s.owner_id), lambda e: str(members.get(e.owner or "", e.owner))),
        # The owner that it was imported with, whoever has claimed it since.
        (_listed_owner, lambda e: (e.owner or "").casefold()),
        # It is unclaimed, and the row says whose it is.
        (lambda s: s.owner_id, lambda e: NOBODY if e.owner in members else None),
        # The table has no owners, and only one character has the name.
        (lambda s: namesakes[s.sheet.name.casefold()], lambda e: 1 if e.owner is None else None),
    ]
    matched: dict[int, Stored] = {}
    for of_stored, of_entry in signs:
        used = {stored.id for stored in matched.values()}
        waiting = defaultdict[Hashable, deque[Stored]](deque)
        for stored in roster:
            if stored.id not in used:
                waiting[stored.sheet.name.casefold(), of_stored(stored)].append(stored)
        for number, entry in enumerate(entries):
            if number not in matched and (fitting := waiting.get((entry.name, of_entry(entry)))):
                matched[number] = fitting.popleft()
    return matched


def _listed_owner(stored: Stored) -> str | None:
    written = stored.sheet.listed_owner
    return (written or "").casefold() if written is not None or not stored.owner_id else None


def as_rows(roster: Sequence[Stored]) -> Iterator[list[str]]:
    """A header, and a row for each character. Ids are mentions, which no spreadsheet rounds."""
    fields = [name for name in COLUMNS.titles if name not in ("alive", "dead")]
    details = {key_of(key): key for stored in roster for key in stored.sheet.details}
    yield [*(COLUMNS.titles[name] for name in fields), *details.values()]
    for stored in roster:
        owner = str(stored.owner_id or stored.sheet.listed_owner or "")
        cells = to_cells(stored.sheet) | {"owner": f"<@{owner}>" if is_id(owner) else owner}
        own = {key_of(key): text for key, text in stored.sheet.details.items()}
        yield [*(cells[name] for name in fields), *(own.get(key, "") for key in details)]
