"""The set-ups that a server has saved."""

import json
from dataclasses import dataclass
from typing import Any

from data.db.database import Reader, Row, Transaction
from data.db.unreadable import readable_rows
from rules.freeform.content import Setup, spelling


@dataclass(frozen=True)
class Saved:
    setup: Setup
    author_id: int | None = None
    """None for one that comes with the game's content."""


async def on_server(reader: Reader, guild_id: int) -> list[Saved]:
    sql = "SELECT rowid AS id, * FROM freeform_setups WHERE guild_id = ? ORDER BY spelling"
    return readable_rows("Set-up", await reader.all(sql, (guild_id,)), _build)


def save(tx: Transaction, guild_id: int, author_id: int, setup: Setup) -> None:
    values = {"guild_id": guild_id, "spelling": spelling(setup.name), "author_id": author_id}
    tx.insert("freeform_setups", values | {"body": setup.model_dump_json()}, replace=True)


def delete(tx: Transaction, guild_id: int, name: str) -> None:
    sql = "DELETE FROM freeform_setups WHERE guild_id = ? AND spelling = ?"
    tx.run(sql, (guild_id, spelling(name)))


async def export(reader: Reader, user_id: int) -> list[dict[str, Any]]:
    sql = "SELECT guild_id, body FROM freeform_setups WHERE author_id = ?"
    rows = await reader.all(sql, (user_id,))
    return [{"guild_id": guild_id, **json.loads(body)} for guild_id, body in rows]


def erase(tx: Transaction, user_id: int) -> None:
    tx.run("DELETE FROM freeform_setups WHERE author_id = ?", (user_id,))


def _build(row: Row) -> Saved:
    return Saved(Setup.model_validate_json(row["body"]), row["author_id"])
