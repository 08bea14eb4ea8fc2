"""Background work that starts on demand and stops with the bot, and locks made on demand."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextvars import copy_context
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from discord.ext.tasks import loop

log = logging.getLogger(__name__)

T = TypeVar("T")

BATCH_PAUSE = 6


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self._stopped = False
        self._context = copy_context()

    def start(self) -> None:
        """Work and timers are started from this context, and not from whoever set them off."""
        self._context = copy_context()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._stopped:
            work.close()
            return
        self._keep(self._context.copy().run(asyncio.create_task, work))

    def gradually(self, line: Sequence[T], size: int, start: Callable[[T], object]) -> None:
        """Start `size` items at a time, so that a long line makes no burst of requests."""
        if self._stopped or not line:
            return
        batches = [line[at : at + size] for at in range(0, len(line), size)]

        @loop(seconds=BATCH_PAUSE, count=len(batches))
        async def next_batch() -> None:
            for item in batches[next_batch.current_loop]:
                start(item)

        self._keep(self._context.copy().run(next_batch.start))

    def later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        call_later = asyncio.get_running_loop().call_later
        return self._context.copy().run(call_later, seconds, lambda: self._stopped or callback())

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _keep(self, task: asyncio.Task[object]) -> None:
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)


class Locks:
    """One lock an id, forgotten when nobody holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
