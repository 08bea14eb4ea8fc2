"""The ledger: every result and correction, in the order they happened. It is only added to."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal, NamedTuple

from data.db.database import Reader, Transaction, from_row
from data.store import anonymous, seasons
from data.store.ladders import Rating, Result
from rules.inputs import INPUT, Input

Kind = Literal["result", "correction", "carried"]


@dataclass(frozen=True)
class PlayerResult:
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
    lines: tuple[PlayerResult, ...]
    played: bool = True
    """False if the match was cut short before it had really begun."""
    season: int = 1
    """A correction has the season of the result that it corrects."""

    @property
    def counts(self) -> bool:
        return self.rated and any(line.result for line in self.lines)

    def counts_for(self, line: PlayerResult) -> bool:
        """A match that was never really played earns nothing, but quitting one is still a loss."""
        return self.rated and line.result is not None and (self.played or line.result == "loss")


class Counted(NamedTuple):
    """A row of `results`, from which head-to-head records are read."""

    match_id: int
    user_id: int
    guild_id: int
    game: str
    side: int
    result: str


@dataclass(frozen=True)
class Mark:
    """Enough to tell whether what was read from the ledger still holds."""

    last_entry: int
    last_erased: int
    running_season: int


async def mark(reader: Reader, guild_id: int) -> Mark:
    last_entry = await reader.value("SELECT coalesce(max(id), 0) FROM ledger")
    return Mark(last_entry, await anonymous.latest(reader), await seasons.running(reader, guild_id))


async def append(tx: Transaction, entry: Entry) -> None:
    entry_id = await tx.value(
        """INSERT INTO ledger (guild_id, game, match_id, kind, rated, at, played, season)
        VALUES (:guild_id, :game, :match_id, :kind, :rated, :at, :played, :season) RETURNING id""",
        vars(entry),
    )
    for number, line in enumerate(entry.lines):
        tx.insert("ledger_lines", {"entry_id": entry_id, "line": number, **vars(line)})


async def of_match(reader: Reader, match_id: int) -> list[Entry]:
    """Its result, and then any corrections. The last is the one that stands."""
    return await _entries(reader, "match_id = ?", match_id)


async def of_ladder(
    reader: Reader, guild_id: int, game: str, season: int | None = None
) -> list[Entry]:
    where = "guild_id = ? AND game = ? AND season = coalesce(?, season)"
    return await _entries(reader, where, guild_id, game, season)


async def between(
    reader: Reader, guild_id: int, game: str, season: int, after_id: int, last_id: int
) -> list[Entry]:
    """Part of a season, by the entries' ids."""
    where = "guild_id = ? AND game = ? AND season = ? AND id > ? AND id <= ?"
    return await _entries(reader, where, guild_id, game, season, after_id, last_id)


async def meetings_before(reader: Reader, entry: Entry, since: float) -> list[Entry]:
    """The season's rated entries since a time in which two or more of an entry's members met."""
    where = """match_id IN (
        SELECT match_id FROM ledger_lines CROSS JOIN ledger ON id = entry_id
        WHERE user_id IN (SELECT value FROM json_each(?))
            AND (guild_id, game, season, kind) = (?, ?, ?, 'result') AND rated AND at > ?
        GROUP BY entry_id HAVING count(*) > 1)"""
    members = json.dumps([line.user_id for line in entry.lines])
    ladder = entry.guild_id, entry.game, entry.season
    return standing(await _entries(reader, where, members, *ladder, since))


async def of_server(reader: Reader, guild_id: int, since: float) -> list[Entry]:
    """The rated results since a time, as they now stand."""
    where = """match_id IN (
        SELECT match_id FROM ledger WHERE guild_id = ? AND kind = 'result' AND rated AND at > ?)"""
    return standing(await _entries(reader, where, guild_id, since))


def standing(entries: Sequence[Entry], kind: Kind = "result") -> list[Entry]:
    """The entries of one kind. A correction takes the place and the time of what it corrects."""
    latest = {entry.match_id: entry for entry in entries}
    return [
        entry if (last := latest[entry.match_id]) is entry else replace(last, at=entry.at)
        for entry in entries
        if entry.kind == kind
    ]


async def correction(reader: Reader, match_id: int) -> Entry | None:
    """The one that stands, if a match has any."""
    found = await _entries(reader, "match_id = ? AND kind = 'correction'", match_id)
    return found[-1] if found else None


async def latest_matches(reader: Reader, guild_id: int, limit: int) -> list[int]:
    sql = "SELECT match_id FROM ledger WHERE guild_id = ? ORDER BY id DESC LIMIT ?"
    return await reader.column(sql, (guild_id, limit))


async def inputs_of(reader: Reader, match_id: int) -> list[tuple[Input, int | None]]:
    """A match's log, with the member who gave each input."""
    rows = await reader.all("SELECT body, actor_id FROM inputs WHERE match_id = ?", (match_id,))
    return [(INPUT.validate_json(row["body"]), row["actor_id"]) for row in rows]


async def ladders(reader: Reader) -> list[tuple[int, str]]:
    """Every server and game that has an entry or a rating."""
    tables = ("ledger", "carried_ratings", "ratings", "season_ratings", "results")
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


def add_totals(tx: Transaction, ratings: Iterable[Rating], results: Iterable[Counted]) -> None:
    for rating in ratings:
        tx.insert("ratings", asdict(rating), replace=True)
    for result in results:
        tx.insert("results", result._asdict())


def replace_results(tx: Transaction, match_id: int, results: Iterable[Counted]) -> None:
    tx.run("DELETE FROM results WHERE match_id = ?", (match_id,))
    add_totals(tx, (), results)


def clear_totals(tx: Transaction, guild_id: int, game: str) -> None:
    for table in ("ratings", "season_ratings", "results"):
        tx.run(f"DELETE FROM {table} WHERE guild_id = ? AND game = ?", (guild_id, game))


async def _entries(reader: Reader, where: str, *values: object) -> list[Entry]:
    rows = await reader.all(
        f"SELECT * FROM ledger JOIN ledger_lines ON entry_id = id WHERE {where} ORDER BY id, line",
        values,
    )
    lines = defaultdict(list)
    for row in rows:
        lines[row["id"]].append(
            PlayerResult(row["side"], row["user_id"], row["name"], row["result"])
        )
    return [
        Entry(
            row["guild_id"],
            row["game"],
            row["match_id"],
            row["kind"],
            bool(row["rated"]),
            row["at"],
            tuple(lines[row["id"]]),
            bool(row["played"]),
            row["season"],
        )
        for row in rows
        if row["line"] == 0
    ]
