"""Erased members in the ledger and on the ladders, where a number below 0 stands for each.

Erasure changes names and nothing else, so every result, rating and place stays as it was.
"""

from data.db.database import Reader, Transaction

NAME = "A former member"

_HIGHEST = -1_000_000
"""Version 0.2.0 took erased members off the ladders, and numbered them from -1. They stay off."""


def is_ranked(user_id: int | None) -> bool:
    return user_id is not None and (user_id > 0 or user_id <= _HIGHEST)


def vacate(tx: Transaction, match_id: int, seat: int, user_id: int) -> None:
    """Note whose result a seat's will be, as the match itself no longer says."""
    row = {"match_id": match_id, "seat": seat, "counts_for": user_id}
    tx.insert("vacated_seats", row, replace=True)


async def vacated(reader: Reader, match_id: int) -> dict[int, int]:
    sql = "SELECT seat, counts_for FROM vacated_seats WHERE match_id = ?"
    return {row["seat"]: row["counts_for"] for row in await reader.all(sql, (match_id,))}


async def latest(reader: Reader) -> int:
    """The lowest number that has been given out, which each erasure takes lower."""
    sql = """SELECT min(:highest + 1, coalesce((SELECT min(user_id) FROM ledger_lines), 0),
        coalesce((SELECT min(user_id) FROM carried_ratings), 0),
        coalesce((SELECT min(user_id) FROM bans), 0),
        coalesce((SELECT min(counts_for) FROM vacated_seats), 0))"""
    return int(await reader.value(sql, {"highest": _HIGHEST}))


async def renumber(tx: Transaction, user_id: int, now: float) -> None:
    """The one change ever made to an entry of the ledger."""
    number = await latest(tx) - 1
    for sql in (
        "UPDATE ledger_lines SET user_id = :number, name = '' WHERE user_id = :user",
        "UPDATE carried_ratings SET user_id = :number, name = '' WHERE user_id = :user",
        "UPDATE ratings SET user_id = :number, name = :name WHERE user_id = :user",
        "UPDATE season_ratings SET user_id = :number, name = :name WHERE user_id = :user",
        "UPDATE results SET user_id = :number WHERE user_id = :user",
        "UPDATE vacated_seats SET counts_for = :number WHERE counts_for = :user",
        # A ban keeps a member off the tables, and deleting their data must not put them back.
        """INSERT INTO bans (guild_id, user_id, until) SELECT guild_id, :number, until FROM bans
        WHERE user_id = :user AND (until IS NULL OR until > :now)""",
    ):
        tx.run(sql, {"user": user_id, "number": number, "name": NAME, "now": now})
