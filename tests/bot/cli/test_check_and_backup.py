"""`battleboard check`, `backup` and `restore`, beside a running bot and without one."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.cli import main
from data.contents import SHIPPED
from tests import playing
from tests.fixtures import FIRST


@pytest.fixture
def cli(tmp_path, capsys):
    """Run a command on the test's own config. Returns its status and all that it printed."""

    def run(command, *arguments):
        (config := tmp_path / "config.yaml").touch()
        status = main([command, *map(str, arguments), "--config", str(config)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copy(FIRST / "battleboard.db", tmp_path))


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_without_a_database_none_is_created(cli, tmp_path):
    assert cli("check")[0] == 0
    status, said = cli("backup")
    assert status == 1 and "no database" in said
    assert [path.name for path in tmp_path.iterdir()] == ["config.yaml"]


def test_check_replays_every_match_and_leaves_the_file_alone(cli, stored):
    before = stored.read_bytes()
    status, said = cli("check")
    assert status == 0 and "Matches replayed: 10." in said
    assert stored.read_bytes() == before


def test_check_names_a_bad_key_in_the_config_and_in_the_content(cli, tmp_path):
    (tmp_path / "config.yaml").write_text("thread: true")
    status, said = cli("check")
    assert status == 1 and "thread" in said
    (tmp_path / "config.yaml").write_text("content: {blob: mine.yaml}")
    (tmp_path / "mine.yaml").write_text((SHIPPED / "blob.yaml").read_text().replace("hp:", "hq:"))
    status, said = cli("check")
    assert status == 1 and "mine.yaml" in said and "hq" in said


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("DELETE FROM inputs WHERE match_id = 1 AND number = 2", "Match #1 has"),
        ('UPDATE inputs SET body = \'{"seat": 0, "do": "?"}\' WHERE id = 1', "#1 does not replay"),
        ("UPDATE matches SET turn = turn + 1 WHERE id = 3", "#3 replays to a different state"),
        ("UPDATE matches SET state = '{}' WHERE id = 2", "Match #2 can't be loaded"),
        ("DELETE FROM matches WHERE id = 4", "rows of inputs refer to matches"),
        ("PRAGMA user_version = 999", "newer Battleboard"),
    ],
)
def test_check_names_what_is_wrong_in_the_database(cli, stored, damage, named):
    change(stored, damage)
    status, said = cli("check")
    assert status == 1 and named in said


@pytest.mark.parametrize("command", ["check", "backup"])
@pytest.mark.parametrize("offset", [0, 4096 * 5])
def test_a_damaged_file_fails_and_leaves_no_backup(cli, stored, command, offset):
    with stored.open("r+b") as file:
        file.seek(offset)
        file.write(b"scribble" * 2000)
    status, said = cli(command)
    assert status == 1 and "is damaged" in said
    assert not list(stored.parent.glob("backups/*"))


def test_a_backup_is_one_private_file_and_never_replaces_another(cli, stored, tmp_path):
    made = {Path(cli("backup")[1].strip()) for _ in range(2)}
    assert made == set((tmp_path / "backups").iterdir()) and len(made) == 2
    assert all(path.stat().st_mode & 0o777 == 0o600 for path in made)
    assert cli("check", made.pop())[0] == 0
    status, said = cli("backup", stored)
    assert status == 1 and "already exists" in said
    assert cli("backup", f"{tmp_path}/what? #1 é/")[0] == 0
    assert len(list((tmp_path / "what? #1 é").iterdir())) == 1


async def test_backups_taken_during_play_are_whole(server, cli, tmp_path):
    match, rng, copies = await playing.start(server, "blob"), Random(1), []
    for number in range(4):
        copies.append(tmp_path / f"{number}.db")
        copying = asyncio.create_task(asyncio.to_thread(cli, "backup", copies[-1]))
        while not (copying.done() or match.over):
            match = await playing.play_on(server, match, rng)
        assert (await copying)[0] == 0
    for copy in [*copies, server.bot.db.path]:
        status, said = await asyncio.to_thread(cli, "check", copy)
        assert status == 0 and "Matches replayed: 1." in said


async def test_a_restored_match_goes_on_from_the_backup(server, cli, tmp_path):
    backup, live = tmp_path / "good.db", server.bot.db.path
    await server.duel()
    board = await server.last_post()
    await server.alice.click(board, label="Walk Forward")
    await asyncio.to_thread(cli, "backup", backup)
    await server.bob.click(board, label="Block")
    await server.duel()
    status, said = await asyncio.to_thread(cli, "restore", backup)
    assert status == 1 and "Another Battleboard" in said

    log_of_a_crash = Path(f"{live}-wal").read_bytes()  # noqa: ASYNC240
    async with server.offline(3600):
        Path(f"{live}-wal").write_bytes(log_of_a_crash)  # noqa: ASYNC240
        assert (await asyncio.to_thread(cli, "restore", backup))[0] == 0
    # Alice's move, and the new seed that a restore gives an open match.
    assert (await server.latest_id(), (await server.match()).input_count) == (1, 2)
    await server.bob.click(board, label="Walk Backward")
    assert (await server.match()).turn == 2
    await server.assert_replays()
    (replaced,) = tmp_path.glob("battleboard.db.replaced-*[0-9]")
    assert "Matches replayed: 2." in (await asyncio.to_thread(cli, "check", replaced))[1]


@pytest.mark.parametrize("held", [b"", b"not a database, " * 100])
def test_a_bad_backup_replaces_nothing(cli, stored, tmp_path, held):
    before = stored.read_bytes()
    (tmp_path / "bad.db").write_bytes(held)
    assert cli("restore", tmp_path / "bad.db")[0] == 1
    assert stored.read_bytes() == before
