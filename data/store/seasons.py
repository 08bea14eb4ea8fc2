"""Closed seasons and their final tables. The running season's table is `ratings`."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from data.db.database import Reader, Transaction, from_row
from data.store.ladders import NOT_BANNED, Rating

_COLUMNS = ", ".join(Rating.__annotations__)


@dataclass(frozen=True)
class Season:
    guild_id: int
    number: int
    name: str
    ended_at: float


async def running(reader: Reader, guild_id: int) -> int:
    return int(
        await reader.value("SELECT count(*) + 1 FROM seasons WHERE guild_id = ?", (guild_id,))
    )


async def closed(reader: Reader, guild_id: int) -> list[Season]:
    """The latest first."""
    sql = "SELECT * FROM seasons WHERE guild_id = ? ORDER BY number DESC"
    return [from_row(Season, row) for row in await reader.all(sql, (guild_id,))]


async def has_ratings(reader: Reader, guild_id: int) -> bool:
    return bool(await reader.value("SELECT 1 FROM ratings WHERE guild_id = ? LIMIT 1", (guild_id,)))


def close(tx: Transaction, season: Season) -> None:
    tx.insert("seasons", asdict(season))
    tx.run(
        f"""INSERT INTO season_ratings (season, {_COLUMNS})
        SELECT ?, {_COLUMNS} FROM ratings WHERE guild_id = ?""",
        (season.number, season.guild_id),
    )
    tx.run("DELETE FROM ratings WHERE guild_id = ?", (season.guild_id,))


async def whole_table(reader: Reader, guild_id: int, game: str, season: int) -> list[Rating]:
    """Of any season, banned members included."""
    table, where = await _place(reader, guild_id, season)
    sql = f"SELECT * FROM {table} WHERE guild_id = ? AND game = ? {where}"
    return [from_row(Rating, row) for row in await reader.all(sql, (guild_id, game))]


async def change_table(
    tx: Transaction, guild_id: int, season: int, gone: Iterable[Rating], new: Iterable[Rating]
) -> None:
    """A member who is in the table keeps their name there, which is newer than the ledger's."""
    table, where = await _place(tx, guild_id, season)
    tx.run_many(
        f"DELETE FROM {table} WHERE user_id = ? AND guild_id = ? AND game = ? {where}",
        [(rating.user_id, guild_id, rating.game) for rating in gone],
    )
    column, value = (", season", f", {season:d}") if where else ("", "")
    values = ", ".join(f":{name}" for name in Rating.__annotations__)
    tx.run_many(
        f"""INSERT INTO {table} ({_COLUMNS}{column}) VALUES ({values}{value})
        ON CONFLICT DO UPDATE SET (mu, sigma, points, wins, draws, losses)
            = (:mu, :sigma, :points, :wins, :draws, :losses)""",
        map(vars, new),
    )


async def titles(reader: Reader, guild_id: int, user_id: int, now: float) -> list[tuple[str, str]]:
    """The name and game of each season in which a member had a win and nobody listed did better."""
    rows = await reader.all(
        f"""SELECT seasons.name, game FROM season_ratings AS own
        JOIN seasons ON (seasons.guild_id, number) = (own.guild_id, season)
        WHERE user_id = :user AND own.guild_id = :guild AND wins AND NOT EXISTS (
            SELECT 1 FROM season_ratings AS listed
            WHERE (guild_id, game, season) = (own.guild_id, own.game, own.season)
                AND points > own.points AND {NOT_BANNED})
        ORDER BY number DESC""",
        {"user": user_id, "guild": guild_id, "now": now},
    )
    return [(row["name"], row["game"]) for row in rows]


async def _place(reader: Reader, guild_id: int, season: int) -> tuple[str, str]:
    if season == await running(reader, guild_id):
        return "ratings", ""
    return "season_ratings", f"AND season = {season:d}"
