"""Long computations that a member sets off, such as reading an upload or writing an export."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.tasks import Locks

T = TypeVar("T")

# One thread: Python runs only one at a time, so more would just slow the event loop.
_THREAD = ThreadPoolExecutor(1, "heavy-work")
_MEMBERS = Locks()


async def off_loop(user_id: int, work: Callable[[], T]) -> T:
    """Members take turns, so one who asks for a hundred jobs delays the others by one.

    A single call into C, such as `json.loads` of megabytes, still holds up every thread.
    """
    async with _MEMBERS[user_id]:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
