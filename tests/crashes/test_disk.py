"""A full disk or a locked database refuses the input, tells the player, and loses nothing."""

import sqlite3
import subprocess
import sys

import pytest

from bot.delivery.reading import NOT_SAVED
from data.db.database import Database, StoreFailed
from data.db.schema import UnusableDatabase
from tests.faults import failing_disk, full_disk, locked_database, posts_to, reset, wait
from tests.server import privately, text_of

each_trouble = pytest.mark.parametrize("trouble", [full_disk, failing_disk, locked_database])


@each_trouble
async def test_a_move_that_cannot_be_saved_is_refused_and_can_be_made_again(server, trouble):
    await server.duel()
    board = await server.last_post()
    await server.alice.click(board, label="Block")
    async with trouble(server):
        assert privately(await server.bob.click(board, label="Grab Attack")) == NOT_SAVED
        await server.bob.send_dm("grab")
        assert server.bob.user.dm_channel.last_message.content.startswith(NOT_SAVED)
        assert "turn 1" in privately(await server.bob.slash(server.channel, "match status"))
    assert (await server.match()).input_count == 1
    assert (await server.last_post()).id == board.id
    await server.bob.click(board, label="No Action")
    assert "Alice: **Block**" in text_of(await server.last_post())
    await server.assert_replays()


@each_trouble
async def test_nobody_loses_a_turn_while_moves_cannot_be_saved(server, trouble):
    await server.duel(clock="10m")
    await wait(server, 200)
    async with trouble(server):
        await server.alice.send_dm("block")
        await wait(server, 1000)
    await wait(server, 29)
    assert (await server.match()).turn == 1
    await wait(server, 401)
    assert (await server.match()).turn == 2


async def test_after_a_lock_a_clock_has_what_it_had_left(server):
    await server.duel(clock="10m")
    await wait(server, 200)
    async with locked_database(server):
        await server.alice.send_dm("block")
        await wait(server, 1000)
    await server.alice.send_dm("block")
    assert (await server.match()).deadline == server.env.now().timestamp() + 400


@each_trouble
async def test_a_message_that_was_refused_is_not_played_after_a_restart(server, trouble):
    await server.duel()
    async with trouble(server):
        await server.alice.send_dm("block")
    await server.restart()
    assert (await server.match()).input_count == 0


async def test_a_post_that_cannot_be_struck_off_is_not_sent_again(server, wire):
    await server.duel()
    thread = await server.board()
    wire.fail(posts_to(thread), reset(), times=1)
    await wait(server, 60)
    async with locked_database(server):
        await wait(server, 20)
    await wait(server, 20)
    assert len(thread.history()) == 2
    assert await server.bot.db.read.value("SELECT count(*) FROM outbox") == 0


async def test_a_failure_after_a_commit_is_not_reported_as_no_change(server, monkeypatch):
    await server.duel()
    submit = server.bot.referee.adapters["blob"].submit

    async def then_fail(*arguments):
        await submit(*arguments)
        raise StoreFailed("disk I/O error")

    monkeypatch.setattr(server.bot.referee.adapters["blob"], "submit", then_fail)
    answer = privately(await server.alice.click(await server.last_post(), label="Block"))
    assert "part of the way" in answer and (await server.match()).input_count == 1


async def test_a_mistake_in_the_sql_does_not_pass_for_a_bad_disk(server):
    with pytest.raises(sqlite3.OperationalError):
        await server.bot.db.read.all("SELECT nothing_here FROM matches")


async def test_a_second_bot_on_the_same_database_refuses_to_start(server, tmp_path):
    script = (
        "import sys; from bot.cli import main; from bot.client import Battleboard;"
        "Battleboard.start = lambda *_: sys.exit('It went on to log in.');"
        "sys.exit(main(sys.argv[1:]))"
    )
    second = subprocess.run(  # noqa: ASYNC221
        [sys.executable, "-c", script, "run", "--config", server.config_path],
        env={"DISCORD_TOKEN": "not.a-real.token", "PYTHONPATH": ":".join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert second.returncode == 1
    assert second.stderr.startswith("Another Battleboard is using")

    link = tmp_path / "another-name.db"
    link.symlink_to(server.bot.db.path)
    with pytest.raises(UnusableDatabase, match="Another Battleboard"):
        await Database(link).open()
    assert await server.duel() == 1
