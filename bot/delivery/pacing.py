"""One limiter for every request that counts against Discord's global rate limit."""

import asyncio
import heapq
import re
from contextvars import ContextVar
from itertools import count

import aiohttp
from aiolimiter import AsyncLimiter

BURST, A_SECOND = 5, 40
"""So at most 45 start in any second. Discord allows 50, and the network can bunch a few."""

URGENT, USUAL, SLOW = 0.0, 5.0, 30.0

PATIENCE: ContextVar[float] = ContextVar("patience", default=USUAL)
"""For how many seconds this task's requests let more urgent ones pass. None waits for ever."""

_COUNTED = re.compile(r"/api/v\d+/(?!interactions/|webhooks/)")


class Pacer:
    def __init__(self) -> None:
        self._limiter = AsyncLimiter(BURST, BURST / A_SECOND)
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._admitting: asyncio.Task[None] | None = None

    def trace(self) -> aiohttp.TraceConfig:
        """For discord.py's `http_trace`, which sees every request and every retry of one."""

        async def before(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
            if _COUNTED.match(request.url.path):
                await self.wait()

        config = aiohttp.TraceConfig()
        config.on_request_start.append(before)
        return config

    async def wait(self) -> None:
        loop = asyncio.get_running_loop()
        admitted = loop.create_future()
        due = loop.time() + PATIENCE.get()
        heapq.heappush(self._waiting, (due, next(self._arrivals), admitted))
        if self._admitting is None or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit())
        await admitted

    async def _admit(self) -> None:
        while self._waiting:
            await self._limiter.acquire()
            *_, admitted = heapq.heappop(self._waiting)
            if not admitted.cancelled():
                admitted.set_result(None)
