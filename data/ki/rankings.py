"""A server's characters, ranked by one of their numbers."""

from typing import Literal, NamedTuple

from data.db.database import Reader
from data.profiles import UNCLAIMED
from data.store.ladders import NOT_BANNED

Measure = Literal["power", "speed", "endurance", "intelligence", "exp", "money", "wins", "kills"]


class Ranked(NamedTuple):
    place: int
    name: str
    user_id: int
    score: int
    dead: bool


async def ranking(
    reader: Reader, guild_id: int, by: Measure, now: float, skip: int, limit: int
) -> list[Ranked]:
    """Equal scores share a place. The unclaimed, the banned and those on hiatus have none."""
    rows = await reader.all(
        f"""SELECT rank() OVER (ORDER BY score DESC) AS place, name, user_id, score, dead FROM (
            SELECT id, name, guild_id, owner_id AS user_id,
                coalesce(json_extract(body, :path), 0) AS score,
                json_extract(body, '$.dead') AS dead
            FROM profiles WHERE guild_id = :guild AND game = 'ki' AND owner_id != :unclaimed
                AND CASE WHEN json_valid(body) THEN json_extract(body, '$.hiatus') IS NOT 1 END
        ) AS listed WHERE {NOT_BANNED} ORDER BY score DESC, id LIMIT :limit OFFSET :skip""",
        {
            "path": f"$.record.{by}" if by in ("wins", "kills") else f"$.{by}",
            "guild": guild_id,
            "unclaimed": UNCLAIMED,
            "now": now,
            "skip": skip,
            "limit": limit,
        },
    )
    return [Ranked(**row) for row in rows]
