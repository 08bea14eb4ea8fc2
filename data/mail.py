"""The outbox's rows, and the addresses that they go to."""

import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple

from data.database import Reader, Transaction


class Lane(NamedTuple):
    """Posts in one lane go out in order. No lane waits for another."""

    kind: Literal["board", "dm", "channel"]
    target: int
    """A match id, a user id or a channel id."""


@dataclass(frozen=True)
class Item:
    id: int
    nonce: str
    body: str


@dataclass(frozen=True)
class Board:
    guild_id: int
    channel_id: int
    board_id: int
    last_message_id: int | None
    board_lost: bool


async def add(tx: Transaction, lane: Lane, body: str) -> None:
    sql = "INSERT INTO outbox (lane, target, nonce, body) VALUES (?, ?, ?, ?)"
    await tx.run(sql, (*lane, secrets.token_hex(10), body))


async def first(reader: Reader, lane: Lane) -> Item | None:
    sql = "SELECT id, nonce, body FROM outbox WHERE lane = ? AND target = ? ORDER BY id LIMIT 1"
    row = await reader.one(sql, lane)
    return None if row is None else Item(*row)


async def remove(tx: Transaction, item: Item) -> None:
    await tx.run("DELETE FROM outbox WHERE id = ?", (item.id,))


async def lanes(reader: Reader) -> list[Lane]:
    rows = await reader.all("SELECT lane, target FROM outbox GROUP BY 1, 2 ORDER BY min(id)")
    return [Lane(*row) for row in rows]


async def board(reader: Reader, match_id: int) -> Board:
    (row,) = await reader.all(
        """SELECT guild_id, channel_id, board_id, last_message_id, board_lost
        FROM matches WHERE id = ?""",
        (match_id,),
    )
    return Board(*row)


async def save_board(tx: Transaction, match_id: int, board: Board) -> None:
    await tx.run(
        "UPDATE matches SET board_id = ?, last_message_id = ?, board_lost = ? WHERE id = ?",
        (board.board_id, board.last_message_id, board.board_lost, match_id),
    )


async def dm_address(reader: Reader, user_id: int) -> tuple[int | None, float]:
    """The member's DM channel, if known, and the time until which it counts as closed."""
    sql = "SELECT dm_channel_id, dm_closed_until FROM members WHERE user_id = ?"
    row = await reader.one(sql, (user_id,))
    return (row[0], row[1] or 0) if row else (None, 0)


async def save_dm_address(
    tx: Transaction, user_id: int, channel_id: int | None, closed_until: float | None = None
) -> None:
    await tx.run(
        """INSERT INTO members (user_id, dm_channel_id, dm_closed_until) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE
        SET dm_channel_id = excluded.dm_channel_id, dm_closed_until = excluded.dm_closed_until""",
        (user_id, channel_id, closed_until),
    )
