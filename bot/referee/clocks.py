"""One timer for every stored deadline, which stands still while the bot is away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from bot.durations import now
from bot.tasks import Tasks
from data.db.database import Database, StoreFailed
from data.db.unreadable import Unreadable
from data.store import deadlines
from data.store.deadlines import Schedule

log = logging.getLogger(__name__)

Ring = Callable[[int], Awaitable[object]]

RETRY_SECONDS = 30
HEARTBEAT_SECONDS = 30
OVERSLEPT_SECONDS = 60
"""A timer this late means that the machine was suspended."""

_ROUNDING = 0.001


def is_due(when: float | None) -> bool:
    return when is not None and when <= now() + _ROUNDING


class Clocks:
    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db = db
        self._tasks = tasks
        self._rings: dict[Schedule, Ring] = {}
        self._ringing: set[tuple[Schedule, int]] = set()
        self._unreadable: set[tuple[Schedule, int]] = set()
        """Left alone until the next start, which a repair needs anyway."""
        self._at_once = asyncio.Semaphore(16)
        self._timer: asyncio.TimerHandle | None = None
        self._wake_at = 0.0
        self._seen_at = 0.0
        self._away_since: float | None = 0
        self._connected = False
        self._retry: asyncio.TimerHandle | None = None
        self.missed_messages = True
        """Whether the next restart must be followed by a reading of history."""
        self.restarts = 0
        """How many times stored deadlines have been given their time back."""
        self.typed_games: Sequence[str] = ()
        self.on_return: Callable[[], object] = lambda: None
        db.on_write = self._after_write

    @property
    def running(self) -> bool:
        return self._away_since is None

    def watch(self, schedule: Schedule, ring: Ring) -> None:
        """Call `ring` with the id of each row that is due. It must move or clear the time."""
        self._rings[schedule] = ring

    def expect(self, when: float | None) -> None:
        """Say that a time has been stored in a watched column."""
        if when is None or not self.running:
            return
        # Waking on the way records that the bot is alive, so that after a crash a clock
        # gets back little more than it had left.
        wait = when - now()
        wait = max(0, min(wait, max(HEARTBEAT_SECONDS, wait / 8)) - _ROUNDING / 2)
        if self._timer is None or now() + wait < self._wake_at:
            self._disarm()
            self._wake_at = now() + wait
            self._timer = self._tasks.later(wait, self._wake)

    async def load(self) -> None:
        self._away_since = await deadlines.last_seen(self._db.read)

    def hold(self) -> None:
        """The bot can't hear its players, so no clock may run out."""
        self._connected = False
        self._stand_still()

    async def release(self) -> None:
        self._connected = True
        await self._restart()

    async def hold_server(self, guild_id: int) -> None:
        """Nobody can reach this server. Its clocks wait, through restarts too."""
        since = now() if self._away_since is None else self._away_since
        async with self._db.transaction() as tx:
            deadlines.hold_server(tx, guild_id, since)

    async def release_server(self, guild_id: int) -> None:
        async with self._db.transaction() as tx:
            await deadlines.release_server(tx, guild_id, now(), self.typed_games)
            tx.on_commit.append(self._count_restart)
        self.on_return()
        self.expect(now())

    def _count_restart(self) -> None:
        self.restarts += 1

    async def stop(self) -> None:
        listening = self.running and not self._overslept()
        self.hold()
        if listening:
            await self._mark_seen()

    def _after_write(self, saved: bool) -> None:
        """A player whose move can't be saved is as unheard as one whose bot is down."""
        if not saved:
            self._stand_still()
            self._retry = self._retry or self._tasks.later(RETRY_SECONDS, self._try_again)
        elif self._retry:
            self._retry.cancel()
            self._try_again()

    def _try_again(self) -> None:
        self._retry = None
        self._tasks.spawn(self._restart())

    def _overslept(self) -> bool:
        return self._timer is not None and now() > self._wake_at + OVERSLEPT_SECONDS

    def _stand_still(self) -> None:
        if self._overslept():
            self._away_since, self.missed_messages = self._seen_at, True
        elif self._away_since is None:
            self._away_since = now()
        self._disarm()

    async def _restart(self) -> None:
        if self.running:
            return
        try:
            async with self._db.transaction() as tx:
                if self._away_since is None or not self._connected:
                    return
                unread, moment = self.missed_messages, now()
                games = self.typed_games if unread else ()
                deadlines.give_back(tx, self._away_since, moment, games)
                tx.on_commit.append(self._count_restart)
        except StoreFailed as error:
            log.warning("The clocks can't be restarted yet: %s", error)
            return
        self._seen_at = moment
        if unread:
            self.missed_messages = False
            self.on_return()
        # The connection may have dropped again during the write.
        self._away_since = None if self._connected else moment
        await self._tick()

    def _disarm(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _wake(self) -> None:
        if self._overslept():
            self._stand_still()
            self._tasks.spawn(self._restart())
        else:
            self._timer = None
            self._tasks.spawn(self._tick())

    async def _tick(self) -> None:
        moment = now() + _ROUNDING
        try:
            for schedule in self._rings:
                for row_id in await schedule.due(self._db.read, moment):
                    due = schedule, row_id
                    if due not in self._ringing and due not in self._unreadable:
                        self._ringing.add(due)
                        self._tasks.spawn(self._ring(schedule, row_id))
                self.expect(await schedule.next_after(self._db.read, moment))
        except StoreFailed as error:
            log.warning("The deadlines can't be read: %s", error)
            self.expect(now() + RETRY_SECONDS)
        if self.running and moment >= self._seen_at + HEARTBEAT_SECONDS:
            await self._mark_seen()

    async def _ring(self, schedule: Schedule, row_id: int) -> None:
        try:
            async with self._at_once:
                if self.running:
                    await self._rings[schedule](row_id)
        except Unreadable:
            self._unreadable.add((schedule, row_id))
        except Exception as error:
            report = log.warning if isinstance(error, StoreFailed) else log.exception
            report("%s %d is due, and will be tried again: %r", schedule.table, row_id, error)
            self.expect(now() + RETRY_SECONDS)
        finally:
            self._ringing.discard((schedule, row_id))

    async def _mark_seen(self) -> None:
        self._seen_at = now()
        try:
            async with self._db.transaction() as tx:
                deadlines.mark_seen(tx, self._seen_at)
        except StoreFailed as error:
            log.warning("The database refused a write: %s", error)
