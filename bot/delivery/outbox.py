"""What has to be posted is saved with its input, and is then worded and sent, lane by lane."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache
from pydantic import TypeAdapter

from bot.delivery.destinations import Destinations, Expect, Position
from bot.delivery.failures import FAULTS, FIRST_RETRY, longer, wait_after
from bot.delivery.fitting import fit
from bot.delivery.items import Deliverable, Queued, Report, Rest, TurnPost, Worded
from bot.durations import MINUTE
from bot.members.rates import Rations
from bot.posts import Post
from bot.tasks import Tasks
from data.db.database import Database, Job, StoreFailed, Transaction
from data.store import outbox
from data.store.outbox import NOTHING_MORE, About, Item, Lane

log = logging.getLogger(__name__)

BACKLOG_BATCH = 20

_ITEM: TypeAdapter[Queued] = TypeAdapter(Queued)

Word = Callable[[Report, Any], Awaitable[list[Worded]]]
"""Words a report. It is given the report's update too, or None if that has left memory."""


class Sent(NamedTuple):
    item: Item
    note: Job | None = None
    """What the delivery learned, to be saved as the item leaves the outbox."""
    rest: Sequence[Worded] = ()
    """The item's posts that are still to go."""


def _in_parts(item: Worded) -> list[Worded]:
    if isinstance(item, Post):
        return [*fit(item)]
    # The last part has the buttons, so the turn has been shown once that part is there.
    *earlier, last = fit(item.post)
    return [*earlier, item.model_copy(update={"post": last})]


class Outbox:
    word: Word
    """The referee sets this."""

    def __init__(
        self, client: discord.Client, db: Database, tasks: Tasks, position: Position, expect: Expect
    ) -> None:
        self._db = db
        self._tasks = tasks
        self._destinations = Destinations(client, db, self.queue, position, expect)
        self.rations = Rations()
        self._busy: dict[Lane, bool] = {}
        """Lanes being drained or waiting to retry, and whether more has been queued since."""
        self._sent: dict[int, Sent] = {}
        """Items that went out and are not struck off yet, as when the disk is full."""
        self._updates: TTLCache[str, object] = TTLCache(1000, MINUTE)
        """By nonce, the updates of fresh reports, which spare replaying their matches."""
        self._held = False
        self._striking = asyncio.Lock()

    def queue(
        self, tx: Transaction, lane: Lane, item: Deliverable, about: About = NOTHING_MORE
    ) -> None:
        parts: Sequence[Deliverable] = [item]
        if isinstance(item, Worded):
            post = item.post if isinstance(item, TurnPost) else item
            parts, about = _in_parts(item), about._replace(members=(*about.members, *post.ping))
        for part in parts:
            outbox.add(tx, lane, part.model_dump_json(exclude_defaults=True), about)
        tx.on_commit.append(lambda: self._wake(lane))

    def queue_report(
        self, tx: Transaction, lane: Lane, report: Report, update: object, about: About
    ) -> None:
        nonce = outbox.add(tx, lane, report.model_dump_json(exclude_defaults=True), about)
        tx.on_commit.append(partial(self._updates.__setitem__, nonce, update))
        tx.on_commit.append(partial(self._wake, lane))

    async def send(self, lane: Lane, post: Post, about: About = NOTHING_MORE) -> None:
        """Queue a post that belongs to no input."""
        async with self._db.transaction() as tx:
            self.queue(tx, lane, post, about)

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
                sent = await self._send_next_post(lane, item)
            except (*FAULTS, StoreFailed):
                raise
            except Exception:
                log.exception("Dropped a post to %s %d that can't be built", *lane)
                sent = Sent(item)
            self._sent[item.id] = sent
            self._updates.pop(item.nonce, None)
        async with self._striking:
            if item.id in self._sent:
                await self._strike_off()

    async def _send_next_post(self, lane: Lane, item: Item) -> Sent:
        queued = _ITEM.validate_json(item.body)
        if isinstance(queued, Report):
            worded = await self.word(queued, self._updates.get(item.nonce))
            parts = [part for post in worded for part in _in_parts(post)]
        elif isinstance(queued, Rest):
            parts = [*queued.rest]
        else:
            return Sent(item, await self._destinations.deliver(lane, queued, item.nonce))
        if not parts:
            return Sent(item)
        # Each of an item's posts has a nonce of its own, which is the same at every try.
        nonce = f"{item.nonce[:-4]}{len(parts):04x}"
        return Sent(item, await self._destinations.deliver(lane, parts[0], nonce), parts[1:])

    async def _strike_off(self) -> None:
        """Every lane's at once, so that moves wait behind one commit and not one a post."""
        async with self._db.transaction() as tx:
            sent = list(self._sent.values())
            for item, note, rest in sent:
                if rest:
                    body = Rest(rest=tuple(rest)).model_dump_json(exclude_defaults=True)
                    outbox.rewrite(tx, item, body)
                else:
                    outbox.remove(tx, item)
                if note:
                    await tx.do(note)
        for item, *_ in sent:
            del self._sent[item.id]
