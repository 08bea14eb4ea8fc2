"""Where a match or a cup is posted, read without loading it."""

from typing import NamedTuple

from data.db.database import Reader

_MATCH = """guild_id, channel_id, arranger_id IS :user
    OR EXISTS (SELECT 1 FROM seats WHERE match_id = id AND +user_id = :user)"""


class Place(NamedTuple):
    guild_id: int
    channel_id: int
    takes_part: bool
    """Whether the member who was asked about plays in it, or organises it."""


async def of_match(reader: Reader, match_id: int, user_id: int) -> Place | None:
    sql = f"SELECT {_MATCH} FROM matches WHERE id = :id"
    row = await reader.by_key(sql, {"id": match_id, "user": user_id})
    return Place(*row) if row else None


async def of_cup(reader: Reader, cup_id: int, user_id: int) -> Place | None:
    sql = """SELECT guild_id, json_extract(plan, '$.terms.channel_id'), organiser_id IS :user
            OR EXISTS (SELECT 1 FROM cup_entrants WHERE cup_id = cups.id AND user_id = :user)
        FROM cups WHERE id = :id"""
    row = await reader.by_key(sql, {"id": cup_id, "user": user_id})
    return Place(*row) if row else None


async def of_finished(
    reader: Reader, player_id: int, guild_id: int | None, game: str | None, user_id: int
) -> list[tuple[int, Place]]:
    """A player's finished matches on one server or on all, by number, the last to end first."""
    rows = await reader.all(
        f"""SELECT id, {_MATCH} FROM seats AS own CROSS JOIN matches ON id = own.match_id
        WHERE own.user_id = :player AND own.open = 0
            AND guild_id = coalesce(:guild, guild_id) AND game = coalesce(:game, game)
        ORDER BY ended_at DESC, id DESC""",
        {"player": player_id, "guild": guild_id, "game": game, "user": user_id},
    )
    return [(match_id, Place(*place)) for match_id, *place in rows]
