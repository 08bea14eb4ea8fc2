"""Computing ladders afresh from the ledger, to replace the stored ones or to check them."""

from math import isclose

from bot.ledger.ratings import Ratings, totals
from data.db.database import Reader, Transaction
from data.store import ledger, seasons
from data.store.ladders import Rating


async def rebuild(tx: Transaction, guild_id: int, game: str) -> None:
    ledger.clear_totals(tx, guild_id, game)
    for season in range(1, await seasons.running(tx, guild_id) + 1):
        entries = await ledger.of_ladder(tx, guild_id, game, season)
        ratings, results = await computed(tx, guild_id, game, season, entries)
        await seasons.change_table(tx, guild_id, season, (), ratings.values())
        ledger.add_totals(tx, (), results)


async def faults(reader: Reader) -> list[str]:
    found = []
    for guild_id, game in await ledger.ladders(reader):
        wrong, results = set(), set()
        for season in range(1, await seasons.running(reader, guild_id) + 1):
            entries = await ledger.of_ladder(reader, guild_id, game, season)
            ratings, counted = await computed(reader, guild_id, game, season, entries)
            wrong |= _differing(ratings, await kept(reader, guild_id, game, season))
            results |= counted
        _, stored_results = await ledger.totals(reader, guild_id, game)
        wrong |= {row.user_id for row in results ^ stored_results}
        found += [
            f"The {game} ladder of server {guild_id} differs from the ledger for member {user_id}. "
            "battleboard rebuild repairs that."
            for user_id in sorted(wrong)
        ]
    return found


async def computed(
    reader: Reader, guild_id: int, game: str, season: int, entries: list[ledger.Entry]
) -> tuple[Ratings, set[ledger.Counted]]:
    carried = await ledger.carried_ratings(reader, guild_id, game) if season == 1 else []
    return totals(entries, carried)


async def kept(reader: Reader, guild_id: int, game: str, season: int) -> Ratings:
    return {r.user_id: r for r in await seasons.whole_table(reader, guild_id, game, season)}


def _differing(one: Ratings, other: Ratings) -> set[int]:
    return {user for user in {*one, *other} if not same(one.get(user), other.get(user))}


def same(one: Rating | None, other: Rating | None) -> bool:
    """Another machine may round the last digit differently, and members change their names."""
    if one is None or other is None:
        return False
    close = isclose(one.mu, other.mu, abs_tol=1e-9) and isclose(one.sigma, other.sigma)
    return close and vars(one) == vars(other) | {"name": one.name, "mu": one.mu, "sigma": one.sigma}
