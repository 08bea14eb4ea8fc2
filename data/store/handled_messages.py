"""Which typed messages have been dealt with."""

import json
from dataclasses import asdict, dataclass

from data.db.database import Reader, Transaction, from_row


def mark(tx: Transaction, message_id: int) -> None:
    tx.run("INSERT OR IGNORE INTO heard (message_id) VALUES (?)", (message_id,))


async def already(reader: Reader, message_id: int) -> bool:
    return bool(await reader.by_key("SELECT 1 FROM heard WHERE message_id = ?", (message_id,)))


def forget_before(tx: Transaction, message_id: int) -> None:
    tx.run("DELETE FROM heard WHERE message_id < ?", (message_id,))


@dataclass(frozen=True)
class Handled:
    digest: int | None
    """Of the text that was read. An edit changes it, and a pin or a link's preview does not."""
    played_in: int | None = None
    turn: int | None = None
    edit_answered: bool = False


def note(tx: Transaction, message_id: int, handled: Handled) -> None:
    tx.insert("heard", {"message_id": message_id, **asdict(handled)}, replace=True)


async def recall(reader: Reader, message_id: int) -> Handled | None:
    row = await reader.by_key("SELECT * FROM heard WHERE message_id = ?", (message_id,))
    return from_row(Handled, row) if row else None


def forget(tx: Transaction, message_id: int) -> None:
    tx.run("DELETE FROM heard WHERE message_id = ?", (message_id,))


async def notes_since(reader: Reader, match_id: int, since: float) -> list[dict[str, str]]:
    """The narration of a match's latest inputs."""
    sql = """SELECT notes FROM inputs WHERE match_id = ? AND at >= ? AND notes IS NOT NULL
        ORDER BY number DESC LIMIT 12"""
    return [json.loads(notes) for notes in await reader.column(sql, (match_id, since))]
