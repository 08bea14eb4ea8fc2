"""Posts are saved with the input that caused them, and sent afterwards, lane by lane."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from pydantic import TypeAdapter

from bot.delivery.destinations import Destinations, Expect, Note, Position
from bot.delivery.failures import FAULTS, FIRST_RETRY, longer, wait_after
from bot.delivery.fitting import fit
from bot.delivery.items import Queued, TurnPost
from bot.members.rates import Rations
from bot.posts import Post
from bot.tasks import Tasks
from data.db.database import Database, StoreFailed, Transaction
from data.store import outbox
from data.store.outbox import NOTHING_MORE, About, Item, Lane

log = logging.getLogger(__name__)

BACKLOG_BATCH = 20

_ITEM: TypeAdapter[Queued] = TypeAdapter(Queued)


class Outbox:
    def __init__(
        self, client: discord.Client, db: Database, tasks: Tasks, position: Position, expect: Expect
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._destinations = Destinations(client, db, self.queue, position, expect)
        self.rations = Rations()
        self._busy: dict[Lane, bool] = {}
        """Lanes being drained or waiting to retry, and whether more has been queued since."""
        self._sent: dict[int, tuple[Item, Note | None]] = {}
        """Items that went out and are not struck off yet, as when the disk is full."""
        self._held = False
        self._striking = asyncio.Lock()

    async def queue(
        self, tx: Transaction, lane: Lane, item: Queued, about: About = NOTHING_MORE
    ) -> None:
        parts: list[Queued] = [item]
        if isinstance(post := item.post if isinstance(item, TurnPost) else item, Post):
            about = about._replace(members=(*about.members, *post.ping))
            parts = [*fit(post)]
        if isinstance(item, TurnPost):
            # The last part has the buttons, so the turn has been shown once that part is there.
            parts[-1] = item.model_copy(update={"post": parts[-1]})
        for part in parts:
            await outbox.add(tx, lane, part.model_dump_json(exclude_defaults=True), about)
        tx.on_commit.append(lambda: self._wake(lane))

    async def send(self, lane: Lane, post: Post, about: About = NOTHING_MORE) -> None:
        """Queue a post that belongs to no input."""
        async with self._db.transaction() as tx:
            await self.queue(tx, lane, post, about)

    async def resume(self) -> None:
        """Send what was still queued when the bot last stopped, without a burst."""
        self._tasks.gradually(await outbox.lanes(self._db.read), BACKLOG_BATCH, self._wake)

    @contextmanager
    def held(self) -> Iterator[None]:
        """What is queued in this block waits for `resume`."""
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def _wake(self, lane: Lane) -> None:
        if self._held:
            return
        if lane not in self._busy:
            self._tasks.spawn(self._drain(lane, FIRST_RETRY))
        self._busy[lane] = True

    async def _drain(self, lane: Lane, pause: float) -> None:
        try:
            while self._busy[lane]:
                self._busy[lane] = False
                while item := await self._next(lane):
                    await self._deliver(lane, item)
                    pause = FIRST_RETRY
        except Exception as error:
            wait, foreseen = wait_after(error, pause), isinstance(error, (*FAULTS, StoreFailed))
            report = log.warning if foreseen else log.exception
            report("Delivery to %s %d failed (%r); retrying in %d s", *lane, error, wait)
            self._busy[lane] = True
            self._tasks.later(wait, lambda: self._tasks.spawn(self._drain(lane, longer(pause))))
        else:
            del self._busy[lane]

    async def _next(self, lane: Lane) -> Item | None:
        async with self._db.last_in_line():
            return await outbox.first(self._db.read, lane)

    async def _deliver(self, lane: Lane, item: Item) -> None:
        if item.id not in self._sent:
            try:
                note = await self._destinations.deliver(
                    lane, _ITEM.validate_json(item.body), item.nonce
                )
            except (*FAULTS, StoreFailed):
                raise
            except Exception:
                log.exception("Dropped a post to %s %d that can't be built", *lane)
                note = None
            self._sent[item.id] = item, note
        async with self._striking:
            if item.id in self._sent:
                await self._strike_off()

    async def _strike_off(self) -> None:
        """Every lane's at once, so that moves wait behind one commit and not one a post."""
        async with self._db.transaction() as tx:
            sent = list(self._sent.values())
            for item, note in sent:
                await outbox.remove(tx, item)
                if note:
                    await note(tx)
        for item, _ in sent:
            del self._sent[item.id]
