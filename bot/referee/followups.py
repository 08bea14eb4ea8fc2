"""What follows from a result, such as a cup's next match. It can't undo the move that won.

The work is queued in the transaction that records the result. It runs later in a transaction of
its own, which also takes it off the queue, so its writes and its posts happen exactly once.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.durations import HOUR, now
from bot.referee.clocks import RETRY_SECONDS, Clocks
from data.db.database import Database, StoreFailed, Transaction
from data.store import followups
from rules.values import Refused

log = logging.getLogger(__name__)

Work = Callable[[Transaction, int], Awaitable[object]]
"""Takes the match's id. `Refused` ends the work. Any other exception has it tried again."""


class FollowUps:
    def __init__(self, db: Database, clocks: Clocks) -> None:
        self._db = db
        self._clocks = clocks
        self._work: dict[str, tuple[Work, str | None]] = {}
        clocks.watch(followups.DUE, self._run)

    def register(self, name: str, work: Work, *, origin: str | None = None) -> None:
        """Run `work` after each result, or each of one origin. Queued rows keep `name` for ever."""
        self._work[name] = work, origin

    def queue(self, tx: Transaction, match_id: int, origin: str) -> None:
        """Call this when a match ends, and again when its result is corrected."""
        for name, (_, wanted) in self._work.items():
            if wanted in (None, origin):
                followups.add(tx, name, match_id, now())
                tx.on_commit.append(partial(self._clocks.expect, now()))

    async def _run(self, followup_id: int) -> None:
        async with self._db.transaction() as tx:
            if (due := await followups.load(tx, followup_id)) is None:
                return
            try:
                async with tx.savepoint():
                    work, _ = self._work[due.name]
                    await work(tx, due.match_id)
            except Refused as refusal:
                log.warning("%s after match %d was refused: %s", due.name, due.match_id, refusal)
            except StoreFailed:
                raise
            except Exception:
                log.exception(
                    "%s after match %d failed, and will run again", due.name, due.match_id
                )
                again = now() + min(RETRY_SECONDS * 2**due.failures, HOUR)
                followups.put_off(tx, followup_id, again)
                tx.on_commit.append(partial(self._clocks.expect, again))
                return
            followups.remove(tx, followup_id)
