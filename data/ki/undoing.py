"""The one way to take a change to a sheet back, or to restore it: undos and corrections alike.

`plan` marks entries and adds their histories up again, without writing. Where a character can no
longer pay another, it goes on to that one's history. `save` then stores the outcome.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from data.db.database import Reader, Row, Transaction
from data.ki import deleting, history, rosters
from data.ki.history import AMONG
from data.ki.rosters import Write
from data.ki.store import TRACES
from rules.ki.characters import changes
from rules.ki.characters.changes import Amounts, Change
from rules.ki.characters.history import Cause, Entry, Total, add_up, is_unmade
from rules.ki.characters.roster import Stored
from rules.ki.characters.sheets import Sheet
from rules.values import Refused

_MARK = """UPDATE ki_history SET undone = ?1, unpaid = ?2,
    turned = CASE WHEN undone = ?1 THEN turned ELSE json_insert(turned, '$[#]',
        (SELECT seq FROM sqlite_sequence WHERE name = 'ki_history')) END
    WHERE id = ?3"""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What becomes of one character."""

    before: Stored
    change: Change
    write: Write
    deleted: bool
    stays: bool
    """Their making is undone, but they are kept for what they have done since."""
    lapsing: list[Entry]
    returning: list[Entry]
    """Entries that had lapsed, and count again."""

    @property
    def changes_hands(self) -> bool:
        return self.write.owner_id != self.before.owner_id


@dataclass
class Plan:
    outcomes: list[Outcome] = field(default_factory=list)
    marks: list[tuple[bool, str, int]] = field(default_factory=list)
    """For each entry that changes: whether it is undone, what is unpaid, and its id."""
    battles: set[int] = field(default_factory=set)
    """The matches whose spoils change."""
    deleted: list[int] = field(default_factory=list)
    last_sheets: list[tuple[str, int]] = field(default_factory=list)
    """The sheet and id of each deleted character whose sheet changes too, for their trace."""
    writes: list[Write] = field(default_factory=list)
    """For the characters that stay. Saving needs these, and none of the bulky `outcomes`."""


class _Histories:
    """The histories that a plan has reached, as they were stored and as they would be."""

    def __init__(self, undone: Mapping[int, bool]) -> None:
        self._undone = undone
        self.characters: dict[int, Stored] = {}
        self.traces: set[int] = set()
        """The characters who have been deleted already."""
        self.stored: dict[int, Entry] = {}
        self.entries: dict[int, dict[int, Entry]] = defaultdict(dict)
        self.totals: dict[int, Total] = {}

    async def load(self, reader: Reader, character_ids: Iterable[int]) -> None:
        if new := list(set(character_ids) - self.characters.keys()):
            sql = f"SELECT id, owner_id, body, game FROM profiles WHERE id {AMONG}"
            profiles = await reader.all(sql, (json.dumps(new),))
            self._read(profiles, await history.rows_of(reader, new))

    def _read(self, profiles: list[Row], rows: list[Row]) -> None:
        for entry in map(history.read_entry, rows):
            self.stored[entry.id] = entry
            marked = replace(entry, undone=self._undone.get(entry.id, entry.undone))
            self.entries[entry.character_id][entry.id] = marked
        for number, owner_id, body, game in profiles:
            if game == TRACES.game:
                self.traces.add(number)
            self.characters[number] = Stored(number, owner_id, Sheet.model_validate_json(body))
            if not any(entry.sheet for entry in self.entries[number].values()):
                raise Refused(f"The history of character #{number} is damaged. Tell the host.")

    def add_up(self, character_ids: Iterable[int]) -> list[tuple[Entry, Amounts]]:
        """Returns the entries that are now short of something else than before, with that."""
        news = []
        for number in character_ids:
            entries = list(self.entries[number].values())
            total = self.totals[number] = add_up(entries)
            shorts = ((entry, total.short.get(entry.id, {})) for entry in entries)
            news += [(e, short) for e, short in shorts if short != e.unpaid.get(e.id, {})]
        return news

    def note_unpaid(self, affected: Entry, payer: Entry, short: Amounts) -> None:
        entries = self.entries[affected.character_id]
        unpaid = {**entries[affected.id].unpaid, payer.id: short}
        entries[affected.id] = replace(
            entries[affected.id], unpaid={k: v for k, v in unpaid.items() if v}
        )

    def as_plan(self, fought: Collection[int], now: float) -> Plan:
        planned = Plan()
        for number, stored in sorted(self.characters.items()):
            entries, total = list(self.entries[number].values()), self.totals[number]
            moved = [entry for entry in entries if entry != self.stored[entry.id]]
            planned.marks += [(e.undone, json.dumps(e.unpaid), e.id) for e in moved]
            planned.battles |= {e.cause.match_id for e in moved if e.cause.match_id}
            before, sheet = replace(stored, sheet=stored.sheet.at(now)), total.sheet.at(now)
            owner_id = stored.owner_id if total.owner_id is None else total.owner_id
            # The stored sheet is the history's own total, in which a finished rest still shows.
            write = replace(Write.of(before, owner_id, sheet), body=total.sheet.model_dump_json())
            change = changes.between(before.sheet, sheet)
            deleted = is_unmade(entries) and number not in fought and number not in self.traces
            if deleted:
                planned.deleted.append(number)
                if change:
                    planned.last_sheets.append((write.body, number))
            else:
                planned.writes.append(write)
            turned = [e for e in moved if e.lapsed != self.stored[e.id].lapsed and not e.undone]
            planned.outcomes.append(
                Outcome(
                    before,
                    change,
                    write,
                    deleted,
                    not deleted and any(e.cause.kind == "opening" for e in moved),
                    [entry for entry in turned if entry.lapsed],
                    [entry for entry in turned if not entry.lapsed],
                )
            )
        return planned


async def plan(reader: Reader, guild_id: int, undone: Mapping[int, bool], now: float) -> Plan:
    """`undone` says, by entry id, which entries to undo and which to restore."""
    sql = f"SELECT DISTINCT character_id FROM ki_history WHERE id {AMONG}"
    due = set(await reader.column(sql, (json.dumps(list(undone)),)))
    histories = _Histories(undone)
    # This ends, since what an entry is short of depends only on the entries before it.
    while due:
        await histories.load(reader, due)
        news, due = histories.add_up(due), set()
        for payer, short in news:
            histories.note_unpaid(payer, payer, short)
            for other in await history.of_act(reader, payer.act_id):
                if other.id != payer.id and other.depends_on(payer):
                    await histories.load(reader, [other.character_id])
                    histories.note_unpaid(other, payer, short)
                    due.add(other.character_id)
    unmaking = any(e.cause.kind == "opening" and e.undone for e in _all(histories))
    fought = await rosters.seated(reader, guild_id) if unmaking else set()
    return histories.as_plan(fought, now)


def _all(histories: _Histories) -> Iterable[Entry]:
    return (entry for entries in histories.entries.values() for entry in entries.values())


async def save(tx: Transaction, guild_id: int, planned: Plan, cause: Cause) -> None:
    """Each sheet also gets a note in its history, which shows what happened to it and why."""
    tx.run_many(_MARK, planned.marks)
    tx.run_many("UPDATE profiles SET body = ? WHERE id = ?", planned.last_sheets)
    await deleting.delete(tx, planned.deleted)
    rosters.save_sheets(tx, guild_id, planned.writes)
    notes: list[dict[str, Any]] = [write.row(write.id or 0) for write in planned.writes]
    await history.add_entries(tx, replace(cause, kind="note"), notes)
