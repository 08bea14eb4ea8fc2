"""Computing ladders afresh from the ledger, to replace the stored ones or to check them."""

import asyncio
from dataclasses import replace
from math import isclose

from bot import _ratings
from data import _ledger
from data.database import Reader, Transaction
from data.ladders import Rating


async def rebuild(tx: Transaction, guild_id: int, game: str) -> None:
    ratings, results = await _computed(tx, guild_id, game)
    await _ledger.clear_totals(tx, guild_id, game)
    await _ledger.add_totals(tx, ratings.values(), results)


async def faults(reader: Reader) -> list[str]:
    found = []
    for guild_id, game in await _ledger.ladders(reader):
        ratings, results = await _computed(reader, guild_id, game)
        stored, stored_results = await _ledger.totals(reader, guild_id, game)
        kept = {rating.user_id: rating for rating in stored}
        wrong = {user for user in {*ratings, *kept} if not _same(ratings.get(user), kept.get(user))}
        wrong |= {row.user_id for row in results ^ stored_results}
        found += [
            f"The {game} ladder of server {guild_id} differs from the ledger for member {user_id}. "
            "battleboard rebuild repairs that."
            for user_id in sorted(wrong)
        ]
    return found


async def _computed(
    reader: Reader, guild_id: int, game: str
) -> tuple[_ratings.Ratings, set[_ledger.Counted]]:
    entries = await _ledger.of_ladder(reader, guild_id, game)
    carried = await _ledger.carried_ratings(reader, guild_id, game)
    return await asyncio.to_thread(_ratings.totals, entries, carried)


def _same(one: Rating | None, other: Rating | None) -> bool:
    """Another machine may round the last digit differently, and members change their names."""
    if one is None or other is None:
        return False
    close = isclose(one.mu, other.mu, abs_tol=1e-9) and isclose(one.sigma, other.sigma)
    return close and replace(other, name=one.name, mu=one.mu, sigma=one.sigma) == one
