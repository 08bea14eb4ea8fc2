"""What a piece of work does to everyone else: the loop's stalls, and an unrelated move's wait."""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.bench.stalls import Watchdog

GAP = 0.01
"""Seconds from one of the bystander's answers to their next click."""


class Harm(NamedTuple):
    stall: float = 0
    wait: float = 0
    seconds: float = 0
    """How long the work itself took."""


class Bystander:
    """A player in a match of their own, who keeps changing their secret choice."""

    @classmethod
    async def seated(cls, club):
        (match_id,) = await club.adopt("blob", 1)
        return cls(club, match_id, await club.next_move(match_id))

    def __init__(self, club, match_id, click):
        self._club, self._match_id, self._click = club, match_id, click
        self.harms = defaultdict(Harm)
        """By label: the longest stall and wait, and the total time."""

    @asynccontextmanager
    async def watching(self, label):
        """Until the block has ended and its posts are out."""
        began, waits, done = time.perf_counter(), [], asyncio.Event()
        async with self._club.expecting_moves([self._match_id]):
            moving = asyncio.create_task(self._keep_moving(waits, done))
            with Watchdog() as watchdog:
                yield
                await self._club.delivered()
                done.set()
                await moving
        stall, wait, seconds = self.harms[label]
        seconds += time.perf_counter() - began
        self.harms[label] = Harm(max(stall, watchdog.longest), max(wait, *waits), seconds)

    async def _keep_moving(self, waits, done):
        """Each click is timed from when it was due, so a stalled loop can't hide by being late."""
        wire, due = self._club.wire, time.perf_counter()
        while not (waits and done.is_set()):
            click = wire.again(self._click)
            await wire.handled(click)  # The first answer to a slow click is only a deferral.
            waits.append(time.perf_counter() - due)
            wire.forget(click)
            due = time.perf_counter() + GAP
            await asyncio.sleep(GAP)
