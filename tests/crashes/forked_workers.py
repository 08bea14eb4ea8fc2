"""The bot's workers for one life, forked from the soak so that none pays for the imports."""

import os
import time
from types import SimpleNamespace

from bot import workers
from bot.workers import process

LONGEST_FAREWELL = 30


class ForkedWorkers:
    """Make this just before a life is forked. The life then finds its workers started."""

    def __init__(self):
        self._started = []
        for worker in (workers.QUICK, workers.BULK):
            (jobs, asking), (listening, answers) = os.pipe(), os.pipe()
            pipes = {"stdin": os.fdopen(asking, "wb"), "stdout": os.fdopen(listening, "rb")}
            self._started.append(started := SimpleNamespace(**pipes))
            if not (pid := os.fork()):
                self._work(jobs, answers)
            os.close(jobs)
            os.close(answers)
            started.pid, worker._process = pid, started

    def _work(self, jobs, answers):
        try:
            self.let_go()
            os.dup2(jobs, 0)
            os.dup2(answers, 1)
            process.main(60, workers.MOST_MEMORY)
        finally:
            os._exit(1)

    def let_go(self):
        """Close this process's ends of the pipes, so that the life alone holds them."""
        workers.QUICK._process = workers.BULK._process = None
        for started in self._started:
            started.stdin.close()
            started.stdout.close()

    def have_ended(self):
        latest = time.monotonic() + LONGEST_FAREWELL
        for started in self._started:
            while not os.waitpid(started.pid, os.WNOHANG)[0]:
                if time.monotonic() > latest:
                    return False
                time.sleep(0.005)
        return True
