"""NPCs: characters without an owner, whose sheets say that they belong to the server."""

from collections.abc import Iterable

from data.db.database import Reader, Transaction
from data.profiles import UNCLAIMED


async def unowned(reader: Reader, guild_id: int, *, npc: bool) -> dict[int, str]:
    """Names by id: of the server's NPCs, or else of the characters who wait to be claimed."""
    rows = await reader.all(
        """SELECT id, name FROM profiles WHERE owner_id = ? AND game = 'ki' AND guild_id = ?
            AND CASE WHEN json_valid(body) THEN coalesce(json_extract(body, '$.npc'), 0) END = ?
        ORDER BY id""",
        (UNCLAIMED, guild_id, npc),
    )
    return {row["id"]: row["name"] for row in rows}


def show_in_past_battles(tx: Transaction, character_ids: Iterable[int]) -> None:
    """Give the stories and files the stats of those whose sheets no longer hide them."""
    tx.run_many(
        """UPDATE seats SET player = json_set(player, '$.shown', json('true'))
        WHERE user_id IS NULL AND open = 0 AND ref = '#' || ?1
            AND CASE WHEN json_valid(player) THEN json_extract(player, '$.hidden') END
            AND (SELECT json_extract(body, '$.hidden') IS NOT 1 FROM profiles WHERE id = ?1)""",
        ((number,) for number in character_ids),
    )
