"""The one post in each match that its author may still take back."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from data.db.database import Reader, Transaction, from_row


@dataclass(frozen=True)
class OpenPost:
    """The fields from `turn` on are as they were just before the post."""

    match_id: int
    number: int
    """Its place among the match's inputs."""
    seat: int
    message_id: int | None
    turn: int
    turn_started_at: float
    time_left: float | None
    state: str


def save(tx: Transaction, post: OpenPost) -> None:
    tx.insert("take_backs", asdict(post), replace=True)


def clear(tx: Transaction, match_id: int) -> None:
    tx.run("DELETE FROM take_backs WHERE match_id = ?", (match_id,))


async def load(reader: Reader, match_id: int) -> OpenPost | None:
    row = await reader.one("SELECT * FROM take_backs WHERE match_id = ?", (match_id,))
    return from_row(OpenPost, row) if row else None


async def moves_of(reader: Reader, post: OpenPost) -> str:
    sql = "SELECT body FROM inputs WHERE match_id = ? AND number = ?"
    return str(json.loads(await reader.value(sql, (post.match_id, post.number)))["do"])


def rewrite(tx: Transaction, post: OpenPost, notes: Mapping[str, str]) -> None:
    """Replace a post's writing. Its moves stay."""
    sql = "UPDATE inputs SET notes = ? WHERE match_id = ? AND number = ?"
    tx.run(sql, (json.dumps(notes), post.match_id, post.number))


def free_message(tx: Transaction, post: OpenPost) -> None:
    """Let a post's message, and a proxy bot's copy of it, be played again."""
    sql = """UPDATE heard SET played_in = NULL, turn = NULL, edit_answered = 0
        WHERE message_id >= :first AND played_in = :match
        AND (message_id = :first OR turn IS NULL)"""
    tx.run(sql, {"first": post.message_id, "match": post.match_id})
