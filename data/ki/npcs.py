"""NPCs: characters without an owner, whose sheets say that they belong to the server."""

from data.db.database import Reader, Transaction
from data.ki.store import Character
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


async def show_in_past_battles(tx: Transaction, npc: Character) -> None:
    """From now on their stories and files have the stats. No result changes."""
    await tx.run(
        """UPDATE seats SET player = json_set(player, '$.shown', json('true'))
        WHERE user_id IS NULL AND open = 0 AND ref = ?
            AND CASE WHEN json_valid(player) THEN json_extract(player, '$.hidden') END""",
        (npc.ref,),
    )
