"""Ratings and head-to-head results, by server and game: the running totals of the ledger."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from data.db.database import Reader, Transaction, from_row
from data.match import AnyMatch
from data.namesakes import Person

Result = Literal["win", "draw", "loss"]

NOT_BANNED = """NOT EXISTS (SELECT 1 FROM bans
    WHERE (bans.guild_id, bans.user_id) = (listed.guild_id, listed.user_id)
        AND (until IS NULL OR until > :now))"""
"""A condition on the rows of a table that is called `listed`."""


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
    user_id: int = 0


async def rating(reader: Reader, user_id: int, guild_id: int, game: str) -> Rating | None:
    sql = "SELECT * FROM ratings WHERE user_id = ? AND guild_id = ? AND game = ?"
    row = await reader.one(sql, (user_id, guild_id, game))
    return None if row is None else from_row(Rating, row)


async def points_of(
    reader: Reader, user_ids: Sequence[int], guild_id: int, game: str
) -> dict[int, int]:
    """By member, for those who have a rating."""
    rows = await reader.all(
        """SELECT user_id, points FROM ratings
        WHERE user_id IN (SELECT value FROM json_each(?)) AND guild_id = ? AND game = ?""",
        (json.dumps(user_ids), guild_id, game),
    )
    return {row["user_id"]: row["points"] for row in rows}


def count(tx: Transaction, match: AnyMatch, side: int, result: Result, new: Rating) -> None:
    tx.run(
        """INSERT INTO results (match_id, user_id, guild_id, game, side, result)
        VALUES (?, ?, ?, ?, ?, ?)""",
        (match.id, new.user_id, new.guild_id, new.game, side, result),
    )
    tx.insert("ratings", asdict(new), replace=True)


async def ladder(
    reader: Reader,
    guild_id: int,
    game: str,
    skip: int,
    limit: int,
    now: float,
    closed_season: int | None = None,
) -> list[Rating]:
    """Without those who are banned at `now`."""
    sql = f"""SELECT * {_listed(closed_season)}
        ORDER BY points DESC, user_id DESC LIMIT :limit OFFSET :skip"""
    values = {"guild": guild_id, "game": game, "now": now, "limit": limit, "skip": skip}
    return [from_row(Rating, row) for row in await reader.all(sql, values)]


async def place(reader: Reader, of: Rating, now: float, closed_season: int | None = None) -> int:
    """Equal points share a place."""
    sql = f"SELECT count(*) + 1 {_listed(closed_season)} AND points > :points"
    values = {"guild": of.guild_id, "game": of.game, "now": now, "points": of.points}
    return int(await reader.value(sql, values))


def _listed(closed_season: int | None) -> str:
    table = "season_ratings" if closed_season else "ratings"
    season = f"AND season = {closed_season:d}" if closed_season else ""
    return (
        f"FROM {table} AS listed WHERE guild_id = :guild AND game = :game {season} AND {NOT_BANNED}"
    )


async def namesakes(reader: Reader, guild_id: int, names: Iterable[str]) -> list[Person]:
    """Everyone who has one of these names on any of a server's tables."""
    where = "guild_id = :guild AND name COLLATE NOCASE IN (SELECT value FROM json_each(:names))"
    rows = await reader.all(
        f"""SELECT user_id, name FROM ratings WHERE {where}
        UNION SELECT user_id, name FROM season_ratings WHERE {where}""",
        {"guild": guild_id, "names": json.dumps(list(names))},
    )
    return [(row["user_id"], row["name"]) for row in rows]


async def meetings(
    reader: Reader, user_id: int, guild_id: int, rival_id: int | None, limit: int
) -> list[Meetings]:
    """In all seasons, against one rival or with None those met most often. Allies are not met."""
    rows = await reader.all(
        """SELECT coalesce(
                (SELECT name FROM ratings
                    WHERE (user_id, guild_id, game) = (rival, :guild, met.game)),
                (SELECT name FROM seats WHERE (match_id, user_id) = (latest, rival)), '') AS name,
            game, wins, draws, losses, rival AS user_id
        FROM (
            SELECT other.user_id AS rival, own.game, max(own.match_id) AS latest, count(*) AS times,
                sum(other.result = 'loss') AS wins, sum(own.result = other.result) AS draws,
                sum(own.result = 'loss') AS losses
            FROM results AS own
            CROSS JOIN results AS other ON other.match_id = own.match_id AND other.side != own.side
            WHERE own.user_id = :user AND own.guild_id = :guild
                AND other.user_id = coalesce(:rival, other.user_id)
                AND NOT (own.result = 'loss' AND other.result = 'loss')
            GROUP BY other.user_id, own.game
        ) AS met ORDER BY times DESC, name LIMIT :limit""",
        {"user": user_id, "guild": guild_id, "rival": rival_id, "limit": limit},
    )
    return [Meetings(**row) for row in rows]
