"""Which typed messages have been dealt with."""

from data.database import Reader, Transaction


async def mark(tx: Transaction, message_id: int) -> None:
    await tx.run("INSERT OR IGNORE INTO heard (message_id) VALUES (?)", (message_id,))


async def already(reader: Reader, message_id: int) -> bool:
    return bool(await reader.value("SELECT 1 FROM heard WHERE message_id = ?", (message_id,)))


async def forget_before(tx: Transaction, message_id: int) -> None:
    await tx.run("DELETE FROM heard WHERE message_id < ?", (message_id,))
