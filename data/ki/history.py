"""Every change to a sheet is saved here, together with its entry in the sheet's history."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from operator import itemgetter
from typing import Any

from data.db.database import Reader, Row, Transaction
from data.ki import npcs, store
from data.ki.store import CHARACTERS, TRACES, Character
from rules.ki.characters import changes
from rules.ki.characters.changes import Change
from rules.ki.characters.history import Cause, Entry, step
from rules.ki.characters.sheets import Sheet

AMONG = "IN (SELECT value FROM json_each(?))"
FREE_IN_BATTLE = {"name", "bio", "portrait", "uploaded_portrait", "details", "master"}
"""The fields that a battle does not settle. A moderator's change to any other waits for its end."""

_BLANK: dict[str, Any] = {
    "fields": "{}",
    "waiting": False,
    "undone": False,
    **dict.fromkeys(("sheet", "old_owner_id", "new_owner_id", "taker_id")),
}


@dataclass(frozen=True, slots=True)
class Edit:
    """What an act does to one character, who was read in the same transaction."""

    character: Character
    sheet: Sheet
    owner_id: int | None = None
    """Their new owner, if they change hands."""
    taker_id: int | None = None
    """The character who takes spoils from them."""

    def row(self) -> dict[str, Any]:
        return {
            "character_id": self.character.id,
            "fields": json.dumps(changes.between(self.character.body, self.sheet)),
            "old_owner_id": None if self.owner_id is None else self.character.owner_id,
            "new_owner_id": self.owner_id,
            "taker_id": self.taker_id,
        }


async def create(
    tx: Transaction, guild_id: int, owner_id: int, sheet: Sheet, cause: Cause
) -> Character:
    made = await CHARACTERS.add(tx, guild_id, owner_id, sheet)
    opening = {"character_id": made.id, "sheet": sheet.model_dump_json()}
    await add_entries(tx, replace(cause, kind="opening"), [opening])
    return made


async def record(tx: Transaction, cause: Cause, *edits: Edit) -> dict[int, int]:
    """Save one act. Returns, by character, the battle that a moderator's change must wait for."""
    rows, waits = [], {}
    for edit in edits:
        character, change = edit.character, changes.between(edit.character.body, edit.sheet)
        # A battle that changes nothing still needs its place, since it may be corrected.
        if not change and edit.owner_id is None and cause.kind != "battle":
            continue
        may_wait = cause.kind in ("given", "stated") and change.keys() - FREE_IN_BATTLE
        if may_wait and (match_id := await store.battle_of(tx, character)):
            waits[character.id] = match_id
        else:
            await _apply(tx, character.id, cause, change)
            if edit.owner_id is not None:
                await CHARACTERS.give(tx, character, edit.owner_id)
        rows.append(edit.row() | {"waiting": character.id in waits})
    await add_entries(tx, cause, rows)
    return waits


async def _apply(tx: Transaction, character_id: int, cause: Cause, change: Change) -> None:
    """The stored sheet takes the same step as its history, so that the two can't drift apart."""
    for kept_in in (CHARACTERS, TRACES):
        if stored := await kept_in.get(tx, character_id):
            await kept_in.save(tx, character_id, step(stored.body, cause, change))
            return


async def add_entries(tx: Transaction, cause: Cause, rows: Iterable[dict[str, Any]]) -> int:
    """Store one act's entries, once its sheets are saved. Returns the act's id."""
    rows = list(rows)
    act_id = await _next_number(tx)
    shared = _BLANK | asdict(cause) | {"act_id": act_id, "place": act_id}
    names = ["character_id", *shared]
    sql = f"INSERT INTO ki_history ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    in_order = itemgetter(*names)  # Values by name take twice as long to bind.
    tx.run_many(sql, (in_order(shared | row) for row in rows))
    # Every way of showing an NPC's stats comes through here, an undo and a transfer included.
    if turned := [row["character_id"] for row in rows if '"hidden":' in row.get("fields", "")]:
        npcs.show_in_past_battles(tx, turned)
    return act_id


async def _next_number(tx: Transaction) -> int:
    """Acts and places are numbered from the entries' own sequence, so none is ever used twice."""
    tx.run("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'ki_history'")
    return int(await tx.value("SELECT seq FROM sqlite_sequence WHERE name = 'ki_history'"))


async def release(tx: Transaction, character_id: int, now: float) -> None:
    """Let in the changes that waited for a character's battle."""
    held = await _select(tx, "character_id = ? AND waiting = 1 ORDER BY id", character_id)
    for entry in held:
        if not entry.undone:
            await _apply(tx, character_id, replace(entry.cause, at=now), entry.change)
    if held:
        tx.run(
            """UPDATE ki_history SET waiting = 0, at = ?, place = ?
            WHERE character_id = ? AND waiting = 1""",
            (now, await _next_number(tx), character_id),
        )


async def waiting(reader: Reader, guild_id: int) -> dict[int, list[Change]]:
    """By character, the changes that wait for a battle."""
    found = defaultdict(list)
    mine = "(SELECT guild_id FROM profiles WHERE profiles.id = character_id) = ?"
    held = await _select(reader, f"waiting = 1 AND NOT undone AND {mine}", guild_id)
    # Sorted here, since ORDER BY would have SQLite read the whole table in place of the index.
    for entry in sorted(held, key=lambda entry: entry.id):
        found[entry.character_id].append(entry.change)
    return dict(found)


async def ahead(reader: Reader, character: Character) -> Character:
    """The character with the changes that wait, which a moderator's next change builds on."""
    pending = (await waiting(reader, character.guild_id)).get(character.id, [])
    return replace(character, body=changes.applied(character.body, *pending))


async def latest(reader: Reader, character_id: int, skip: int, limit: int) -> list[Entry]:
    """Newest first."""
    where = "character_id = ? AND kind != 'carried' ORDER BY id DESC LIMIT ? OFFSET ?"
    return await _select(reader, where, character_id, limit, skip)


async def entry(reader: Reader, entry_id: int) -> Entry | None:
    return next(iter(await _select(reader, "id = ?", entry_id)), None)


async def of_act(reader: Reader, act_id: int) -> list[Entry]:
    return await _select(reader, "act_id = ? ORDER BY id", act_id)


async def standing_in_act(reader: Reader, guild_id: int, act_id: int) -> list[Row]:
    """The id, character and owner of each entry that is left to undo. An import has thousands."""
    return await reader.all(
        """SELECT ki_history.id, character_id, owner_id FROM ki_history
        JOIN profiles ON profiles.id = character_id
        WHERE act_id = ? AND guild_id = ? AND NOT undone AND (game = 'ki' OR kind != 'opening')""",
        (act_id, guild_id),
    )


async def of_battle(reader: Reader, match_id: int) -> list[Entry]:
    """The entries of every result that it has had."""
    return await _select(reader, "match_id = ? AND kind = 'battle' ORDER BY id", match_id)


async def add_result(tx: Transaction, first: Entry, result: str, edits: Iterable[Edit]) -> None:
    """Another result for the battle of the entry `first`, in its place and as yet undone."""
    rows = [edit.row() | {"undone": True} for edit in edits]
    for row in rows:
        where = await tx.one(
            """SELECT place, at FROM ki_history
            WHERE match_id = ? AND kind = 'battle' AND character_id = ? ORDER BY id""",
            (first.cause.match_id, row["character_id"]),
        )
        row.update(dict(where or {}))
    await add_entries(tx, replace(first.cause, what="Battle", result=result), rows)


async def rows_of(reader: Reader, character_ids: Iterable[int]) -> list[Row]:
    """Whole histories, in the order in which they count. `read_entry` reads each row."""
    sql = f"SELECT * FROM ki_history WHERE character_id {AMONG} ORDER BY place, id"
    return await reader.all(sql, (json.dumps(list(character_ids)),))


async def _select(reader: Reader, where: str, *values: object) -> list[Entry]:
    rows = await reader.all(f"SELECT * FROM ki_history WHERE {where}", values)
    return [read_entry(row) for row in rows]


def read_entry(row: Row) -> Entry:
    owners = row["old_owner_id"], row["new_owner_id"]
    return Entry(
        row["id"],
        row["character_id"],
        row["act_id"],
        Cause(**{field.name: row[field.name] for field in fields(Cause)}),
        json.loads(row["fields"]),
        Sheet.model_validate_json(row["sheet"]) if row["sheet"] else None,
        None if None in owners else owners,
        row["taker_id"],
        bool(row["undone"]),
        bool(row["waiting"]),
        {int(number): short for number, short in json.loads(row["unpaid"]).items()},
        row["place"],
        tuple(json.loads(row["turned"])),
    )
