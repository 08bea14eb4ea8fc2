"""What makes a step cheap, and a run the same each time: one thread, and no pictures."""

import asyncio
import pickle
import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from threading import Thread
from unittest.mock import patch

import aiosqlite

from bot.workers import Worker
from data.db.connection import Writer, run_all


def _submit(_, work, /, *arguments, **options):
    future = Future()
    try:
        future.set_result(work(*arguments, **options))
    except Exception as error:
        future.set_exception(error)
    return future


@contextmanager
def database_trips(rng=None):
    """Statements run at once. For presses that race, `rng` lets others get ahead of each trip."""

    async def execute(_, work, *arguments, **options):
        for _ in range(rng.choice([0, 1, 1, 5]) if rng else 0):
            await asyncio.sleep(0)
        return work(*arguments, **options)

    async def write(writer, statements):
        return await execute(None, run_all, writer._connection, statements)

    with (
        patch.object(aiosqlite.Connection, "_execute", execute),
        patch.object(Writer, "run_all", write),
    ):
        yield


def _call(_, job):
    """A job still gets copies of its arguments, and a thread for an event loop of its own."""
    done = []
    thread = Thread(target=lambda: done.append(_submit(None, pickle.loads(pickle.dumps(job)))))
    thread.start()
    thread.join()
    return done[0].result()


def _on_any_thread(connect, *arguments, **options):
    return connect(*arguments, **options | {"check_same_thread": False})


async def _no_picture(*_, **__):
    return b""


@contextmanager
def taken():
    with ExitStack() as patches:
        patches.enter_context(patch("bot.chance.source", Random(0)))
        patches.enter_context(patch("bot.delivery.rendering.png", _no_picture))
        patches.enter_context(patch.object(ThreadPoolExecutor, "submit", _submit))
        patches.enter_context(database_trips())
        patches.enter_context(patch.object(Worker, "_call", _call))
        patches.enter_context(patch("sqlite3.connect", partial(_on_any_thread, sqlite3.connect)))
        yield
