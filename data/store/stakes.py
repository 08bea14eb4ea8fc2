"""Which matches and cup pairings are a member's own."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.db.database import Reader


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
