"""What a table of characters would do to a server's roster, and a roster as such a table."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from rules.house_rules.differences import key_of
from rules.ki.characters.sheet_cells import COLUMNS, SheetReader, to_cells
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS
from rules.tables.cells import is_nothing, is_scientific, quoted
from rules.tables.columns import BadCells, Cells, Findings, TextTable, cells_of, entry_rows
from rules.tables.layouts import is_reserved
from rules.values import Refused, one_line
from rules.words import listed, nearest

NOBODY = 0
NOT_SEARCHED = -1
"""In place of an owner's id: Discord could not be asked about so many."""
_DETAIL_COLUMNS = 60
"""An export gives this many details a column each. The rest go in pairs of columns."""
_PAIRED = re.compile(r"Detail \d+ (name|text)")
_STAFF = r"(?:(?:staff|gm|dm|mod|admin)\W+)?"
_NPC = re.compile(rf"\W*{_STAFF}(hidden\W*)?n\.?p\.?c\W*(hidden)?\W*", re.IGNORECASE)
_ID = re.compile(r"(?<!\d)\d{15,19}(?!\d)")


@dataclass(frozen=True, slots=True)
class Entry:
    """A row, before it is known who it is about."""

    place: str
    where: str
    name: str
    owner: str | None
    """An id in digits or a name, "" for nobody, and None if there is no such column."""
    cells: Cells
    details: dict[str, str]
    npc: bool = False
    hidden: bool = False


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


def spare_owners(header: Mapping[int, str]) -> list[int]:
    """A roster often has both a player's name and their id. One is the owner, and not these."""
    owners = {at: key_of(text) for at, text in header.items() if COLUMNS.field(text) == "owner"}
    return sorted(owners, key=lambda at: (owners[at] != "owner", not owners[at].endswith("id")))[1:]


def split_columns(header: Sequence[str]) -> tuple[dict[int, str], dict[int, str]]:
    """By place: the fields, and the headers of the columns that are kept as details."""
    spare = spare_owners(dict(enumerate(header)))
    fields = COLUMNS.match(["" if at in spare else text for at, text in enumerate(header)])
    details = {at: one_line(text) for at, text in enumerate(header) if text and at not in fields}
    for key, times in Counter(map(key_of, details.values())).items():
        if times > 1:
            raise Refused(f"{quoted(key)} is there twice. Keep one of them.")
    return fields, details


def read_entries(table: TextTable, findings: Findings) -> list[Entry]:
    fields, details = split_columns(table.header)
    entries = []
    for where, row in entry_rows(table, fields, findings):
        cells = cells_of(row, fields)
        owner = cells.pop("owner", None)
        if owner and is_scientific(owner):
            problem = (
                f"Owner: {quoted(owner)} is an id that the spreadsheet has rounded. Format the "
                "column as text and paste the ids again, or use names"
            )
            findings.reject(row.place, where, problem)
        elif owner and len(set(_ID.findall(owner))) > 1:
            findings.reject(row.place, where, "Owner: a character has only one")
        name, kept = one_line(cells["name"]).casefold(), _unpaired(cells_of(row, details))
        npc = _NPC.fullmatch(owner or "")
        owner, hidden = "" if npc else owner and _owner(owner), bool(npc and any(npc.groups()))
        entries.append(Entry(row.place, where, name, owner, cells, kept, bool(npc), hidden))
    findings.notes += _column_notes(fields, details)
    return entries


def _unpaired(details: Cells) -> Cells:
    """With each `Detail 1 name` and `Detail 1 text` as the one detail that they stand for."""
    plain = {key: text for key, text in details.items() if not _PAIRED.fullmatch(key)}
    for key, name in details.items():
        if name and key not in plain and key.endswith("name"):
            plain[name] = details.get(f"{key.removesuffix('name')}text", "")
    return plain


def is_id(owner: str) -> bool:
    return _ID.fullmatch(owner) is not None


def _owner(text: str) -> str:
    if found := _ID.search(text):
        return found[0]
    nobody = is_nothing(text) or text.lower() in ("unclaimed", "nobody")
    return "" if nobody else re.sub(r"^@|#\d{1,4}$", "", one_line(text))[:80]


def _column_notes(fields: Mapping[int, str], details: Mapping[int, str]) -> Iterator[str]:
    absent = [title for name, title in COLUMNS.titles.items() if name not in fields.values()]
    for header in islice(details.values(), _DETAIL_COLUMNS):
        for meant in nearest(header, absent, 1):
            if key_of(header)[:3] == key_of(meant)[:3] or key_of(header) in key_of(meant):
                yield f"If {quoted(header)} means {meant}, change the column below."
    if stats := [COLUMNS.titles[stat] for stat in STATS if stat not in fields.values()]:
        yield f"There is no column for {listed(stats, 'or')}, so newcomers get starting values."


def plan(
    entries: Sequence[Entry],
    roster: Sequence[Stored],
    owners: Mapping[str, int],
    reader: SheetReader,
    per_member: int,
    findings: Findings,
) -> Plan:
    """`owners` has each owner's id on the server, or else `NOBODY` or `NOT_SEARCHED`."""
    members = {owner: member_id for owner, member_id in owners.items() if member_id > 0}
    unsearched = {owner for owner, member_id in owners.items() if member_id == NOT_SEARCHED}
    matched, planned = _match(entries, roster, members), Plan()
    owned = Counter(stored.owner_id for stored in roster)
    taken = {stored.sheet.name.casefold() for stored in roster}
    _reject_twins(entries, matched, members, findings)
    for number, entry in enumerate(entries):
        before, found = matched.get(number), members.get(entry.owner or "", NOBODY)
        reject = partial(findings.reject, entry.place, entry.where)
        if before is None and entry.name in taken and entry.owner is None:
            reject("several characters have that name. Add an Owner column")
        elif entry.owner in unsearched:
            reject("Owner: not looked up yet, since Discord limits searches. Import this row again")
        try:
            if before:
                sheet = reader.read(before.sheet, _filled(entry.cells), _filled(entry.details))
            else:
                sheet = reader.read(reader.start_for(entry.details), entry.cells, entry.details)
        except BadCells as bad:
            reject(*bad.problems)
        if entry.place in findings.rejected:
            continue
        if before is None and entry.name in taken:
            findings.notes.append(f"{entry.where} is added beside another of that name.")
        owner_id = before.owner_id if before else NOBODY
        if found and not owner_id and owned[found] < per_member:
            owner_id = found
            owned[found] += 1
        if before is None:
            sheet = sheet.but(listed_owner=entry.owner or "")
            findings.notes += _newcomer_notes(entry, found, owner_id)
        else:
            findings.notes += _kept_notes(entry, sheet)
        if entry.npc and not owner_id:  # A plain "NPC" must not show stats that were hidden since.
            sheet = sheet.but(npc=True, hidden=sheet.hidden or entry.hidden)
        if before and (before.owner_id, before.sheet) == (owner_id, sheet):
            planned.unchanged += 1
        else:
            planned.outcomes.append(Outcome(entry, before, owner_id, sheet))
    findings.notes += reader.notes()
    return planned


def _filled(cells: Cells) -> Cells:
    """A blank says nothing about a sheet that is there already, which may have moved on since."""
    return {key: text for key, text in cells.items() if text}


def _kept_notes(entry: Entry, sheet: Sheet) -> Iterator[str]:
    blank = (key for key, text in entry.cells.items() if not text and key in COLUMNS.lists)
    if kept := [COLUMNS.titles[key] for key in blank if getattr(sheet, key)]:
        yield f"{entry.where} keeps their {listed(kept)}. To empty a list, write “none”."


def _reject_twins(
    entries: Sequence[Entry],
    matched: Mapping[int, Stored],
    members: Mapping[str, int],
    findings: Findings,
) -> None:
    """Both of two rows about one character stay out, since either may be the right one."""
    seen: dict[tuple[str, object], Entry] = {}
    for number, entry in enumerate(entries):
        owner = members.get(entry.owner or "") or (entry.owner or "").casefold()
        first = seen.setdefault((entry.name, owner), entry)
        if first is not entry and number not in matched:
            if first.place not in findings.rejected:
                findings.reject(first.place, first.where, f"is there again as {entry.where}")
            problem = f"has the same name and owner as {first.where}"
            findings.reject(entry.place, entry.where, problem)


def _newcomer_notes(entry: Entry, found: int, owner_id: int) -> Iterator[str]:
    if blank := [COLUMNS.titles[s] for s in STATS if is_nothing(entry.cells.get(s, "0"))]:
        yield f"{entry.where} has no {listed(blank, 'or')}, and gets the starting value."
    if entry.cells.get("status") == "":
        yield f"{entry.where} has no Status, and is taken to be alive."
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
        (lambda s: s.owner_id or s.sheet.npc, lambda e: NOBODY if e.owner in members else None),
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
    spelt = {key_of(key): key for stored in roster for key in stored.sheet.details}
    counts = Counter(key_of(key) for stored in roster for key in stored.sheet.details)
    common = {key for key, _ in counts.most_common(_DETAIL_COLUMNS)}
    details = {
        key: header
        for key, header in spelt.items()
        if key in common and not (is_reserved(header) or _PAIRED.fullmatch(header))
    }
    rare = [
        [
            part
            for pair in s.sheet.details.items()
            if key_of(pair[0]) not in details
            for part in pair
        ]
        for s in roster
    ]
    width = max(map(len, rare), default=0)
    pairs = [f"Detail {n + 1} {part}" for n in range(width // 2) for part in ("name", "text")]
    yield [*(COLUMNS.titles[name] for name in fields), *details.values(), *pairs]
    for stored, paired in zip(roster, rare, strict=True):
        owner = str(stored.owner_id or stored.sheet.listed_owner or "")
        owner = "NPC" + " (hidden)" * stored.sheet.hidden if stored.sheet.npc else owner
        cells = to_cells(stored.sheet) | {"owner": f"<@{owner}>" if is_id(owner) else owner}
        cells |= {name: "none" for name in COLUMNS.lists if not cells[name]}
        own = {key_of(key): text for key, text in stored.sheet.details.items()}
        row = [*(cells[name] for name in fields), *(own.get(key, "") for key in details)]
        yield row + paired + [""] * (width - len(paired))
