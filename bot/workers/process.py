"""What a worker process runs. Jobs come on its standard input, and answers go on its output."""

import faulthandler
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO


def main(seconds: float, memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, whose end is ours too.
    _limit_memory(memory)
    # The pipes move off the standard streams, where a job's `print` would spoil an answer.
    with os.fdopen(os.dup(0), "rb") as questions, os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        jobs: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_listen, args=(questions, jobs), daemon=True).start()
        import_module("bot.pictures")  # The first job should not have to wait for this.
        while True:
            job = jobs.get()
            # This ends the process even inside a call into C, and logs where the job had got to.
            faulthandler.dump_traceback_later(seconds, exit=True)
            answer = _run(job)
            faulthandler.cancel_dump_traceback_later()
            try:
                pickle.dump(answer, answers)
                answers.flush()
            except OSError:  # The bot has gone.
                os._exit(0)


def _listen(questions: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    """The system closes the pipe however the bot ends, so a worker never outlives it."""
    try:
        while True:
            jobs.put(pickle.load(questions))
    finally:
        os._exit(0)


def _run(job: bytes) -> bytes:
    """The pair of the job's result and its error."""
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except MemoryError:
        return pickle.dumps((None, MemoryError()))
    except Exception as error:
        where = traceback.format_exc()
        error.add_note(f"In the worker process:\n{where}")
        with suppress(Exception):  # Not every exception survives pickling.
            pickle.loads(answer := pickle.dumps((None, error)))
            return answer
        return pickle.dumps((None, RuntimeError(where)))


def _limit_memory(most: int) -> None:
    """Only Linux enforces a limit. Elsewhere a job can take what the system will give it."""
    if sys.platform == "linux":
        import resource

        # openpyxl imports NumPy where it finds it, which would reserve memory for every core.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        with suppress(ValueError):  # The host has set a lower limit.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
