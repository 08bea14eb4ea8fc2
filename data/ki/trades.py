"""What two members have lately traded with each other."""

import json
from collections import Counter

from data.db.database import Reader
from rules.ki.characters import changes


async def gained_from(
    reader: Reader, guild_id: int, user_id: int, other_id: int, since: float
) -> Counter[str]:
    """The goods that one member's characters have gained from another's. A loss is below 0."""
    rows = await reader.column(
        """SELECT own.fields FROM profiles AS mine
        CROSS JOIN ki_history AS own ON own.character_id = mine.id
        CROSS JOIN ki_history AS other ON other.act_id = own.act_id AND other.id != own.id
        CROSS JOIN profiles AS theirs ON theirs.id = other.character_id
        WHERE mine.owner_id = ? AND mine.game = 'ki' AND mine.guild_id = ? AND theirs.owner_id = ?
            AND own.what = 'Trade' AND own.at > ? AND NOT own.undone AND own.unpaid = '{}'""",
        (user_id, guild_id, other_id, since),
    )
    gained = Counter[str]()
    for fields in rows:
        gained.update(changes.gains(json.loads(fields)))
    return gained
