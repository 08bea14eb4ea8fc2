"""What an uploaded file holds for a Ki server. All that goes in or comes out can be pickled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from data.files.read_tables import read_grids
from data.files.write_tables import Format, write_tables
from rules.house_rules.differences import key_of
from rules.ki.characters import roster
from rules.ki.characters.list_cells import LISTS, ListedRow
from rules.ki.characters.list_kinds import CHARACTERS, KINDS, VOCABULARY, kind_of, uses_of
from rules.ki.characters.roster import Entry
from rules.ki.content import Item
from rules.ki.moves import Move
from rules.tables.cells import quoted
from rules.tables.columns import Findings, TextTable
from rules.tables.grids import Grid
from rules.tables.layouts import LEFT_OUT, Choice, Headed, Layout, rejected_rows
from rules.values import Refused


@dataclass
class Contents:
    findings: Findings = field(default_factory=Findings)
    layouts: dict[int, Layout] = field(default_factory=dict)
    """By the sheet's place in the file, for each that holds anything."""
    tables: dict[int, TextTable] = field(default_factory=dict)
    """For each sheet that is read."""
    entries: list[Entry] = field(default_factory=list)
    listed: list[ListedRow] = field(default_factory=list)

    @property
    def change(self) -> dict[str, Any]:
        """To the move list and the shop."""
        kinds = dict.fromkeys(each.kind for each in self.layouts.values() if each.kind in LISTS)
        return {kind: [row.change for row in self.listed if row.key == kind] for kind in kinds}


def read_lists(
    raw: bytes,
    source: str,
    choices: Mapping[int, Choice],
    moves: Sequence[Move],
    items: Sequence[Item],
    limit: int,
) -> Contents:
    """`moves` and `items` are those that the server has, and `limit` is of a sheet's rows."""
    found = Contents()
    held: dict[str, Mapping[str, Any]] = {
        "moves": {key_of(move.name): move for move in moves},
        "items": {key_of(item.name): item for item in items},
    }
    grids = read_grids(raw, source, VOCABULARY, limit)
    filled = {number: grid for number, grid in enumerate(grids) if len(grid.rows) > 1}
    for grid in grids:
        if grid.fault and not filled:
            raise Refused(f"{source}: {grid.fault}.")
        if grid.fault:
            found.findings.notes.append(f"{quoted(grid.name)} is left out: {grid.fault}.")
    if not filled:
        raise Refused(
            f"{source}: I found no rows under a header such as “Name, Owner, Power level”. "
            "/mod ki export gives a file to start from."
        )
    for number, grid in filled.items():
        prefix = grid.name[:40] if len(filled) > 1 else ""
        _read_sheet(found, number, grid, choices.get(number, Choice()), held, prefix)
    if len(found.entries) > limit:
        raise Refused(f"{source}: more than the limit of {limit:,} characters. Split it.")
    return found


def _read_sheet(
    found: Contents,
    number: int,
    grid: Grid,
    choice: Choice,
    held: Mapping[str, Mapping[str, Any]],
    prefix: str,
) -> None:
    """`prefix` names the sheet, and is empty if the file has no other."""
    findings, sheet = found.findings, Headed(grid, choice, VOCABULARY)
    likely = kind_of(sheet, grid.name, held["moves"])
    kind = choice.kind or likely or CHARACTERS
    if prefix and not choice.kind and (grid.hidden or not likely):
        why = "is hidden" if grid.hidden else "has no Name column"
        findings.notes.append(f"{quoted(grid.name)} {why}, and is left out.")
        kind = LEFT_OUT
    if kind == LEFT_OUT:
        layout = sheet.layout(kind, KINDS[CHARACTERS], {})
        found.layouts[number] = replace(layout, columns={})
        return
    uses = uses_of(sheet.header, kind, choice.columns.values())
    layout = found.layouts[number] = sheet.layout(kind, KINDS[kind], uses)
    try:
        if all(column.use != "name" for column in layout.columns.values()):
            raise Refused("I found no column headed “Name”. Pick the one that holds the names.")
        table = found.tables[number] = sheet.table(layout, KINDS[kind], prefix, findings)
        if kind == CHARACTERS:
            found.entries += roster.read_entries(table, findings)
        else:
            found.listed += LISTS[kind].changes(table, held[kind], findings)
            unused = [c.header for c in layout.columns.values() if c.use == LEFT_OUT and c.header]
            if unused:
                findings.notes.append(f"These {kind} come in without: {', '.join(unused)[:300]}.")
    except Refused as refusal:
        findings.stop(f"{prefix}: {refusal}" if prefix else str(refusal))


def rejected_file(found: Contents) -> tuple[str, bytes]:
    """The name and bytes of a file that has the rejected rows and the reasons, and imports."""
    tables = [
        (f"{found.layouts[number].kind} {number + 1}", rows)
        for number, table in found.tables.items()
        if (rows := rejected_rows(table, found.layouts[number], found.findings))
    ]
    file_format: Format = "csv" if len(tables) == 1 else "xlsx"
    if not any(layout.header for layout in found.layouts.values()):
        file_format = "yaml"  # An entry may lack a key, which is not the same as a blank cell.
    stem = tables[0][0].split()[0] if len(tables) == 1 else "rows"
    return f"{stem}-to-fix.{file_format}", write_tables(tables, file_format)
