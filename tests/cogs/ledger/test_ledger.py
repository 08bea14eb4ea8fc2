"""Ladders can be computed again from the ledger, whatever is corrected or erased."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.ledger import ladder, rebuild
from bot.ledger.recount import Recount
from data.db.database import Database
from data.store import ledger
from tests.fixtures import FIRST, same_server
from tests.moderating import confirm, forfeit, win


async def ratings(server):
    rows = await server.bot.db.read.all("SELECT * FROM ratings WHERE game = 'blob'")
    return {row["name"]: (row["points"], row["wins"], row["draws"], row["losses"]) for row in rows}


async def correct(server, match_id, winners):
    match = await server.match(match_id)
    read = server.bot.db.read
    mark = await ledger.mark(read, match.terms.guild_id)
    recount = await Recount.of(read, mark, await ladder.correcting(read, match, winners))
    async with server.bot.db.transaction() as tx:
        await recount.enter(tx)
        await recount.write(tx)
    assert await rebuild.faults(server.bot.db.read) == []


async def test_a_correction_is_one_more_entry_and_the_ladder_follows(server):
    # Two newcomers end a first match on 1138 and 927, as test_ladders.py works out.
    await win(server, server.alice, server.bob)
    bob = (await server.match()).seat_of(server.bob.id)
    await correct(server, 1, (bob,))
    assert await ratings(server) == {"Bob": (1138, 1, 0, 0), "Alice": (927, 0, 0, 1)}
    await correct(server, 1, None)
    assert await ratings(server) == {}
    kinds = [entry.kind for entry in await ledger.of_match(server.bot.db.read, 1)]
    assert kinds == ["result", "correction", "correction"]


async def test_erasure_leaves_an_anonymous_entry_and_the_others_ratings_stand(server):
    await win(server, server.alice, server.bob)
    await win(server, server.carol, server.alice)
    before = await ratings(server)
    await confirm(server.alice, await server.alice.slash(server.channel, "privacy delete"))
    async with server.bot.db.transaction() as tx:
        await rebuild.rebuild(tx, server.guild.id, "blob")
    before["A former member"] = before.pop("Alice")
    assert await ratings(server) == before
    assert before["Carol"][0] > 1138  # She beat a winner, and not a newcomer.
    lines = await server.bot.db.read.all("SELECT user_id, name FROM ledger_lines WHERE user_id < 0")
    assert [tuple(line) for line in lines] == [(lines[0]["user_id"], "")] * 2


async def test_the_migration_keeps_every_rating_even_one_that_no_result_explains(tmp_path):
    path = shutil.copy(FIRST / "battleboard.db", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE ratings SET mu = mu + 1.5, wins = wins + 2 WHERE game = 'blob'")
        before = old.execute("SELECT * FROM ratings").fetchall()
    db = Database(tmp_path / "battleboard.db")
    await db.open()
    try:
        assert await rebuild.faults(db.read) == []
        async with db.transaction() as tx:
            for guild_id, game in await ledger.ladders(tx):
                await rebuild.rebuild(tx, guild_id, game)
        columns = "user_id, guild_id, game, name, mu, sigma, points, wins, draws, losses"
        after = await db.read.all(f"SELECT {columns} FROM ratings")
        assert len(before) == 8 and [tuple(row) for row in after] == before
    finally:
        await db.close()


async def test_a_result_from_before_the_ledger_can_be_corrected(tmp_path):
    shutil.copy(FIRST / "battleboard.db", tmp_path)
    async with same_server(tmp_path, later=60) as server:
        match = await server.match(1)
        (winner,) = match.run.outcome.winners
        await correct(server, 1, (1 - winner,))
        names = match.seats[1 - winner].name, match.seats[winner].name
        assert await ratings(server) == {names[0]: (1138, 1, 0, 0), names[1]: (927, 0, 0, 1)}


@pytest.mark.parametrize(
    "sql", ["UPDATE ratings SET points = 2000", "DELETE FROM ratings", "DELETE FROM results"]
)
async def test_check_finds_a_ladder_that_has_drifted_and_rebuild_repairs_it(server, sql, capsys):
    async def run(command):
        return await asyncio.to_thread(main, [command, "--config", str(server.config_path)])

    await win(server, server.alice, server.bob)
    async with server.bot.db.transaction() as tx:
        tx.run(sql)
    assert await run("check") == 1
    assert f"differs from the ledger for member {server.alice.id}" in capsys.readouterr().err
    await server.bot.close()
    assert (await run("rebuild"), await run("check")) == (0, 0)


async def test_a_match_knows_its_origin(server):
    await forfeit(server, server.bob, await server.duel())
    asked = await server.bob.click(await server.last_post(), label="Rematch")
    await server.alice.click(asked.response, label="Accept")
    await server.carol.slash(server.channel, "blob practice")
    origins = [(await server.match(number)).origin for number in (1, 2, 3)]
    assert origins == ["challenge", "rematch", "practice"]
