"""Who has agreed to a pause or a draw. Consent lasts only for the turn it was given in."""

from typing import Literal

from data.db.database import Reader, Transaction

Offer = Literal["pause", "draw"]


async def given(reader: Reader, match_id: int, turn: int, offer: Offer) -> dict[int, bool]:
    """By user id, whether the consent stands. It does not once someone has declined."""
    sql = "SELECT user_id, standing FROM consents WHERE match_id = ? AND offer = ? AND turn = ?"
    return {
        row["user_id"]: bool(row["standing"])
        for row in await reader.all(sql, (match_id, offer, turn))
    }


def give(
    tx: Transaction,
    match_id: int,
    turn: int,
    offer: Offer,
    user_id: int,
    seconds: int | None = None,
) -> None:
    sql = """INSERT OR REPLACE INTO consents (match_id, offer, user_id, turn, seconds, standing)
        VALUES (?, ?, ?, ?, ?, 1)"""
    tx.run(sql, (match_id, offer, user_id, turn, seconds))


async def length_offered(reader: Reader, match_id: int, turn: int) -> int | None:
    """Of the pause that is on offer. None is until a player resumes."""
    sql = """SELECT seconds FROM consents
        WHERE match_id = ? AND offer = 'pause' AND turn = ? AND standing"""
    seconds: int | None = await reader.value(sql, (match_id, turn))
    return seconds


def turn_down(tx: Transaction, match_id: int, offer: Offer) -> None:
    sql = "UPDATE consents SET standing = 0 WHERE match_id = ? AND offer = ?"
    tx.run(sql, (match_id, offer))


def clear(tx: Transaction, match_id: int, offer: Offer | None = None) -> None:
    sql = "DELETE FROM consents WHERE match_id = ? AND offer = coalesce(?, offer)"
    tx.run(sql, (match_id, offer))
