"""Keeping Python's garbage collector out of work that holds many objects for a few seconds."""

import gc
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec

P = ParamSpec("P")


def collector_paused(
    handler: Callable[P, Awaitable[None]],
) -> Callable[P, Coroutine[Any, Any, None]]:
    """A collection stops every thread while it walks the objects: 80 ms for 5,000 sheets.

    They form no cycles, and are freed as the handler returns. Of handlers that overlap, the
    first to have begun starts the collector again, so that it is never off for long.
    """

    @wraps(handler)
    async def paused(*arguments: P.args, **options: P.kwargs) -> None:
        was_running = gc.isenabled()
        gc.disable()
        try:
            await handler(*arguments, **options)
        finally:
            if was_running:
                gc.enable()

    return paused
