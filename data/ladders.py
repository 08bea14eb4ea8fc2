"""Ratings and head-to-head results, by server and game: the running totals of the ledger."""

from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from data.database import Reader, Transaction, from_row
from data.match import AnyMatch

Result = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Rating:
    user_id: int
    guild_id: int
    game: str
    name: str
    """As it was in the member's latest rated match."""
    mu: float
    sigma: float
    points: int
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Meetings(NamedTuple):
    """One member's results against another in one game."""

    name: str
    game: str
    wins: int
    draws: int
    losses: int


async def rating(reader: Reader, user_id: int, guild_id: int, game: str) -> Rating | None:
    sql = "SELECT * FROM ratings WHERE user_id = ? AND guild_id = ? AND game = ?"
    row = await reader.one(sql, (user_id, guild_id, game))
    return None if row is None else from_row(Rating, row)


async def count(tx: Transaction, match: AnyMatch, side: int, result: Result, new: Rating) -> None:
    await tx.run(
        """INSERT INTO results (match_id, user_id, guild_id, game, side, result)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (match.id, new.user_id, new.guild_id, new.game, side, result),
    )
    await tx.insert("ratings", asdict(new), replace=True)


async def ladder(reader: Reader, guild_id: int, game: str, skip: int, limit: int) -> list[Rating]:
    sql = """SELECT * FROM ratings WHERE guild_id = ? AND game = ?
        ORDER BY points DESC, user_id DESC LIMIT ? OFFSET ?"""
    return [from_row(Rating, row) for row in await reader.all(sql, (guild_id, game, limit, skip))]


async def place(reader: Reader, of: Rating) -> int:
    """Equal points share a place."""
    sql = "SELECT count(*) + 1 FROM ratings WHERE guild_id = ? AND game = ? AND points > ?"
    return int(await reader.value(sql, (of.guild_id, of.game, of.points)))


async def meetings(
    reader: Reader, user_id: int, guild_id: int, rival_id: int | None, limit: int
) -> list[Meetings]:
    """Against one rival, or with None against those met most often. Allies are not met."""
    rows = await reader.all(
        """SELECT name, own.game,
            sum(other.result = 'loss') AS wins, sum(own.result = other.result) AS draws,
            sum(own.result = 'loss') AS losses
        FROM results AS own
        CROSS JOIN results AS other ON other.match_id = own.match_id AND other.side != own.side
        CROSS JOIN ratings ON (ratings.user_id, ratings.guild_id, ratings.game)
            = (other.user_id, own.guild_id, own.game)
        WHERE own.user_id = ? AND own.guild_id = ? AND other.user_id = coalesce(?, other.user_id)
            AND NOT (own.result = 'loss' AND other.result = 'loss')
        GROUP BY other.user_id, own.game ORDER BY count(*) DESC, name LIMIT ?""",
        (user_id, guild_id, rival_id, limit),
    )
    return [Meetings(**row) for row in rows]
