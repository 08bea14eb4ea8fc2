"""The queue of work that follows from a result."""

from dataclasses import dataclass

from data.db.database import Reader, Transaction, from_row
from data.store.deadlines import Schedule

DUE = Schedule("followups", "due_at")


@dataclass(frozen=True)
class FollowUp:
    id: int
    name: str
    match_id: int
    failures: int


def add(tx: Transaction, name: str, match_id: int, now: float) -> None:
    tx.insert("followups", {"name": name, "match_id": match_id, "due_at": now})


async def load(reader: Reader, followup_id: int) -> FollowUp | None:
    row = await reader.one("SELECT * FROM followups WHERE id = ?", (followup_id,))
    return from_row(FollowUp, row) if row else None


def remove(tx: Transaction, followup_id: int) -> None:
    tx.run("DELETE FROM followups WHERE id = ?", (followup_id,))


def put_off(tx: Transaction, followup_id: int, until: float) -> None:
    sql = "UPDATE followups SET due_at = ?, failures = failures + 1 WHERE id = ?"
    tx.run(sql, (until, followup_id))
