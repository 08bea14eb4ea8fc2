"""The few things that the bot remembers about itself."""

from typing import Any

from data.db.database import Reader, Transaction


async def recall(reader: Reader, key: str) -> Any:
    return await reader.value("SELECT value FROM meta WHERE key = ?", (key,))


def forget(tx: Transaction, key: str) -> None:
    tx.run("DELETE FROM meta WHERE key = ?", (key,))


def remember(tx: Transaction, key: str, value: float | str) -> None:
    tx.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", (key, value))
