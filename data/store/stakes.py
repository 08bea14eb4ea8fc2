"""Which matches, cup pairings and first places are a member's own."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.db.database import Reader
from data.store.ladders import NOT_BANNED


class OwnPairing(NamedTuple):
    id: int
    match_id: int | None
    """None until its match is opened."""
    opponent_id: int | None
    result: str | None
    status: str

    @property
    def undecided(self) -> bool:
        return self.result is None and self.status == "counts"


async def sat_in(reader: Reader, user_id: int, match_ids: Iterable[int]) -> list[int]:
    """Those of the matches in which a member has a seat, or had one until they were replaced."""
    return await reader.column(
        """SELECT value FROM json_each(:matches)
        WHERE EXISTS (SELECT 1 FROM seats WHERE match_id = value AND +user_id = :user)
            OR EXISTS (SELECT 1 FROM former_seats WHERE match_id = value AND user_id = :user)""",
        {"user": user_id, "matches": json.dumps(list(match_ids))},
    )


async def open_rated_matches(reader: Reader, user_id: int, guild_id: int) -> list[int]:
    return await reader.column(
        """SELECT id FROM seats CROSS JOIN matches ON id = match_id
        WHERE user_id = ? AND open = 1 AND guild_id = ? AND rated AND ended_at IS NULL""",
        (user_id, guild_id),
    )


async def running_cups(reader: Reader, user_id: int, guild_id: int) -> list[int]:
    return await reader.column(
        """SELECT cup_id FROM cup_entrants JOIN cups ON cups.id = cup_id
        WHERE user_id = ? AND guild_id = ? AND stage = 'running'""",
        (user_id, guild_id),
    )


async def competes(reader: Reader, user_id: int, guild_id: int) -> bool:
    """Whether a member has a rating in any season, or a place in a running cup."""
    sql = """SELECT 1 FROM ratings WHERE user_id = ?1 AND guild_id = ?2
        UNION ALL SELECT 1 FROM season_ratings WHERE user_id = ?1 AND guild_id = ?2 LIMIT 1"""
    rated = await reader.value(sql, (user_id, guild_id))
    return bool(rated or await running_cups(reader, user_id, guild_id))


async def first_places(
    reader: Reader, user_id: int, guild_id: int, now: float
) -> set[tuple[str, int]]:
    """The games and seasons in which a member has or would get the title. The running one is 0."""
    found = set()
    for table, season in (("ratings", "0"), ("season_ratings", "{}.season")):
        own, listed = season.format("own"), season.format("listed")
        rows = await reader.all(
            f"""SELECT game, {own} FROM {table} AS own
            WHERE user_id = :user AND guild_id = :guild AND wins AND NOT EXISTS (
                SELECT 1 FROM {table} AS listed
                WHERE (guild_id, game, {listed}) = (own.guild_id, own.game, {own})
                    AND points > own.points AND {NOT_BANNED})""",
            {"user": user_id, "guild": guild_id, "now": now},
        )
        found |= {(game, number) for game, number in rows}
    return found


async def pairings(reader: Reader, user_id: int, cup_id: int) -> list[OwnPairing]:
    """A member's pairings in a cup, byes aside."""
    rows = await reader.all(
        """SELECT pairing.id, match_id, other.user_id, result, status
        FROM cup_entrants AS own
        CROSS JOIN cup_pairings AS pairing
            ON pairing.cup_id = own.cup_id AND own.seed IN (first, second)
        CROSS JOIN cup_entrants AS other
            ON other.cup_id = own.cup_id AND other.seed = first + second - own.seed
        WHERE own.user_id = ? AND own.cup_id = ? ORDER BY pairing.id""",
        (user_id, cup_id),
    )
    return [OwnPairing(*row) for row in rows]
