"""Click to answer, one click at a time."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from statistics import median

from rules.catalog import GAMES
from tests.bench.baseline import Baseline
from tests.bench.club import Club

REST = 0.005
"""Every click finds the bot idle, as most real ones do."""


async def medians(folder, databases, count):
    """Seconds by (open matches, kind of click). Each match is clicked for one turn only.

    All the bots share this process and their clicks are shuffled together, so that whatever
    else the machine does falls on them alike.
    """
    times = defaultdict(list)
    async with AsyncExitStack() as running:
        baseline = await running.enter_async_context(Baseline.running(folder))

        async def bare():
            await asyncio.sleep(REST)
            times["baseline"].append(await baseline.wire.time(baseline.click()))

        async def turn(size, club, game, match_id):
            for kind in ("blob choice", "blob reveal") if game == "blob" else (game,):
                async with club.expecting_moves([match_id]):
                    click = await club.next_move(match_id)
                    await asyncio.sleep(REST)
                    times[size, kind].append(await club.wire.time(click))

        steps = [bare] * count * len(GAMES)
        for size, path in databases.items():
            club = await running.enter_async_context(Club.running(path, size))
            for game in club.bot.referee.desks:
                steps += [partial(turn, size, club, game, n) for n in await club.adopt(game, count)]
        Random(1).shuffle(steps)
        for step in steps:
            await step()
    return {key: median(seconds) for key, seconds in times.items()}
