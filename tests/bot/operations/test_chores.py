"""The health check, and scheduled backups from the first copy to playing on after a restore."""

import asyncio
import os
import socket
import time
from types import SimpleNamespace

import pytest

from bot.cli import main
from bot.client import Battleboard
from bot.operations.chores import Caretaker
from bot.operations.health import Report
from data.db.rotation import scheduled
from tests.faults import locked_database, wait


async def cli(server, capsys, *arguments):
    code = await asyncio.to_thread(main, [*arguments, "--config", str(server.config_path)])
    printed = capsys.readouterr()
    return code, (printed.out + printed.err).strip()


async def test_health_names_each_fault_and_passes_when_it_is_gone(server, capsys):
    async def health():
        await Caretaker(server.bot).report()
        return await cli(server, capsys, "health")

    assert "No bot is running" in (await cli(server, capsys, "health"))[1]
    await server.duel()
    assert await health() == (0, "Healthy.")
    async with locked_database(server):
        await server.alice.send_dm("block")
        assert await health() == (
            1,
            "Unhealthy. Its database is refusing writes, so the clocks wait.",
        )
    await wait(server, 30)
    assert await health() == (0, "Healthy.")
    await server.bot.on_shard_disconnect(0)
    assert await health() == (1, "Unhealthy. It is not connected to Discord.")


async def test_a_bot_that_has_stopped_reporting_is_unhealthy(server, capsys):
    Report(at=time.time() - 100).write(server.bot.config.database)
    code, said = await cli(server, capsys, "health")
    assert code == 1 and "has not reported for 10" in said


@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="systemd is Linux's")
async def test_systemds_watchdog_is_fed(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path can't be long.
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        manager.settimeout(1)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        await Caretaker(server.bot).report()
        assert manager.recv(100) == b"WATCHDOG=1\nSTATUS=Healthy."


async def test_the_watchdog_is_fed_through_a_long_migration(monkeypatch):
    beats = []

    async def migrate():
        while len(beats) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0)

    monkeypatch.setattr("bot.operations.chores._tell_systemd", beats.append)
    monkeypatch.setattr("bot.operations.chores.BEAT_SECONDS", 0.001)
    await asyncio.wait_for(Caretaker(SimpleNamespace(open_database=migrate)).open_database(), 5)
    assert all(beat.startswith("WATCHDOG=1") for beat in beats)


def test_run_reports_and_backs_up_by_itself_and_cleans_up(tmp_path, monkeypatch):
    async def start(self, token):
        for _ in range(1000):
            if (tmp_path / "battleboard.db.health").exists() and copies():
                return
            await asyncio.sleep(0.01)
        pytest.fail("no report, or no backup")

    def copies():
        return scheduled(tmp_path / "battleboard.db", tmp_path / "backups")

    monkeypatch.setattr(Battleboard, "start", start)
    monkeypatch.setattr("bot.operations.chores.FIRST_BACKUP_AFTER", 0)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("discord.utils.setup_logging", lambda: None)
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setenv("DISCORD_TOKEN", "not.a-real.token")
    monkeypatch.chdir(tmp_path)
    assert main(["run"]) == 0
    assert len(copies()) == 1 and not (tmp_path / "battleboard.db.health").exists()


def old_copies(folder, *names):
    folder.mkdir()
    for name in names:
        (folder / name).write_text("an older backup")
        os.utime(folder / name, (0, 0))


OLD = [f"battleboard-auto-2020010{day}-000000.db" for day in (1, 2, 3)]
BY_HAND = "battleboard-20190101-000000.db"


@pytest.mark.parametrize("config", [{"backups_kept": 2, "backup_folder": "spare"}])
async def test_rotation_keeps_the_newest_and_the_hosts_own(server, tmp_path):
    old_copies(tmp_path / "spare", *OLD, BY_HAND)
    for _ in range(2):  # The second is not due.
        await Caretaker(server.bot).back_up()
    own, older, new = sorted(path.name for path in (tmp_path / "spare").iterdir())
    assert (own, older) == (BY_HAND, OLD[-1]) and new not in OLD


async def test_what_an_upgrade_or_a_restore_set_aside_expires_like_a_backup(server, tmp_path):
    old = ["format-3.backup", "replaced-20200101-000000", "replaced-20200101-000000-wal"]
    recent = ["format-9.backup", "replaced-20200102-000000"]
    for names, days in ((old, 8), (recent, 6)):
        for name in names:
            (copy := tmp_path / f"battleboard.db.{name}").write_text("an older database")
            os.utime(copy, (0, time.time() - days * 86400))
    await Caretaker(server.bot).back_up()
    assert [n for n in old + recent if (tmp_path / f"battleboard.db.{n}").exists()] == recent


@pytest.mark.parametrize("config", [{"backups_kept": 1}])
async def test_a_failed_backup_deletes_nothing_and_shows(server, tmp_path, monkeypatch, capsys):
    server.expects_errors = True
    old_copies(tmp_path / "backups", *OLD)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    caretaker = Caretaker(server.bot)
    await caretaker.back_up()
    await caretaker.report()
    assert sorted(path.name for path in (tmp_path / "backups").iterdir()) == OLD
    code, said = await cli(server, capsys, "health")
    assert code == 0 and "backup failed" in said and "less room" in said


async def test_a_scheduled_backup_restores_and_its_match_plays_on(server, tmp_path, capsys):
    await server.duel(clock="10m")
    board = await server.last_post()
    await server.alice.click(board, label="Block")
    await Caretaker(server.bot).back_up()
    (copy,) = (tmp_path / "backups").iterdir()
    await server.bob.click(board, label="No Action")
    async with server.offline(3600):
        (tmp_path / "battleboard.db").write_text("the disk has lost this file")
        assert (await cli(server, capsys, "restore", str(copy)))[0] == 0
        assert (await cli(server, capsys, "check"))[0] == 0
    assert (await server.match()).state.pending == ("block", None)
    await server.bob.click(board, label="Grab Attack")
    assert (await server.match()).turn == 2
    await server.assert_replays()
