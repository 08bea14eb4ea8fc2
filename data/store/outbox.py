"""The outbox's rows, and the addresses that they go to."""

import json
import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple

from data.db.database import Reader, Transaction, from_row


class Lane(NamedTuple):
    """Posts in one lane go out in order. No lane waits for another."""

    kind: Literal["board", "dm", "channel", "threads"]
    target: int
    """A match id, a user id or a channel id. "threads" has a channel's late threads."""


class About(NamedTuple):
    """What a post may name besides its lane's target, so that erasure can find it in the queue."""

    matches: tuple[int, ...] = ()
    members: tuple[int, ...] = ()


NOTHING_MORE = About()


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
    clock: int | None = None


def add(tx: Transaction, lane: Lane, body: str, about: About = NOTHING_MORE) -> str:
    """Returns the item's nonce."""
    nonce = secrets.token_hex(10)
    tx.run(
        """INSERT INTO outbox (lane, target, nonce, body, about_matches, about_members)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (*lane, nonce, body, json.dumps(about.matches), json.dumps(about.members)),
    )
    return nonce


async def first(reader: Reader, lane: Lane) -> Item | None:
    sql = "SELECT id, nonce, body FROM outbox WHERE lane = ? AND target = ? ORDER BY id LIMIT 1"
    row = await reader.by_key(sql, lane)
    return None if row is None else from_row(Item, row)


def remove(tx: Transaction, item: Item) -> None:
    tx.run("DELETE FROM outbox WHERE id = ?", (item.id,))


def rewrite(tx: Transaction, item: Item, body: str) -> None:
    """The item keeps its place in its lane."""
    tx.run("UPDATE outbox SET body = ? WHERE id = ?", (body, item.id))


async def lanes(reader: Reader) -> list[Lane]:
    rows = await reader.all("SELECT lane, target FROM outbox GROUP BY 1, 2 ORDER BY min(id)")
    return [Lane(row["lane"], row["target"]) for row in rows]


async def board(reader: Reader, match_id: int) -> Board:
    row = await reader.by_key(
        """SELECT guild_id, channel_id, board_id, last_message_id, board_lost, clock
        FROM matches WHERE id = ?""",
        (match_id,),
    )
    assert row
    return from_row(Board, row)


def save_board(tx: Transaction, match_id: int, board: Board) -> None:
    tx.run(
        "UPDATE matches SET board_id = ?, last_message_id = ?, board_lost = ? WHERE id = ?",
        (board.board_id, board.last_message_id, board.board_lost, match_id),
    )


def save_opening(tx: Transaction, match_id: int, message_id: int) -> None:
    tx.run("UPDATE matches SET opening_message_id = ? WHERE id = ?", (message_id, match_id))


async def opening_of(reader: Reader, match_id: int) -> int | None:
    """The id of the message in the match's channel that holds the hash of its seed."""
    sql = "SELECT opening_message_id FROM matches WHERE id = ?"
    message_id: int | None = await reader.value(sql, (match_id,))
    return message_id


async def dm_address(reader: Reader, user_id: int) -> tuple[int | None, float]:
    """The member's DM channel, if known, and the time until which it counts as closed."""
    sql = "SELECT dm_channel_id, dm_closed_until FROM members WHERE user_id = ?"
    row = await reader.by_key(sql, (user_id,))
    return (row["dm_channel_id"], row["dm_closed_until"] or 0) if row else (None, 0)


async def needs_dms(reader: Reader, user_id: int) -> bool:
    """False for a member who has deleted their data while a DM to them was on its way."""
    sql = """SELECT EXISTS (SELECT 1 FROM outbox WHERE lane = 'dm' AND target = :user)
        OR EXISTS (SELECT 1 FROM seats WHERE user_id = :user AND open = 1)"""
    return bool(await reader.value(sql, {"user": user_id}))


def save_dm_address(
    tx: Transaction, user_id: int, channel_id: int | None, closed_until: float | None = None
) -> None:
    tx.run(
        """INSERT INTO members (user_id, dm_channel_id, dm_closed_until) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE
        SET dm_channel_id = excluded.dm_channel_id, dm_closed_until = excluded.dm_closed_until""",
        (user_id, channel_id, closed_until),
    )
