"""What a ban or a removal has yet to do to each match that it reaches."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from data.db.database import Reader, Transaction, from_row
from data.store.deadlines import Schedule
from data.store.servers import Act

DUE = Schedule("unfinished_acts", "due_at")

What = Literal["forfeit", "void", "strike"]


class Part(NamedTuple):
    act: Act
    match_id: int
    seat: int
    what: What


async def add(tx: Transaction, what: What, seats: Mapping[int, int]) -> list[int]:
    """For the act that was logged last. `seats` is by match. Returns the parts' ids."""
    sql = """INSERT INTO unfinished_acts (line, match_id, seat, what, due_at)
        SELECT id, ?, ?, ?, at FROM mod_log ORDER BY id DESC LIMIT 1 RETURNING id"""
    return [await tx.value(sql, (match_id, seat, what)) for match_id, seat in seats.items()]


async def load(reader: Reader, part_id: int) -> Part | None:
    sql = """SELECT mod_log.*, part.match_id AS reached, seat, what
        FROM unfinished_acts AS part JOIN mod_log ON mod_log.id = line WHERE part.id = ?"""
    row = await reader.one(sql, (part_id,))
    return Part(from_row(Act, row), row["reached"], row["seat"], row["what"]) if row else None


def remove(tx: Transaction, part_id: int) -> None:
    tx.run("DELETE FROM unfinished_acts WHERE id = ?", (part_id,))
