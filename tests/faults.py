"""What SimCord does not model: resets, rate limits, things happening at once, and a bad disk."""

import errno
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import aiohttp
import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

ANSWERS = "/interactions/*/callback"


def reset():
    """What Linux raises. discord.py retries only the numbers that macOS and Windows use."""
    return aiohttp.ClientOSError(errno.ECONNRESET, "Connection reset by peer")


def http_error(status, code=0, **headers):
    response = SimpleNamespace(status=status, reason="", headers=headers)
    return discord.HTTPException(response, {"code": code, "message": "made by a test"})


def posts_to(place):
    return f"/channels/{place.id}/messages"


@dataclass
class Fault:
    method: str
    path: str
    error: BaseException
    times: float
    arrives: bool


class Wire:
    """Sits between the bot and SimCord, across restarts."""

    def __init__(self, server, monkeypatch):
        self._server = server
        self._faults = []
        self._log = []
        for transport in (FakeHTTPClient, FakeWebhookAdapter):
            monkeypatch.setattr(transport, "request", self._around(transport.request))

    def fail(self, path, error, times=float("inf"), *, method="POST", arrives=False):
        """With `arrives`, Discord acts on the request and only its reply is lost."""
        self._log = [entry for entry in self._log if not fnmatch(entry[2], path)]
        self._faults.append(Fault(method, path, error, times, arrives))

    def mend(self):
        self._faults.clear()

    def tries(self, path, method="POST"):
        """The simulated second of each matching request since `fail`, counted from the first."""
        times = [at for at, verb, tried in self._log if verb == method and fnmatch(tried, path)]
        return [round(at - times[0]) for at in times]

    def _around(self, request):
        async def wrapped(transport, route, *arguments, **options):
            path = route.url.removeprefix(route.BASE)
            self._log.append((self._server.env.backend.clock.elapsed, route.method, path))
            for fault in self._faults:
                if fault.times and fault.method == route.method and fnmatch(path, fault.path):
                    fault.times -= 1
                    if fault.arrives:
                        await request(transport, route, *arguments, **options)
                    raise fault.error
            return await request(transport, route, *arguments, **options)

        return wrapped


async def wait(server, seconds):
    """Let simulated time pass, however busy the machine is."""
    with patch.object(server.env, "settle_timeout", 60):
        await server.env.advance_time(seconds)


@asynccontextmanager
async def at_once(server):
    """All that members do in the block reaches the bot together. Retries then need `wait`."""
    with patch.object(server.env, "_settle_internal", AsyncMock()):
        yield
    await wait(server, 0)


def deny(server, **permissions):
    """Take permissions from the bot in the server's channel. With none, give them all back."""
    backend, taken = server.env.backend, discord.Permissions(**permissions).value
    overwrite = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=taken)
    backend.set_overwrite(server.channel.id, overwrite)


@asynccontextmanager
async def full_disk(server):
    """The database may not grow, and every input needs it to."""
    async with server.bot.db.transaction() as tx:
        # A small input often fits in a page that is already there, so make each need new ones.
        tx.run("CREATE TABLE ballast (weight)")
        tx.run(
            """CREATE TRIGGER weigh AFTER INSERT ON inputs
            BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"""
        )
        await tx.all("PRAGMA max_page_count = 1")
    yield
    async with server.bot.db.transaction() as tx:
        await tx.all("PRAGMA max_page_count = 1000000")
        tx.run("DROP TRIGGER weigh")
        tx.run("DROP TABLE ballast")
    await wait(server, 0)


@asynccontextmanager
async def failing_disk(server):
    """The system lets no file grow past the write-ahead log, so the commit itself fails."""
    import resource  # Windows has none, and the other tests run there.

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    size = Path(f"{server.bot.db.path}-wal").stat().st_size  # noqa: ASYNC240
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@asynccontextmanager
async def locked_database(server):
    """Another program holds the write lock."""
    async with server.bot.db.transaction() as tx:
        await tx.all("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(server.bot.db.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def type_unheard(server, member, text, channel=None):
    """A message that reaches Discord and not the bot."""
    backend = server.env.backend
    backend.advance_clock(1)
    backend.create_message((channel or member.user.dm_channel).id, member.id, text, broadcast=False)
