"""Where a member's name is stored, so that a new one can take its place."""

from data.db.database import Reader, Transaction

_SEATS = """user_id = :user AND name != :name
    AND (SELECT guild_id FROM matches WHERE id = match_id) = :guild"""
_RATINGS = "user_id = :user AND guild_id = :guild AND name != :name"
_ENTRANTS = """user_id = :user AND name != :name
    AND (SELECT guild_id FROM cups WHERE id = cup_id) = :guild"""
_PLACES = {
    "seats": _SEATS,
    "ratings": _RATINGS,
    "season_ratings": _RATINGS,
    "cup_entrants": _ENTRANTS,
}
_LATEST_SEATS = """(SELECT * FROM seats WHERE user_id = :user AND open = {} ORDER BY match_id DESC
    LIMIT 50)"""
_OUTDATED = "SELECT " + " OR ".join(
    f"EXISTS (SELECT 1 FROM {rows} WHERE {where})"
    for rows, where in [
        *((_LATEST_SEATS.format(is_open), _SEATS) for is_open in (1, 0)),
        ("ratings", _RATINGS),
        ("cup_entrants", _ENTRANTS),
    ]
)
"""It stands in the way of a member's first click, so it looks at a bounded number of rows."""


async def is_outdated(reader: Reader, guild_id: int, user_id: int, name: str) -> bool:
    row = await reader.by_key(_OUTDATED, {"guild": guild_id, "user": user_id, "name": name})
    return bool(row and row[0])


def rename_in_records(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    """Everywhere but in open matches, which are changed under their lock."""
    values = {"guild": guild_id, "user": user_id, "name": name}
    tx.run(
        f"""UPDATE seats SET player = json_set(player, '$.name', :name) WHERE open = 0 AND {_SEATS}
            AND CASE WHEN json_valid(player) THEN json_extract(player, '$.name') END = name
            AND NOT EXISTS (SELECT 1 FROM profiles
                WHERE id = CAST(substr(ref, 2) AS INTEGER) AND profiles.name = seats.name)""",
        values,
    )
    for table, where in _PLACES.items():
        tx.run(f"UPDATE {table} SET name = :name WHERE {where}", values)


async def of_profile(reader: Reader, profile_id: int | None) -> str | None:
    name: str | None = await reader.value("SELECT name FROM profiles WHERE id = ?", (profile_id,))
    return name
