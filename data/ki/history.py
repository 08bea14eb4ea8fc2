"""Saving a sheet with a line in its history, and reading those lines."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from data.db.database import Reader, Row, Transaction
from data.ki.store import CHARACTERS, Character
from rules.ki.characters import changes
from rules.ki.characters.changes import Change
from rules.ki.characters.sheets import Sheet

KEPT = 200
"""Lines for each character."""


@dataclass(frozen=True)
class Cause:
    """Why a sheet changed. `what` is a word or two, such as "Training", and names nobody."""

    what: str
    at: float
    moderator_id: int | None = None
    reason: str = ""
    match_id: int | None = None
    """A battle's line is undone by correcting the battle, and not from the sheet."""
    import_id: int | None = None


@dataclass(frozen=True)
class HistoryEntry:
    id: int
    character_id: int
    cause: Cause
    change: Change
    old_owner_id: int | None
    undone: bool


async def save_sheet(tx: Transaction, character: Character, sheet: Sheet, cause: Cause) -> None:
    """Replace a character's sheet. `character` is as it was read in this transaction."""
    await CHARACTERS.save(tx, character.id, sheet)
    if change := changes.between(character.body, sheet):
        await add_line(tx, character.id, cause, change)


async def add_line(
    tx: Transaction,
    character_id: int,
    cause: Cause,
    change: Change,
    old_owner_id: int | None = None,
) -> None:
    row = {"character_id": character_id, "fields": json.dumps(change), "old_owner_id": old_owner_id}
    await tx.insert("ki_history", row | asdict(cause))
    await tx.run(
        """DELETE FROM ki_history WHERE character_id = :character AND id <= (
            SELECT id FROM ki_history WHERE character_id = :character
            ORDER BY id DESC LIMIT 1 OFFSET :kept)""",
        {"character": character_id, "kept": KEPT},
    )


async def lines(reader: Reader, character_id: int, skip: int, limit: int) -> list[HistoryEntry]:
    """Newest first."""
    sql = "SELECT * FROM ki_history WHERE character_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return [_line(row) for row in await reader.all(sql, (character_id, limit, skip))]


async def line(reader: Reader, line_id: int) -> HistoryEntry | None:
    row = await reader.one("SELECT * FROM ki_history WHERE id = ?", (line_id,))
    return None if row is None else _line(row)


async def mark_undone(tx: Transaction, line_id: int) -> None:
    await tx.run("UPDATE ki_history SET undone = 1 WHERE id = ?", (line_id,))


def _line(row: Row) -> HistoryEntry:
    cause = Cause(**{name: row[name] for name in Cause.__annotations__})
    change: dict[str, Any] = json.loads(row["fields"])
    return HistoryEntry(
        row["id"], row["character_id"], cause, change, row["old_owner_id"], bool(row["undone"])
    )
