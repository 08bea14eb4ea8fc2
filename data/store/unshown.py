"""Turns that have not reached their players yet, whose clocks therefore wait.

A turn is named by its match and by `opened`, the match's count of inputs when its clock was set.
Its deadline is provisional until it is shown, and is taken away if that takes too long.
"""

import json
from collections.abc import Collection

from data.db.database import Reader, Transaction
from data.store.deadlines import IN_PLAY, Schedule

SLACK = 2
"""A post that is at most this many seconds late keeps the deadline that it was written with."""

RETRIES = Schedule(
    "overdue_turns",
    "due_at",
    f"EXISTS (SELECT 1 FROM matches WHERE id = overdue_turns.id AND {IN_PLAY})",
)


async def mark_shown(
    tx: Transaction, match_id: int, opened: int, now: float, seats: Collection[int] | None = None
) -> float | None:
    """The turn has reached these seats or, with None, the board. Returns a deadline that moved."""
    sql = "SELECT unshown_to, deadline, time_left FROM matches WHERE id = ? AND unshown_from = ?"
    if not (row := await tx.one(sql, (match_id, opened))):
        return None
    if seats is not None:
        before = json.loads(row["unshown_to"])
        left = [seat for seat in before if seat not in seats]
        if left or not before:
            sql = "UPDATE matches SET unshown_to = ? WHERE id = ?"
            tx.run(sql, (json.dumps(left), match_id))
            return None
    deadline: float = now + row["time_left"]
    if deadline <= (row["deadline"] or 0) + SLACK:
        tx.run("UPDATE matches SET unshown_from = NULL WHERE id = ?", (match_id,))
        return None
    sql = "UPDATE matches SET unshown_from = NULL, deadline = ? WHERE id = ?"
    tx.run(sql, (deadline, match_id))
    return deadline


async def deadline_if_shown(reader: Reader, match_id: int, turn: int, now: float) -> float | None:
    """The deadline that a late post should name. None once the match has gone on to a new turn."""
    deadline: float | None = await reader.value(
        """SELECT iif(unshown_from IS NULL, deadline, max(coalesce(deadline, 0), ? + time_left))
        FROM matches WHERE id = ? AND turn = ?""",
        (now, match_id, turn),
    )
    return deadline


async def members(reader: Reader, match_id: int, opened: int) -> dict[int, int]:
    """The user ids of those who have yet to see the turn, each with their seat."""
    rows = await reader.all(
        """SELECT coalesce(controller_id, user_id) AS member, seat
        FROM matches JOIN seats ON match_id = matches.id
        WHERE matches.id = ? AND unshown_from = ? AND member
            AND seat IN (SELECT value FROM json_each(unshown_to))""",
        (match_id, opened),
    )
    return {row["member"]: row["seat"] for row in rows}


async def mark_overdue(tx: Transaction, match_id: int, opened: int, retry_at: float) -> None:
    """Take the provisional deadline away and plan a retry, unless the turn has been shown."""
    sql = "UPDATE matches SET deadline = NULL WHERE id = ? AND unshown_from = ? RETURNING id"
    if await tx.value(sql, (match_id, opened)):
        tx.run(
            """INSERT INTO overdue_turns (id, unshown_from, due_at) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE
            SET unshown_from = excluded.unshown_from, due_at = excluded.due_at, tries = 0
            WHERE unshown_from != excluded.unshown_from""",
            (match_id, opened, retry_at),
        )


async def tries(reader: Reader, match_id: int) -> int | None:
    """How often the open turn has been tried again. None if it is not overdue."""
    count: int | None = await reader.value(
        "SELECT tries FROM overdue_turns JOIN matches USING (id, unshown_from) WHERE id = ?",
        (match_id,),
    )
    return count


def count_try(tx: Transaction, match_id: int, next_at: float) -> None:
    sql = "UPDATE overdue_turns SET tries = tries + 1, due_at = ? WHERE id = ?"
    tx.run(sql, (next_at, match_id))


def stop_trying(tx: Transaction, match_id: int) -> None:
    tx.run("DELETE FROM overdue_turns WHERE id = ?", (match_id,))
