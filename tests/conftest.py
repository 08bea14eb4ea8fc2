import logging
from contextlib import nullcontext
from random import Random

import pytest
from hypothesis import settings

from bot.workers import Worker
from tests.faults import Wire
from tests.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Let a test's own code read the simulated clock, as the bot's does."""
    server = item.funcargs.get("server")
    with server.env.time_context() if server else nullcontext():
        return (yield)


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Every match and every lot of a test is the same from one run to the next."""
    monkeypatch.setattr("bot.chance.source", Random(0))


@pytest.fixture
def local_jobs(monkeypatch):
    """Run the workers' jobs in this process, where they see what a test has patched."""
    monkeypatch.setattr(Worker, "_call", lambda _, work: work())


@pytest.fixture
def config():
    """Config keys for `server`. Override this fixture, or parametrize it, to change them."""
    return {}


@pytest.fixture
async def server(tmp_path, config, caplog):
    """The real bot under SimCord, on a real database file. A logged error fails the test."""
    async with Server.running(tmp_path, **config) as running:
        yield running
    records = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    errors = [
        caplog.handler.format(record) for record in records if record.levelno >= logging.ERROR
    ]
    assert running.expects_errors or not errors, "\n".join(errors)


@pytest.fixture
def wire(server, monkeypatch):
    """Makes the bot's requests fail in ways that SimCord can't."""
    return Wire(server, monkeypatch)
