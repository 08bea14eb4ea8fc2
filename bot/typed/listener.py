"""Typed messages in the order they were typed: from history after an absence, then live."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.adapter import AnyAdapter
from bot.delivery.failures import FAULTS, FIRST_RETRY, longer, wait_after
from bot.delivery.outbox import Outbox
from bot.delivery.reading import (
    Backlog,
    backlog,
    in_dm,
    is_proxied,
    is_typed,
    say_unsaved,
    snowflake,
)
from bot.delivery.sending import open_dm
from bot.durations import DAY, now
from bot.markdown import mention
from bot.posts import Post
from bot.referee.clocks import Clocks
from bot.referee.edit import seat_of
from bot.referee.referee import Referee
from bot.tasks import Locks, Tasks
from bot.typed import text
from bot.typed.dispatch import Dispatcher
from bot.typed.edits import Edits
from bot.typed.proxies import Proxies
from data.db.database import Database, StoreFailed
from data.db.unreadable import Unreadable
from data.match import AnyMatch
from data.store import deadlines, handled_messages, hosting, lost_times, matches, outbox
from data.store.outbox import Lane
from rules.intent import Chat
from rules.values import Refused

log = logging.getLogger(__name__)

BATCH = 10
REMEMBERED = 60 * DAY


class Listener:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        referee: Referee,
        outbox: Outbox,
        clocks: Clocks,
        tasks: Tasks,
    ) -> None:
        self._client = client
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._clocks = clocks
        self._tasks = tasks
        self._dispatcher = Dispatcher(db, referee, outbox)
        self._edits = Edits(client, db, referee, outbox)
        self.proxies = Proxies(client, db, referee, outbox)
        self.doorkeeper: Callable[[discord.Message], Awaitable[bool]] | None = None
        """Sees each message first, and returns True for one that no game is to hear."""
        self._channels, self._matches = Locks(), Locks()
        self._at_once = asyncio.Semaphore(16)
        self._playing = asyncio.Lock()
        """Two matches can share a channel, and so a backlog."""
        self._pursued: set[int] = set()
        self._returns = 0

    async def hear(self, message: discord.Message, *, edited: bool = False) -> None:
        if not (is_typed(message) or is_proxied(message)):
            return
        # The host's clock and Discord's may differ, so Discord's time is used only after an outage.
        typed_at = now() if self._clocks.running and not edited else _typed_at(message)
        async with self._channels[message.channel.id]:
            if self.doorkeeper and is_typed(message) and await self.doorkeeper(message):
                return
            if listening := self._listening(message):
                await self._hear_live(listening, message, typed_at, edited=edited)

    def _listening(self, message: discord.Message) -> list[AnyAdapter]:
        place = "dm" if in_dm(message) else "board"
        return [each for each in self._referee.adapters.values() if each.typed in (place, "both")]

    async def _hear_live(
        self,
        listening: list[AnyAdapter],
        message: discord.Message,
        typed_at: float,
        *,
        edited: bool,
    ) -> None:
        found = []
        try:
            found = await self._candidates(listening, message)
            if behind := [match.id for match in found if match.behind_since is not None]:
                # It may answer a message that is still unread. A failure is left to `_pursue`.
                await asyncio.gather(*map(self._catch_up, behind), return_exceptions=True)
                found = await self._candidates(listening, message)
            if edited:
                if not await self._edits.is_to_be_read(message, found, live=True):
                    return
                found = await self._candidates(listening, message)  # It may have been taken back.
            if is_proxied(message):
                if found and not await handled_messages.already(self._db.read, message.id):
                    await self.proxies.hear([message], found)
            elif any(match.turn_started_at > typed_at for match in _seated(found, message)):
                await self._turn_down(message, found)
            else:
                if found and not in_dm(message):
                    self.proxies.expect_copy(message, found[0])
                await self._dispatcher.deliver(listening, message, found)
        except StoreFailed as error:
            log.warning("A typed message was not saved: %s", error)
            if message.content and (in_dm(message) or _seated(found, message)):
                await say_unsaved(message)

    async def _candidates(
        self, listening: list[AnyAdapter], message: discord.Message
    ) -> list[AnyMatch]:
        if not is_proxied(message):
            return await self._dispatcher.candidates(listening, message)
        games = {adapter.game.id: adapter for adapter in listening}
        here = await matches.open_in(self._db.read, message.channel.id)
        return [m for m in here if (own := games.get(m.terms.game)) and own.typed_in(m) == "board"]

    async def _turn_down(
        self, message: discord.Message, found: list[AnyMatch], *, quietly: bool = False
    ) -> None:
        """Chat gets no answer, however late it is."""
        match, chat = _seated(found, message)[0], False
        with suppress(Refused):
            typed = await text.read(self._client, message, match)
            intent = await text.intent_of(match, seat_of(match, message.author.id), typed)
            chat = isinstance(intent, Chat)
        await self._dispatcher.turn_down(message, quietly=quietly or chat)

    async def expire(self, match_id: int) -> None:
        """A clock does not run out on a move that was typed and not yet read."""
        if await deadlines.is_behind(self._db.read, match_id):
            self._start(match_id)
        else:
            await self._referee.expire(match_id)

    def start_catching_up(self) -> None:
        self._returns += 1
        self._tasks.spawn(self._line_up(self._returns))

    async def _line_up(self, this_return: int) -> None:
        def start(match_id: int) -> None:
            if this_return == self._returns:  # A later return makes a line of its own.
                self._start(match_id)

        self._tasks.gradually(await deadlines.behind(self._db.read), BATCH, start)
        with suppress(StoreFailed):
            async with self._db.transaction() as tx:
                handled_messages.forget_before(tx, snowflake(now() - REMEMBERED))

    def _start(self, match_id: int) -> None:
        if match_id not in self._pursued:
            self._pursued.add(match_id)
            self._tasks.spawn(self._pursue(match_id, FIRST_RETRY))

    async def _pursue(self, match_id: int, pause: float) -> None:
        try:
            async with self._at_once:
                while not await self._catch_up(match_id):
                    pass
        except Unreadable:
            pass  # It stays in `_pursued`, so that it is not tried again.
        except Exception as error:
            wait, foreseen = wait_after(error, pause), isinstance(error, (*FAULTS, StoreFailed))
            report = log.warning if foreseen else log.exception
            report("Match %d can't be caught up (%r); retrying in %d s", match_id, error, wait)
            again = longer(pause)
            self._tasks.later(wait, lambda: self._tasks.spawn(self._pursue(match_id, again)))
        else:
            self._pursued.discard(match_id)

    async def _catch_up(self, match_id: int) -> bool:
        """False if the bot has been away again meanwhile, so that there may be more to read."""
        async with self._matches[match_id]:
            this_return, match = self._returns, await self._referee.load(match_id)
            if match.behind_since is None:
                self._clocks.expect(match.deadline)
                return True
            adapter = self._referee.adapters[match.terms.game]
            since = max(match.behind_since, match.created_at, now() - REMEMBERED)
            if match.terms.quiet and not match.over:
                await self._show_doorkeeper(match, since)
            # An edit made meanwhile may be to any message of the open turn.
            own_place = match.in_thread or adapter.typed_in(match) == "dm"
            start = min(since, match.turn_started_at) if own_place else since
            backlogs = {} if match.over else await self._backlogs(adapter, match, start)
            async with self._playing:
                typed = [message for found in backlogs.values() for message in found.messages]
                lost = await lost_times.load(self._db.read)
                typed = [message for message in typed if _typed_at(message) not in lost]
                missed = [m for m in typed if await self._is_unread(m, match, since)]
                missed.sort(key=lambda message: message.id)
                await self._play_missed([m for m in missed if is_typed(m)])
                if copies := [m for m in missed if is_proxied(m)]:
                    await self.proxies.hear(copies, [await self._referee.load(match_id)])
            unread = [lane for lane, found in backlogs.items() if not found.whole]
            async with self._db.transaction() as tx:
                if this_return != self._returns:
                    return False
                for lane in unread:
                    self._outbox.queue(tx, lane, _asking_again(match, lane))
                # Whoever has just been refused or asked again needs time to answer.
                grace = now() + deadlines.LEAST_TIME_BACK if missed or unread else 0
                deadline = await deadlines.caught_up(tx, match_id, grace)
            self._clocks.expect(deadline)
            return True

    async def _show_doorkeeper(self, match: AnyMatch, since: float) -> None:
        since = max(since, await hosting.made_quiet_at(self._db.read, match.id))
        for message in (await self._board_backlog(match, since)).messages:
            if self.doorkeeper and is_typed(message):
                await self.doorkeeper(message)

    async def _board_backlog(self, match: AnyMatch, since: float) -> Backlog:
        where = match.terms.guild_id, match.terms.channel_id
        return await backlog(self._client, match.board_id, since, *where)

    async def _is_unread(self, message: discord.Message, match: AnyMatch, since: float) -> bool:
        if message.edited_at:
            return await self._edits.is_to_be_read(message, [match])
        unhandled = not await handled_messages.already(self._db.read, message.id)
        return unhandled and _typed_at(message) >= since

    async def _backlogs(
        self, adapter: AnyAdapter, match: AnyMatch, since: float
    ) -> dict[Lane, Backlog]:
        """By the lane that reaches whoever types there."""
        if adapter.typed_in(match) == "board":
            return {Lane("board", match.id): await self._board_backlog(match, since)}
        if adapter.typed_in(match) is None:
            return {}
        backlogs = {}
        for user_id in match.members_playing(range(len(match.seats))):
            channel_id, refused = await outbox.dm_address(self._db.read, user_id)
            if not (channel_id or refused):  # The bot stopped before its first DM to them.
                channel_id = await open_dm(self._client, self._db, user_id)
            if channel_id:
                backlogs[Lane("dm", user_id)] = await backlog(self._client, channel_id, since)
        return backlogs

    async def _play_missed(self, missed: list[discord.Message]) -> None:
        typed = self._dispatcher
        # Settle what each message was meant for first: playing one changes the match.
        meant, late = {}, {}
        for message in missed:
            found = await typed.candidates(self._listening(message), message)
            found = [match for match in found if match.created_at <= _typed_at(message)]
            if await typed.is_late(found, message.author.id, _typed_at(message)):
                late[message] = found
            elif found:
                meant[message] = found
        newest = {message.author.id: message for message in late if message.content}
        for message, found in late.items():
            await self._turn_down(message, found, quietly=message not in newest.values())

        # On a board, players see each other's posts and can take turns without the bot, so the
        # match is read afresh for each. Whoever opened a turn has not seen its report, though:
        # their next message is turned down as stale.
        opener: dict[int, int] = {}
        for message, found in meant.items():
            if in_dm(message):
                await typed.deliver(self._listening(message), message, found)
                continue
            if message.author.id in [opener.get(match.id) for match in found]:
                await self._turn_down(message, found)
                continue
            before = [await self._referee.load(match.id) for match in found]
            await typed.deliver(
                self._listening(message), message, [match for match in before if not match.over]
            )
            for match in before:
                if (await self._referee.load(match.id)).turn != match.turn:
                    opener[match.id] = message.author.id


def _typed_at(message: discord.Message) -> float:
    return message.created_at.timestamp() + 0.001  # Ids count whole milliseconds.


def _seated(found: list[AnyMatch], message: discord.Message) -> list[AnyMatch]:
    return [match for match in found if match.seat_of(message.author.id) is not None]


def _asking_again(match: AnyMatch, lane: Lane) -> Post:
    asked = match.awaited_members if lane.kind == "board" else ()
    words = (
        f"I was away, and can't read everything that was typed here meanwhile. If you sent a "
        f"move for match #{match.id} and I haven't answered it, please send it again."
    )
    return Post(content=" ".join([*map(mention, asked), words]), ping=asked)
