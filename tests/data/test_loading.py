"""Loading keeps engines between calls, and must never show anything but what is stored."""

import sqlite3
from contextlib import closing

import pytest

from data.match import Entrant
from rules.inputs import Move


async def test_a_trial_on_a_loaded_match_leaves_no_trace(server):
    await server.duel()
    trial = await server.match()
    trial.run.apply(Move(seat=0, do="block"))
    renamed = trial.game.players[0].model_copy(update={"name": "Zed"})
    trial.reseat(0, Entrant(user_id=1, name="Zed"), renamed)
    match = await server.match()
    assert (match.seats[0].name, match.game.players[0].name) == ("Alice", "Alice")
    assert match.state.pending == (None, None)


async def test_another_programs_change_shows_at_once(server):
    await server.duel()
    await server.match()
    with closing(sqlite3.connect(server.bot.db.path)) as other, other:
        other.execute("UPDATE seats SET player = json_set(player, '$.name', 'Zed')")
        other.execute(
            "UPDATE matches SET options = json_set(options, '$.full_clock', json('true'))"
        )
    game = (await server.match()).game
    assert (game.players[0].name, game.options.full_clock) == ("Zed", True)


async def test_a_failed_statement_stops_those_sent_with_it(server):
    db = server.bot.db
    with pytest.raises(sqlite3.IntegrityError):
        async with db.transaction() as tx:
            for guild_id in (1, 1, 2):
                tx.insert("outages", {"guild_id": guild_id, "since": 0})
    assert await db.read.by_key("SELECT 1 FROM outages") is None
