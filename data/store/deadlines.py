"""Stored deadlines, and what happens to them when the bot has been away."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from data.db.database import Reader, Transaction
from data.store import meta

LEAST_TIME_BACK = 30
# A message can arrive well before the bot stops and still be unread when it does.
_UNREAD_MARGIN = 300
_AWAY_SINCE = "away_since"
REACHABLE = "guild_id NOT IN (SELECT guild_id FROM outages)"
_LEFT_OUT = "left_out"
"""In `meta`: by game, since when the host's config has left it out, as JSON."""
IN_PLAY = f"""{REACHABLE} AND game NOT IN (
    SELECT key FROM json_each((SELECT value FROM meta WHERE key = '{_LEFT_OUT}')))"""
"""A condition on matches: those whose clocks run."""


@dataclass(frozen=True)
class Schedule:
    """An indexed column of times at which something is due. NULL is never."""

    table: str
    column: str
    only: str = "true"
    """A condition in SQL. Other rows wait, whatever their time."""

    async def due(self, reader: Reader, now: float) -> list[int]:
        sql = f"""SELECT id FROM {self.table} WHERE {self.column} <= ? AND {self.only}
            ORDER BY {self.column}"""
        return await reader.column(sql, (now,))

    async def next_after(self, reader: Reader, now: float) -> float | None:
        sql = f"SELECT min({self.column}) FROM {self.table} WHERE {self.column} > ?"
        found: float | None = await reader.value(sql, (now,))
        return found


TURNS = Schedule("matches", "deadline", IN_PLAY)
REMINDERS = Schedule("matches", "remind_at", f"{IN_PLAY} AND unshown_from IS NULL")
REVIEWS = Schedule("matches", "review_at", IN_PLAY)


async def of_match(reader: Reader, match_id: int) -> float | None:
    sql = "SELECT deadline FROM matches WHERE id = ?"
    deadline: float | None = await reader.value(sql, (match_id,))
    return deadline


async def last_seen(reader: Reader) -> float:
    """The latest moment at which the bot is known to have been listening."""
    if (pinned := await meta.recall(reader, _AWAY_SINCE)) is not None:
        return float(pinned)
    last_input = await reader.value("SELECT at FROM inputs ORDER BY id DESC LIMIT 1")
    return float(max(await meta.recall(reader, "last_seen") or 0, last_input or 0))


async def pin_last_seen(tx: Transaction) -> None:
    """Until the clocks restart, inputs that the bot makes itself don't show that it listened."""
    meta.remember(tx, _AWAY_SINCE, await last_seen(tx))


def mark_seen(tx: Transaction, now: float) -> None:
    meta.remember(tx, "last_seen", now)


def give_back(tx: Transaction, since: float, now: float, typed_games: Sequence[str]) -> None:
    """Restart every clock with what it had left, and mark where typed messages may be unread."""
    _give_back(tx, since, now, typed_games, IN_PLAY)
    meta.forget(tx, _AWAY_SINCE)
    mark_seen(tx, now)


async def playing_servers(reader: Reader) -> list[int]:
    sql = "SELECT DISTINCT +guild_id FROM matches WHERE ended_at IS NULL AND paused_by IS NULL"
    return await reader.column(sql)


async def held_servers(reader: Reader) -> set[int]:
    return set(await reader.column("SELECT guild_id FROM outages"))


def hold_server(tx: Transaction, guild_id: int, since: float) -> None:
    tx.run("INSERT OR IGNORE INTO outages (guild_id, since) VALUES (?, ?)", (guild_id, since))


async def release_server(
    tx: Transaction, guild_id: int, now: float, typed_games: Sequence[str]
) -> None:
    sql = "DELETE FROM outages WHERE guild_id = ? RETURNING since"
    if (since := await tx.value(sql, (guild_id,))) is not None:
        _give_back(tx, since, now, typed_games, f"guild_id = {guild_id:d}")


async def hold_games(tx: Transaction, games: Sequence[str]) -> None:
    """At a start, stop these games' clocks, and let those of any game that is back run again."""
    held: dict[str, float] = json.loads(await meta.recall(tx, _LEFT_OUT) or "{}")
    if held.keys() == set(games):
        return
    seen = await last_seen(tx)
    for game in held.keys() - set(games):
        # This brings them level with all other clocks, which `give_back` then restarts.
        _give_back(tx, held[game], seen, (), f"{REACHABLE} AND game = '{game}'")
    meta.remember(tx, _LEFT_OUT, json.dumps({game: held.get(game, seen) for game in games}))


def _give_back(
    tx: Transaction, since: float, now: float, typed_games: Sequence[str], where: str
) -> None:
    # No typed games means that no message was missed, so quiet boards need no reading either.
    # One statement, since each pass over the open matches rewrites a page for every one.
    tx.run(
        f"""UPDATE matches SET
            deadline = :now + max(:least, deadline - min(:now, max(:since, turn_started_at))),
            review_at = review_at + max(0, :now - max(:since, active_at)),
            behind_since = coalesce(behind_since, CASE
                WHEN paused_by IS NULL AND :typed != '[]'
                    AND (quiet OR game IN (SELECT value FROM json_each(:typed)))
                THEN :since - :margin END)
        WHERE ended_at IS NULL AND {where}""",
        {
            "now": now,
            "since": since,
            "least": LEAST_TIME_BACK,
            "typed": json.dumps(list(typed_games)),
            "margin": _UNREAD_MARGIN,
        },
    )


async def behind(reader: Reader) -> list[int]:
    """The matches whose messages may be unread, nearest deadline first."""
    return await reader.column(
        "SELECT id FROM matches WHERE behind_since IS NOT NULL ORDER BY deadline NULLS LAST"
    )


async def is_behind(reader: Reader, match_id: int) -> bool:
    sql = "SELECT behind_since IS NOT NULL FROM matches WHERE id = ?"
    row = await reader.by_key(sql, (match_id,))
    return bool(row and row[0])


async def caught_up(tx: Transaction, match_id: int, not_before: float) -> float | None:
    """Returns the match's deadline, which is put off to `not_before` if it was earlier."""
    deadline: float | None = await tx.value(
        """UPDATE matches SET behind_since = NULL, deadline = max(deadline, ?)
        WHERE id = ? RETURNING deadline""",
        (not_before, match_id),
    )
    return deadline
