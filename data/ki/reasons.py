"""Taking an erased member's names out of the reasons on other members' sheets."""

import json

from data.db.database import Transaction, paced
from data.store.striking import Names


async def strike(tx: Transaction, names: Names) -> None:
    rows = await tx.all(
        """SELECT ki_history.id, guild_id, match_id, name, reason
        FROM profiles JOIN ki_history ON character_id = profiles.id
        WHERE guild_id IN (SELECT value FROM json_each(?)) AND owner_id != ? AND length(reason)""",
        (json.dumps(list(names.by_server)), names.user_id),
    )
    async for entry_id, guild_id, match_id, character, reason in paced(rows):
        if (struck := names.struck(reason, guild_id, match_id, but=[character])) != reason:
            tx.run("UPDATE ki_history SET reason = ? WHERE id = ?", (struck, entry_id))
    asked = "SELECT id, guild_id, json_extract(body, '$.reason') FROM ki_requests"
    async for number, guild_id, reason in paced(await tx.all(asked)):
        if reason and (struck := names.struck(reason, guild_id)) != reason:
            sql = "UPDATE ki_requests SET body = json_set(body, '$.reason', ?) WHERE id = ?"
            tx.run(sql, (struck, number))
