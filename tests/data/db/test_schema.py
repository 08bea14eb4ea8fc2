"""Opening a database of an older, a newer or another program's format."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from data.db import backups
from data.db.database import Database
from data.db.schema import MIGRATIONS, UnusableDatabase
from tests.fixtures import FIRST


def ask(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


async def open_and_close(path):
    db = Database(path)
    await db.open()
    await db.close()


@pytest.fixture
async def stored(tmp_path):
    """A database in today's format."""
    shutil.copy(FIRST / "battleboard.db", tmp_path)
    await open_and_close(tmp_path / "battleboard.db")
    return tmp_path / "battleboard.db"


@pytest.fixture
def next_version(stored, tmp_path, monkeypatch):
    """Ship one more migration. Returns today's format."""

    def ship(script):
        today = max(MIGRATIONS)
        (tmp_path / "next.sql").write_text(script)
        monkeypatch.setitem(MIGRATIONS, today + 1, tmp_path / "next.sql")
        return today

    return ship


def test_migrations_run_in_order_and_no_number_is_used_twice():
    assert list(MIGRATIONS) == sorted(MIGRATIONS)
    assert sorted(MIGRATIONS[1].parent.glob("*.sql")) == list(MIGRATIONS.values())


async def test_a_database_is_backed_up_before_it_is_migrated(stored, next_version):
    posts = ask(stored, "SELECT * FROM outbox")
    old = next_version("DELETE FROM outbox;")
    await open_and_close(stored)
    assert ask(stored, "PRAGMA user_version") == [(old + 1,)]
    backup = f"{stored}.format-{old}.backup"
    assert ask(backup, "PRAGMA user_version") == [(old,)]
    assert ask(backup, "SELECT * FROM outbox") == posts != ask(stored, "SELECT * FROM outbox")


async def test_nothing_is_migrated_if_the_backup_cannot_be_written(stored, next_version):
    old = next_version("DELETE FROM outbox;")
    stored.with_name(f"{stored.name}.format-{old}.backup").mkdir()
    with pytest.raises(UnusableDatabase):
        await open_and_close(stored)
    assert ask(stored, "PRAGMA user_version") == [(old,)]


async def test_a_migration_that_fails_half_way_changes_nothing(stored, next_version):
    old = next_version("DELETE FROM outbox; SELECT * FROM nowhere;")
    with pytest.raises(UnusableDatabase):
        await open_and_close(stored)
    assert ask(stored, "PRAGMA user_version") == [(old,)]
    assert ask(stored, "SELECT * FROM outbox")


async def test_checking_tries_a_migration_on_a_copy_only(stored, next_version):
    old = next_version("CREATE TABLE novelties (id);")
    async with backups.scratch_copy(stored) as copy:
        assert await copy.read.all("SELECT * FROM novelties") == []
    assert ask(stored, "PRAGMA user_version") == [(old,)]


@pytest.mark.parametrize(
    ("stamp", "named"),
    [("user_version = 999", "newer Battleboard"), ("application_id = 0", "another program")],
)
async def test_a_newer_or_a_foreign_database_is_refused_untouched(stored, stamp, named):
    ask(stored, f"PRAGMA {stamp}")
    before = stored.read_bytes()
    with pytest.raises(UnusableDatabase, match=named):
        await open_and_close(stored)
    assert stored.read_bytes() == before


async def test_rewards_from_the_first_release_are_kept_once_when_their_table_is_dropped(tmp_path):
    path = shutil.copy(FIRST / "battleboard.db", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO ki_rewards VALUES (1, 2, 3, 4.5)")
    rewards = ask(path, "SELECT * FROM ki_rewards")
    await open_and_close(tmp_path / "battleboard.db")
    assert ask(path, "SELECT guild_id, user_id, opponent_id, at FROM ki_payouts") == rewards
    assert ask(path, "SELECT name FROM sqlite_master WHERE name = 'ki_rewards'") == []
