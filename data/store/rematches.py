"""The one match that was started again from a finished one."""

from data.db.database import Reader, Transaction
from rules.values import Refused


async def check_none(reader: Reader, match_id: int) -> None:
    sql = "SELECT next_match_id FROM rematches WHERE match_id = ?"
    if rematch_id := await reader.value(sql, (match_id,)):
        raise Refused(f"Match #{match_id} has already been started again, as match #{rematch_id}.")


async def note(tx: Transaction, match_id: int, rematch_id: int) -> None:
    """Refuses a second rematch, which rolls back the transaction that has opened it."""
    await check_none(tx, match_id)
    tx.insert("rematches", {"match_id": match_id, "next_match_id": rematch_id})
