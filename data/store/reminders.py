"""When a slow match next gets a reminder, or a check that it has not been abandoned."""

from typing import Literal

from data.db.database import Reader, Transaction

Reminders = Literal["ping", "dm", "none"]


async def reminders_of(reader: Reader, user_id: int) -> Reminders:
    sql = "SELECT reminders FROM members WHERE user_id = ?"
    chosen: Reminders | None = await reader.value(sql, (user_id,))
    return chosen or "ping"


def choose_reminders(tx: Transaction, user_id: int, how: Reminders) -> None:
    tx.run(
        """INSERT INTO members (user_id, reminders) VALUES (?, ?)
        ON CONFLICT DO UPDATE SET reminders = excluded.reminders""",
        (user_id, how),
    )


async def remind_at(reader: Reader, match_id: int) -> float | None:
    sql = "SELECT remind_at FROM matches WHERE id = ?"
    when: float | None = await reader.value(sql, (match_id,))
    return when


def mark_reminded(tx: Transaction, match_id: int) -> None:
    tx.run("UPDATE matches SET reminded_in = turn WHERE id = ?", (match_id,))


async def review_of(reader: Reader, match_id: int) -> tuple[float | None, float | None]:
    """When a match is next looked at, and when its players were warned that it would close."""
    (row,) = await reader.all("SELECT review_at, warned_at FROM matches WHERE id = ?", (match_id,))
    return row["review_at"], row["warned_at"]


def plan_review(
    tx: Transaction, match_id: int, when: float | None, warned_at: float | None = None
) -> None:
    sql = "UPDATE matches SET review_at = ?, warned_at = ? WHERE id = ?"
    tx.run(sql, (when, warned_at, match_id))


async def running_on(reader: Reader, guild_id: int) -> list[int]:
    sql = "SELECT id FROM matches WHERE guild_id = ? AND ended_at IS NULL AND paused_by IS NULL"
    return await reader.column(sql, (guild_id,))
