"""Members' moves go first. Clocks and posts, for which nobody's screen is waiting, give way."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from bot.pictures import RENDER_QUEUE

Place = Callable[[], AbstractAsyncContextManager[None]]

LONGEST_WAIT = 1.0
"""Seconds that one step gives way for, so that a bot that is never idle still posts."""


class Precedence:
    def __init__(self) -> None:
        self._moves = 0
        self._idle = asyncio.Event()
        self._idle.set()
        self._turn = asyncio.Lock()
        self._last_in_line = asyncio.Lock()

    @asynccontextmanager
    async def first(self) -> AsyncIterator[None]:
        """Around a move. It must be brief, or its member would hold up everyone's posts."""
        self._moves += 1
        self._idle.clear()
        try:
            with RENDER_QUEUE.held():
                yield
        finally:
            self._moves -= 1
            if not self._moves:
                self._idle.set()

    @asynccontextmanager
    async def last(self) -> AsyncIterator[None]:
        """One at a time, so that a click never waits behind a crowd of clocks."""
        latest = _latest()
        async with self._last_in_line:
            await self._until_idle(latest)
            yield

    async def give_way(self) -> None:
        """One caller goes on in each pass of the event loop, and none while a move is in hand."""
        latest = _latest()
        async with self._turn:
            await asyncio.sleep(0)
            await self._until_idle(latest)

    async def _until_idle(self, latest: float) -> None:
        if self._moves:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(latest):
                    await self._idle.wait()


def _latest() -> float:
    return asyncio.get_running_loop().time() + LONGEST_WAIT
