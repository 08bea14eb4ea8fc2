"""The ledger: every result and correction, in the order they happened. It is only added to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from data.database import Reader, Transaction, from_row
from data.ladders import Rating, Result

Kind = Literal["result", "correction", "carried"]


@dataclass(frozen=True)
class Line:
    """One player's part in an entry."""

    side: int
    user_id: int | None
    """None for the computer. Below 0 for an erased member, the same number in all their lines."""
    name: str
    result: Result | None
    """None if the match counts for nothing."""


@dataclass(frozen=True)
class Entry:
    guild_id: int
    game: str
    match_id: int
    kind: Kind
    """A `carried` result is older than the ledger, and already counted in `carried_ratings`."""
    rated: bool
    at: float
    lines: tuple[Line, ...]

    @property
    def counts(self) -> bool:
        return self.rated and any(line.result for line in self.lines)


class Counted(NamedTuple):
    """A row of `results`, from which head-to-head records are read."""

    match_id: int
    user_id: int
    guild_id: int
    game: str
    side: int
    result: str


async def append(tx: Transaction, entry: Entry) -> None:
    entry_id = await tx.value(
        """INSERT INTO ledger (guild_id, game, match_id, kind, rated, at)
        VALUES (:guild_id, :game, :match_id, :kind, :rated, :at) RETURNING id""",
        vars(entry),
    )
    for number, line in enumerate(entry.lines):
        await tx.insert("ledger_lines", {"entry_id": entry_id, "line": number, **vars(line)})


async def of_match(reader: Reader, match_id: int) -> list[Entry]:
    """Its result, and then any corrections. The last is the one that stands."""
    return await _entries(reader, "match_id = ?", match_id)


async def of_ladder(reader: Reader, guild_id: int, game: str) -> list[Entry]:
    return await _entries(reader, "guild_id = ? AND game = ?", guild_id, game)


async def ladders(reader: Reader) -> list[tuple[int, str]]:
    """Every server and game that has an entry or a rating."""
    tables = ("ledger", "carried_ratings", "ratings", "results")
    rows = await reader.all(" UNION ".join(f"SELECT guild_id, game FROM {t}" for t in tables))
    return [(row["guild_id"], row["game"]) for row in rows]


async def carried_ratings(reader: Reader, guild_id: int, game: str) -> list[Rating]:
    sql = "SELECT * FROM carried_ratings WHERE guild_id = ? AND game = ?"
    return [from_row(Rating, row) for row in await reader.all(sql, (guild_id, game))]


async def totals(reader: Reader, guild_id: int, game: str) -> tuple[list[Rating], set[Counted]]:
    """What the ladder's tables hold now."""
    where = "WHERE guild_id = ? AND game = ?"
    ratings = await reader.all(f"SELECT * FROM ratings {where}", (guild_id, game))
    columns = ", ".join(Counted._fields)
    results = await reader.all(f"SELECT {columns} FROM results {where}", (guild_id, game))
    return [from_row(Rating, row) for row in ratings], {Counted(**row) for row in results}


async def add_totals(
    tx: Transaction, ratings: Iterable[Rating], results: Iterable[Counted]
) -> None:
    for rating in ratings:
        await tx.insert("ratings", asdict(rating), replace=True)
    for result in results:
        await tx.insert("results", result._asdict())


async def clear_totals(tx: Transaction, guild_id: int, game: str) -> None:
    for table in ("ratings", "results"):
        await tx.run(f"DELETE FROM {table} WHERE guild_id = ? AND game = ?", (guild_id, game))


async def make_anonymous(tx: Transaction, user_id: int) -> None:
    """The one change ever made to an entry. Opponents' ratings can still be computed after it."""
    lowest = await tx.value(
        """SELECT min(0, coalesce((SELECT min(user_id) FROM ledger_lines), 0),
            coalesce((SELECT min(user_id) FROM carried_ratings), 0))"""
    )
    for table in ("ledger_lines", "carried_ratings"):
        sql = f"UPDATE {table} SET user_id = ?, name = '' WHERE user_id = ?"
        await tx.run(sql, (lowest - 1, user_id))


async def _entries(reader: Reader, where: str, *values: object) -> list[Entry]:
    rows = await reader.all(
        f"SELECT * FROM ledger JOIN ledger_lines ON entry_id = id WHERE {where} ORDER BY id, line",
        values,
    )
    lines = defaultdict(list)
    for row in rows:
        lines[row["id"]].append(Line(row["side"], row["user_id"], row["name"], row["result"]))
    return [
        Entry(
            row["guild_id"],
            row["game"],
            row["match_id"],
            row["kind"],
            bool(row["rated"]),
            row["at"],
            tuple(lines[row["id"]]),
        )
        for row in rows
        if row["line"] == 0
    ]
