"""Members' holidays, and the matches that one may have to pause or release."""

import json
from collections.abc import Iterable

from data.db.database import Reader, Transaction
from data.store.deadlines import Schedule

CHECKS = Schedule("holiday_checks", "due_at")
PAUSE_ENDS = Schedule("matches", "pause_ends_at")


async def away(
    reader: Reader, guild_id: int, user_ids: Iterable[int], now: float
) -> dict[int, float]:
    """Those of the members who are on holiday, each with the time of their return."""
    rows = await reader.all(
        """SELECT user_id, ends_at FROM holidays
        WHERE user_id IN (SELECT value FROM json_each(?)) AND guild_id = ? AND ends_at > ?""",
        (json.dumps(list(user_ids)), guild_id, now),
    )
    return {row["user_id"]: row["ends_at"] for row in rows}


async def taken_since(reader: Reader, guild_id: int, user_id: int, since: float) -> float:
    """In seconds, with all of a holiday that is under way."""
    sql = """SELECT total(ends_at - max(starts_at, :since)) FROM holidays
        WHERE user_id = :user AND guild_id = :guild AND ends_at > :since"""
    return float(await reader.value(sql, {"guild": guild_id, "user": user_id, "since": since}))


def begin(tx: Transaction, guild_id: int, user_id: int, now: float, until: float) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "starts_at": now, "ends_at": until}
    tx.insert("holidays", row)


def cut_short(tx: Transaction, guild_id: int, user_id: int, now: float, least: int) -> None:
    """It still costs `least` seconds."""
    tx.run(
        """UPDATE holidays SET ends_at = :now, starts_at = min(starts_at, :now - :least)
        WHERE user_id = :user AND guild_id = :guild AND ends_at > :now""",
        {"guild": guild_id, "user": user_id, "now": now, "least": least},
    )


def plan_check(tx: Transaction, match_id: int, now: float) -> None:
    tx.insert("holiday_checks", {"id": match_id, "due_at": now}, replace=True)


async def check_planned_at(reader: Reader, match_id: int) -> float | None:
    when: float | None = await reader.value(
        "SELECT due_at FROM holiday_checks WHERE id = ?", (match_id,)
    )
    return when


def checked(tx: Transaction, match_id: int, planned_at: float) -> None:
    """A check that has been planned since stays."""
    tx.run("DELETE FROM holiday_checks WHERE (id, due_at) = (?, ?)", (match_id, planned_at))
