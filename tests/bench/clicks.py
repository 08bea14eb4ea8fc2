"""Click to answer, one click at a time."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from statistics import median

from tests.bench.baseline import Baseline
from tests.bench.club import Club

KINDS = ("blob choice", "blob reveal", "brawl", "ki", "zomblobs", "foes", "freeform")
REST = 0.005
"""Every click finds the bot idle, as most real ones do."""


async def medians(folder, databases, count):
    """Seconds by (open matches, kind of click). No match is timed twice.

    All the bots share this process and their clicks are shuffled together, so that whatever
    else the machine does falls on them alike.
    """
    times = defaultdict(list)
    async with AsyncExitStack() as running:
        baseline = await running.enter_async_context(Baseline.running(folder))

        async def bare(click):
            await asyncio.sleep(REST)
            times["baseline"].append(await baseline.wire.time(click))

        async def move(key, club, match_id, click):
            async with club.expecting_moves([match_id]):
                await asyncio.sleep(REST)
                times[key].append(await club.wire.time(click))

        steps = [partial(bare, baseline.click()) for _ in range(count * len(KINDS))]
        for size, path in databases.items():
            club = await running.enter_async_context(Club.running(path, size))
            for kind in KINDS:
                for match_id in await club.adopt(kind.split()[0], count):
                    if kind == "blob reveal":
                        await club.play(match_id)
                    click = await club.next_move(match_id)
                    steps.append(partial(move, (size, kind), club, match_id, click))
        Random(1).shuffle(steps)
        for step in steps:
            await step()
    return {key: median(seconds) for key, seconds in times.items()}
