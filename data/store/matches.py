"""Saving, loading and finding matches."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from cachetools import LRUCache

from data.db.database import Reader, Row, Transaction, paced
from data.db.unreadable import read_row, readable_rows
from data.match import AnyMatch, Entrant, Match, Origin, Terms
from data.store import history
from rules.catalog import GAMES
from rules.dice import SeededDice
from rules.game import AnyGame, Stored
from rules.inputs import End
from rules.run import Run, dump_state, load_state
from rules.values import Frozen, Refused

_PROGRESS = (
    "input_count",
    "moved_in",
    "missed",
    "turn_started_at",
    "active_at",
    "deadline",
    "paused_by",
    "time_left",
    "unshown_from",
    "pause_ends_at",
    "ended_at",
)
# These never change, or are written by delivery and the catch-up, so saving leaves them alone.
_READ_ONLY = ("id", "seed", "board_id", "created_at", "last_message_id", "behind_since", "origin")

_SELECT = """
    SELECT matches.*, digest, (
        SELECT json_group_array(json_object(
            'seat', seat, 'user_id', user_id, 'name', name, 'ref', ref, 'computer', computer,
            'controller_id', controller_id, 'player', player))
        FROM seats WHERE match_id = matches.id
    ) AS seating
    FROM matches LEFT JOIN contents ON contents.id = content_id
"""

_contents: LRUCache[tuple[str, int], Frozen] = LRUCache(200)
"""Parsed content, by digest and rules version. Thousands of matches share a few."""

_seatings: LRUCache[object, tuple[AnyGame, tuple[Entrant, ...]]] = LRUCache(
    2000, getsizeof=lambda seating: len(seating[1])
)
"""The engines and entrants of the matches in play, weighed by their seats. Neither is ever changed
in place, and the key is the stored text that they were built from, so an entry can't go stale."""


async def load(reader: Reader, match_id: int) -> AnyMatch | None:
    """Refuses a match that can't be read. The lists below leave it out."""
    row = await reader.by_key(f"{_SELECT} WHERE matches.id = ?", (match_id,))
    if not row:
        return None
    match = read_row("Match", row, await _builder(reader, [row]))
    await history.load_notes(reader, match, match.state)
    return match


async def open_for(
    reader: Reader, user_id: int, game: str | None = None, *, watched: bool = False
) -> list[AnyMatch]:
    """The open matches that a member plays in and, with `watched`, those that they only watch."""
    seated = """matches.id IN (SELECT match_id FROM seats WHERE user_id = ?1 AND open = 1
        UNION ALL SELECT match_id FROM controllers CROSS JOIN seats USING (match_id)
        WHERE controllers.user_id = ?1 AND controller_id = ?1 AND open = 1)"""
    found = await _find(
        reader, f"{seated} AND game = coalesce(?2, game) ORDER BY matches.id", user_id, game
    )
    return [match for match in found if watched or user_id in match.playing_members]


async def open_ids(reader: Reader) -> list[int]:
    return await reader.column("SELECT id FROM matches WHERE ended_at IS NULL ORDER BY id")


async def count_open_seats(reader: Reader, user_id: int) -> int:
    """Without loading a match, so those that the member only watches are counted too."""
    sql = "SELECT count(*) FROM seats WHERE user_id = ? AND open = 1"
    return int(await reader.value(sql, (user_id,)))


async def finished_for(
    reader: Reader,
    user_id: int,
    guild_id: int | None,
    game: str | None = None,
    skip: int = 0,
    limit: int = 25,
) -> list[AnyMatch]:
    """The last to end first, on one server or on all."""
    where = """matches.id IN (
        SELECT id FROM seats CROSS JOIN matches ON id = match_id
        WHERE user_id = ? AND open = 0
            AND guild_id = coalesce(?, guild_id) AND game = coalesce(?, game)
        ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?
    ) ORDER BY ended_at DESC, matches.id DESC"""
    return await _find(reader, where, user_id, guild_id, game, limit, skip)


async def hosted_by(
    reader: Reader, arranger_id: int, guild_id: int | None, *, over: bool, limit: int = 25
) -> list[AnyMatch]:
    """The last to end first, on one server or on all."""
    where = """arranger_id = ? AND guild_id = coalesce(?, guild_id) AND (ended_at IS NOT NULL) = ?
        ORDER BY ended_at DESC, matches.id DESC LIMIT ?"""
    return await _find(reader, where, arranger_id, guild_id, over, limit)


async def open_on(
    reader: Reader, guild_id: int, limit: int = 25, game: str | None = None
) -> list[AnyMatch]:
    where = """guild_id = ? AND ended_at IS NULL AND game = coalesce(?, game)
        ORDER BY matches.id DESC LIMIT ?"""
    return await _find(reader, where, guild_id, game, limit)


async def open_in(reader: Reader, channel_id: int) -> list[AnyMatch]:
    """The open matches that are posted in a thread or channel, whoever plays them."""
    return await _find(reader, "board_id = ? AND ended_at IS NULL LIMIT 25", channel_id)


async def at_board(
    reader: Reader, channel_id: int, user_id: int, game: str | None
) -> list[AnyMatch]:
    """The open match whose thread this is, or the member's own in a shared channel."""
    where = """board_id = ? AND ended_at IS NULL AND game = coalesce(?, game) AND (
        board_id != channel_id
        OR EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id
            AND ? IN (user_id, controller_id)))"""
    return await _find(reader, where, channel_id, game, user_id)


async def ended_in(reader: Reader, guild_id: int, thread_id: int) -> list[AnyMatch]:
    """The finished match whose thread this is, if any."""
    where = "guild_id = ? AND ended_at IS NOT NULL AND board_id = ? AND board_id != channel_id"
    return await _find(reader, where, guild_id, thread_id)


async def insert(
    tx: Transaction,
    terms: Terms,
    content: Frozen,
    seed: str,
    now: float,
    origin: Origin,
) -> int:
    body = content.model_dump_json()
    digest = hashlib.sha256(f"{terms.game} {body}".encode()).hexdigest()
    tx.run("INSERT OR IGNORE INTO contents (digest, body) VALUES (?, ?)", (digest, body))
    values = terms.model_dump() | {"options": json.dumps(terms.options)}
    match_id = await tx.value(
        """INSERT INTO matches
            (game, guild_id, channel_id, board_id, options, clock, rated, seed, created_at,
             origin, arranger_id, quiet, rules_version, content_id)
        VALUES (:game, :guild_id, :channel_id, :channel_id, :options, :clock, :rated, :seed, :now,
            :origin, :arranger_id, :quiet, :version,
            (SELECT id FROM contents WHERE digest = :digest))
        RETURNING id""",
        values
        | {
            "seed": seed,
            "now": now,
            "digest": digest,
            "origin": origin,
            "version": GAMES[terms.game].rules_version,
        },
    )
    return int(match_id)


def progress(match: AnyMatch) -> dict[str, Any]:
    return {name: getattr(match, name) for name in (*_PROGRESS, "turn")}


def save(tx: Transaction, match: AnyMatch, stored: Mapping[str, Any] | None = None) -> None:
    """`stored` is its `progress` as loaded. Setting a column rewrites a page of every index on it,
    even if the value stays, so those are left out."""
    run, changes = match.run, progress(match)
    if stored:
        changes = {name: value for name, value in changes.items() if value != stored[name]}
    if "unshown_from" in changes:
        # Delivery may have moved the deadline since the match was loaded, so it is always written.
        seats = [match.seat_of(user_id) for user_id in match.awaited_members]
        changes |= {"unshown_to": json.dumps(seats), "deadline": match.deadline}
    changes |= {
        "state": dump_state(run.game, run.state),
        "dice_used": run.dice.used,
        "ending": run.ending and run.ending.model_dump_json(),
        "missed_by": json.dumps(match.missed_by),
    }
    settings = ", ".join(f"{name} = ?" for name in changes)
    tx.run(f"UPDATE matches SET {settings} WHERE id = ?", (*changes.values(), match.id))
    if match.over:
        tx.run("UPDATE seats SET open = 0 WHERE match_id = ?", (match.id,))


def save_seats(tx: Transaction, match: AnyMatch, numbers: Sequence[int]) -> None:
    for number in numbers:
        seat, player = match.seats[number], match.game.players[number].model_dump_json()
        tx.run(
            """INSERT OR REPLACE INTO seats
                (match_id, seat, user_id, name, ref, computer, controller_id, player, open)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                match.id,
                number,
                seat.user_id,
                seat.name,
                seat.ref,
                seat.computer,
                seat.controller_id,
                player,
                not match.over,
            ),
        )
        if seat.controller_id:
            sql = "INSERT OR IGNORE INTO controllers (user_id, match_id) VALUES (?, ?)"
            tx.run(sql, (seat.controller_id, match.id))


def unrate(tx: Transaction, match_id: int) -> None:
    tx.run("UPDATE matches SET rated = 0 WHERE id = ?", (match_id,))


def note_former_seat(tx: Transaction, user_id: int, match_id: int, seat: int) -> None:
    sql = "INSERT OR IGNORE INTO former_seats (user_id, match_id, seat) VALUES (?, ?, ?)"
    tx.run(sql, (user_id, match_id, seat))


async def once_sat_in(reader: Reader, user_id: int, match_id: int) -> bool:
    sql = "SELECT 1 FROM former_seats WHERE user_id = ? AND match_id = ?"
    return bool(await reader.value(sql, (user_id, match_id)))


async def _find(reader: Reader, where: str, *values: Any) -> list[AnyMatch]:
    rows = await reader.all(f"{_SELECT} WHERE {where}", values)
    build, found = await _builder(reader, rows), []
    async for row in paced(rows, 2):  # A large tournament takes milliseconds to build.
        found += readable_rows("Match", [row], build)
    for match in found:
        await history.load_notes(reader, match, match.state)
    return found


async def _builder(reader: Reader, rows: Sequence[Row]) -> Callable[[Row], AnyMatch]:
    """What makes a match of each of these rows."""
    contents: dict[tuple[str, int], Any] = {}
    for row in rows:
        key = row["digest"], row["rules_version"]
        if key not in contents:
            sql = "SELECT body FROM contents WHERE id = ?"
            contents[key] = _contents.get(key) or await reader.value(sql, (row["content_id"],))

    def build(row: Row) -> AnyMatch:
        key = row["digest"], row["rules_version"]
        if isinstance(contents[key], str):
            contents[key] = _contents[key] = _read(row, "content", contents[key])
        return _build(row, contents[key])

    return build


def _read(row: Row, part: Stored, body: str) -> Any:
    game_type, version = GAMES[row["game"]], row["rules_version"]
    if game_type.upgrade_steps(part, version):
        body = json.dumps(game_type.upgraded(part, json.loads(body), version))
    return getattr(game_type, f"{part}_type").model_validate_json(body)


def _seating(row: Row, content: Frozen) -> tuple[AnyGame, tuple[Entrant, ...]]:
    seating = sorted(json.loads(row["seating"]), key=itemgetter("seat"))
    players = [_read(row, "player", seat["player"]) for seat in seating]
    options = _read(row, "options", row["options"])
    game = GAMES[row["game"]].under(row["rules_version"], content, options, players)
    if len(players) < game.seats[0]:
        raise Refused("a seat is gone")
    names = Entrant.model_fields
    return game, tuple(Entrant(**{name: seat[name] for name in names}) for seat in seating)


def _build(row: Row, content: Frozen | None) -> AnyMatch:
    if content is None:
        raise Refused("its content is gone")
    key = tuple(row[name] for name in ("game", "rules_version", "digest", "options", "seating"))
    if key not in _seatings:
        _seatings[key] = _seating(row, content)
    game, seats = _seatings[key]
    terms = Terms(
        options=game.options.model_dump(mode="json"),
        **{name: row[name] for name in Terms.model_fields if name != "options"},
    )
    run = Run(
        game,
        load_state(game, row["state"]),
        SeededDice(row["new_seed"] or row["seed"], row["dice_used"]),
        row["turn"],
        row["ending"] and End.model_validate_json(row["ending"]),
        applied=row["input_count"],
    )
    columns = {name: row[name] for name in (*_READ_ONLY, *_PROGRESS)}
    columns["missed_by"] = tuple(json.loads(row["missed_by"]))
    return Match(terms=terms, seats=list(seats), run=run, **columns)
