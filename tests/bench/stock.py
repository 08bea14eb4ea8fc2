"""Large databases, made by copying the rows of matches that the engines really played."""

import os
import sqlite3
import time
from contextlib import closing
from random import Random

from bot.durations import DAY
from bot.referee.edit import MatchEdit
from bot.referee.origins import OriginRules
from data.contents import load_content
from data.db.database import Database
from data.match import Entrant, Match, Terms
from data.store import history, matches
from rules.catalog import GAMES
from rules.dice import SeededDice
from rules.run import Run
from tests.bench.wire import SERVERS

ORIGINALS = 8
"""Of each game, open and finished alike."""
MATCHES_A_MEMBER = 10
STRATEGIES = {name: game.strategies[0] for name, game in GAMES.items()} | {"blob": "easy"}
"""Blob Fighter's hard player takes too long over a whole match against itself."""


def lineup(game_type, content, number, rng):
    """Free-form gets sealed rounds that follow each other, since the benchmark has no host."""
    if game_type.id != "freeform":
        return game_type.lineup(content, number, rng)
    options, players = game_type.lineup(content, 0, rng)
    return options.model_copy(update={"repeat": True}), players


async def write_match(db, game, seed, turns=None, computer=None, clock=DAY):
    """Play a match up to a turn, or to its end, and store it as the referee would.

    With `computer`, that strategy takes over every seat but the first.
    """
    options = game.options.model_dump(mode="json")
    terms = Terms(game=game.id, guild_id=1, channel_id=1, options=options, clock=clock, rated=False)
    seats = [Entrant(user_id=n + 1, name=player.name) for n, player in enumerate(game.players)]
    if computer:
        seats[1:] = [Entrant(user_id=None, name="Computer", computer=computer)] * len(seats[1:])
    run, rng = Run.start(game, SeededDice(seed))[0], Random(seed)
    async with db.transaction() as tx:
        match_id = await matches.insert(tx, terms, game.content, seed, time.time(), "challenge")
        match = Match(match_id, terms, seats, run, seed, 1, time.time())
        edit = MatchEdit(match, None, OriginRules())
        edit.start_clock()
        while not match.over and run.turn != turns:
            if not run.waiting:  # The turn of a Free-form host is skipped.
                edit.expire()
                continue
            seat = run.waiting[0]
            edit.apply(run.computer_move(seat, STRATEGIES[game.id], rng), seat + 1)
        match.unshown_from = None  # As if its turn had been posted.
        if match.over:
            match.ended_at, match.deadline = edit.now, None
        matches.save_seats(tx, match, range(len(seats)))
        matches.save(tx, match)
        history.append(tx, match, edit.logged, edit.now)
    return match


async def write_originals(path):
    """Finished matches of every game, and open ones stopped at even steps through a match."""
    db = Database(path)
    await db.open()
    for game_type in GAMES.values():
        content = load_content(game_type)
        for number in range(ORIGINALS):
            seed = f"{number:032x}"
            game = game_type(content, *lineup(game_type, content, number, Random(seed)))
            whole = await write_match(db, game, seed)
            turns = game.options.rounds if game.id == "freeform" else whole.turn - 1
            await write_match(db, game, seed, 1 + turns * number // ORIGINALS)
    await db.close()


async def fill(path, originals, open_matches, finished_matches):
    """The open ones are scattered among the finished ones."""
    db = Database(path)
    await db.open()
    await db.close()
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
            CREATE TEMP TABLE plan (copy INTEGER PRIMARY KEY, original INTEGER);"""
        )
        sql.execute("ATTACH ? AS played", (str(originals),))
        finished, running = (
            [n for (n,) in sql.execute(f"SELECT id FROM played.matches WHERE ended_at {test} NULL")]
            for test in ("IS NOT", "IS")
        )
        plan = [running[n % len(running)] for n in range(open_matches)]
        plan += [finished[n % len(finished)] for n in range(finished_matches)]
        Random(1).shuffle(plan)
        sql.executemany("INSERT INTO plan VALUES (NULL, ?)", [(n,) for n in plan])

        member = f"1 + (copy * 2 + seat) % {len(plan) * 2 // MATCHES_A_MEMBER}"
        server = f"1 + copy % {SERVERS}"
        sql.execute("INSERT INTO contents SELECT * FROM played.contents")
        _copy(
            sql,
            "matches",
            id="copy",
            guild_id=server,
            channel_id=server,
            board_id=f"{SERVERS} + copy",
            deadline="deadline - copy % 3600",
            review_at="deadline + 30 * 86400",
        )
        _copy(sql, "seats", match_id="copy", user_id=member)
        _copy(sql, "inputs", id="NULL", match_id="copy")
        _copy(sql, "snapshots", match_id="copy")
        sql.execute(
            """INSERT INTO members (user_id, dm_channel_id)
            SELECT DISTINCT user_id, user_id FROM seats"""
        )
        sql.commit()
    os.sync()  # Or the first commits to be timed would wait for all of this.


def _copy(sql, table, **changed):
    columns = [row[1] for row in sql.execute(f"PRAGMA main.table_info({table})")]
    values = ", ".join(changed.get(column, column) for column in columns)
    key = "id" if table == "matches" else "match_id"
    sql.execute(
        f"""INSERT INTO main.{table} ({", ".join(columns)})
        SELECT {values} FROM plan CROSS JOIN played.{table} ON {key} = original"""
    )
