"""`battleboard run`, with the one call that would reach Discord replaced."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.cli import main
from bot.client import Battleboard
from bot.config import Config, load_config
from tests.bot.playground.browser import ROOT

TOKEN = "not.a-real.token"


@pytest.fixture(autouse=True)
def logins(monkeypatch, tmp_path):
    """The tokens that were tried. Each is refused."""
    tried = []

    async def start(self, token):
        tried.append(token)
        raise discord.LoginFailure

    monkeypatch.setattr(Battleboard, "start", start)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda: None)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGTERM, signal.SIGINT)}
    yield tried
    for stop, handler in handlers.items():
        signal.signal(stop, handler)


def complaint(capsys, *arguments):
    assert main(["run", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert TOKEN not in line
    return line


def test_a_missing_token_names_both_places_for_it(capsys, logins):
    assert 'Set DISCORD_TOKEN, or "token" in config.yaml' in complaint(capsys)
    assert logins == []


def test_the_environment_wins_and_a_refused_token_is_not_shown(
    capsys, tmp_path, monkeypatch, logins
):
    (tmp_path / "config.yaml").write_text(f"token: {TOKEN}")
    assert "refused the token" in complaint(capsys)
    monkeypatch.setenv("DISCORD_TOKEN", "other\n")
    complaint(capsys)
    assert logins == [TOKEN, "other"]


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("threads: maybe", "threads"),
        ("thraeds: true", 'did you mean "threads"'),
        (f"token: {TOKEN}\ntoken: again", '"token" is there twice'),
        (f"token: [{TOKEN}]", "token"),
        (f"token: '{TOKEN}", "not valid YAML"),
        (f"token: {TOKEN}\ncontent: {{chess: a.yaml}}", '"chess" is not a game'),
        (f"token: {TOKEN}\ncontent: {{blob: gone.yaml}}", "gone.yaml"),
        (f"token: {TOKEN}\ndatabase: .", '"database"'),
    ],
)
def test_a_bad_config_is_one_line_that_names_the_key(capsys, tmp_path, logins, written, named):
    (tmp_path / "config.yaml").write_text(written)
    assert named in complaint(capsys)
    assert logins == []


def test_a_config_that_was_asked_for_must_exist(capsys):
    assert "other.yaml: no such file" in complaint(capsys, "--config", "other.yaml")


def test_sigterm_stops_the_bot_and_closes_its_database(tmp_path, monkeypatch):
    async def start(self, token):
        signal.raise_signal(signal.SIGTERM)
        await asyncio.sleep(60)

    monkeypatch.setattr(Battleboard, "start", start)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert main(["run"]) == 0
    assert not (tmp_path / "battleboard.db-wal").exists()
    with closing(sqlite3.connect(tmp_path / "battleboard.db")) as db:
        assert db.execute("SELECT count(*) FROM matches").fetchone() == (0,)


def test_the_example_config_has_every_key_at_its_default():
    example = ROOT / "config.example.yaml"
    assert load_config(example) == load_config(ROOT / "no-such-file.yaml")
    assert all(f"\n{key}:" in example.read_text() for key in Config.model_fields)


@pytest.mark.parametrize(("code", "named"), [(4004, "no longer takes the token"), (4011, "4011")])
def test_a_connection_that_discord_ends_for_good_is_one_sentence(capsys, monkeypatch, code, named):
    async def start(self, token):
        raise discord.ConnectionClosed(None, shard_id=0, code=code)

    monkeypatch.setattr(Battleboard, "start", start)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert named in complaint(capsys)


def test_an_old_sqlite_is_named_before_logging_in(capsys, monkeypatch, logins):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in complaint(capsys)
    assert logins == []
