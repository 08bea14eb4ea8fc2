"""The one place for heavy work: two processes beside the bot, at which members take turns.

A job is a module's function with its arguments, usually as a `functools.partial`. It is pickled,
so it works on copies, and only what it returns or raises comes back. It has no Discord objects,
and is given the time if it needs one. To read the database, it uses `data.db.snapshots.read`.

The workers start on first use, and every bot of a process shares them.
"""

import asyncio
import atexit
import logging
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from rules.values import Refused

log = logging.getLogger(__name__)

T = TypeVar("T")

THE_BOT = 0
"""Stands for the member in work that nobody asked for, such as a post's picture."""

MOST_MEMORY = 2**30

TOO_SLOW = "That took me too long to work out, so I stopped. Try it with less."
TOO_LARGE = "That needs more memory than I have, so I stopped. Try it with less."


class Worker:
    """A process that runs one job at a time, and is replaced if it ends.

    It is a new interpreter on every system. `multiprocessing` is not used, since its new
    interpreters run the host's script again, and its pools fail every queued job when one dies.
    """

    def __init__(self, seconds: float, jobs_each: int = 1) -> None:
        self._seconds = seconds
        self._jobs_each = jobs_each
        self._process: subprocess.Popen[bytes] | None = None
        self._pipe_thread = ThreadPoolExecutor(1, "worker-pipe")
        self._places: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        atexit.register(self.stop)

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        """A member has `jobs_each` places in the queue, however many jobs they ask for."""
        async with self._places.setdefault(user_id, asyncio.Semaphore(self._jobs_each)):
            loop = asyncio.get_running_loop()
            result: T = await loop.run_in_executor(self._pipe_thread, self._call, work)
            return result

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            # The worker finds the same modules as the bot, and has no use for its token.
            variables = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "DISCORD_TOKEN": ""}
            limits = str(self._seconds), str(MOST_MEMORY)
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bot.workers.process", *limits],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=variables,
            )
        return self._process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # This closes its pipes, and waits for it.
                pass

    def _call(self, work: Callable[[], Any]) -> Any:
        job = pickle.dumps(work)
        # A worker may have been killed through no fault of this job, so the job gets a second try.
        for _ in range(2):
            process, began = self.start(), time.perf_counter()
            assert process.stdin and process.stdout
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                if self._process is not process:
                    raise Refused("I am stopping, so that was left undone.") from None
                log.warning("A worker process ended, and is being replaced")
                self.stop()
                if time.perf_counter() - began >= self._seconds:
                    raise Refused(TOO_SLOW) from None
                continue
            result, error = pickle.loads(answer)
            if isinstance(error, MemoryError):
                self.stop()
                break
            if error:
                raise error
            return result
        raise Refused(TOO_LARGE)


# With two places, the next post's picture is ready for the worker while the event loop is busy.
QUICK = Worker(seconds=30, jobs_each=2)
BULK = Worker(seconds=180)


async def off_loop(user_id: int, work: Callable[[], T], *, quick: bool = False) -> T:
    """Run a job for a member. One that runs out of time or memory raises `Refused`.

    A `quick` job takes a fraction of a second whatever it is given, as a picture or a computer's
    move does. Those have a worker of their own, so that they never wait behind an upload.
    """
    return await (QUICK if quick else BULK).run(user_id, work)


def stop() -> None:
    """End the jobs in hand, so that a bot that is stopping need not wait for them."""
    QUICK.stop()
    BULK.stop()
