import asyncio
import sqlite3
from contextlib import suppress
from contextvars import Context

import pytest

from data.db.database import Database, StoreFailed
from data.store import meta

CLASH = "INSERT INTO meta VALUES ('first', 2)"


@pytest.fixture
async def db(tmp_path):
    opened = Database(tmp_path / "test.db")
    await opened.open()
    yield opened
    await opened.close()


async def test_a_write_is_seen_inside_its_transaction_and_outside_only_once_committed(db):
    async with db.transaction() as tx:
        meta.remember(tx, "first", 1)
        assert await meta.recall(tx, "first") == 1
        assert await meta.recall(db.read, "first") is None
    assert await meta.recall(db.read, "first") == 1


async def test_a_write_that_fails_at_the_commit_takes_the_others_with_it(db):
    confirmed = []
    with pytest.raises(sqlite3.IntegrityError):
        async with db.transaction() as tx:
            tx.on_commit.append(lambda: confirmed.append(True))
            meta.remember(tx, "first", 1)
            tx.run(CLASH)
            meta.remember(tx, "last", 3)
    assert not confirmed
    assert await db.read.all("SELECT * FROM meta") == []


async def test_catching_a_failed_write_does_not_let_the_rest_commit(db):
    with pytest.raises(StoreFailed):
        async with db.transaction() as tx:
            meta.remember(tx, "first", 1)
            tx.run(CLASH)
            with suppress(sqlite3.IntegrityError):
                await meta.recall(tx, "first")
            meta.remember(tx, "last", 3)
    assert await db.read.all("SELECT * FROM meta") == []


async def test_a_step_that_is_last_in_line_follows_the_waiting_writes_and_no_later_one(db):
    done = []

    async def move(name):
        async with db.transaction():
            done.append(name)

    async def step(name):
        async with db.last_in_line():
            done.append(name)

    async with db.transaction():
        outside = Context()
        work = [step("post 1"), step("post 2"), step("post 3"), move("move 1"), move("move 2")]
        tasks = [outside.run(asyncio.create_task, each) for each in work]
        for _ in range(5):
            await asyncio.sleep(0)
        tasks.append(outside.run(asyncio.create_task, move("move 3")))
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    assert done == ["move 1", "move 2", "post 1", "move 3", "post 2", "post 3"]


@pytest.mark.parametrize("large", [False, True])
async def test_a_purge_rewrites_the_file_at_once_or_a_large_one_at_the_next_start(
    db, monkeypatch, large
):
    async with db.transaction() as tx:
        await tx.all("PRAGMA secure_delete = OFF")  # Stands for the copies that it misses.
        meta.remember(tx, "name", "Mirabel " * 2000)
    async with db.transaction() as tx:
        meta.forget(tx, "name")
    if large:
        monkeypatch.setattr("data.db.database.REWRITTEN_AT_ONCE", 0)
    await db.purge()
    assert (b"Mirabel" in db.path.read_bytes()) == large
    await db.close()
    await db.open()
    assert b"Mirabel" not in db.path.read_bytes()
    assert await db.read.all("SELECT * FROM meta") == []
