"""Starting up, and memory. Each of these runs in a new process, and imports only what it needs."""

import asyncio
import importlib
import resource
import time
from pathlib import Path


def _resident(pid="self"):
    """Bytes of a process in memory now, as Linux counts them."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()


def _import_simcord():
    """Returns its size, which no real bot carries and which would shrink every ratio."""
    importlib.import_module("discord.ext.commands")
    before = _resident()
    importlib.import_module("tests.bench.wire")
    return _resident() - before


async def baseline_memory(folder):
    simcord = _import_simcord()
    from tests.bench.baseline import Baseline

    async with Baseline.running(folder):
        return _resident() - simcord


async def memory(path, size, matches):
    """When ready, and after a turn in `matches` matches of each game, and the workers' then."""
    simcord = _import_simcord()
    from bot import workers
    from tests.bench.club import Club

    async with Club.running(path, size) as club:
        ready = _resident() - simcord
        for game in club.bot.referee.adapters:
            for match_id in await club.adopt(game, matches):
                await club.play(match_id)
        pids = [worker.pid for worker in (workers.QUICK, workers.BULK) if worker.pid]
        return ready, _resident() - simcord, sum(map(_resident, pids))


async def start(path, size, watch):
    """Seconds spent importing, seconds from then to ready, and the times of the requests."""
    launched = time.perf_counter()
    importlib.import_module("bot.client")
    importing = time.perf_counter() - launched
    from tests.bench.club import Club

    began = time.perf_counter()
    async with Club.running(path, size) as club:
        ready = time.perf_counter() - began
        await asyncio.sleep(watch)
        return importing, ready, list(club.wire.requests)
