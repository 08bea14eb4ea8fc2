"""Moves typed as messages: heard live, or read from history after the bot was away."""

import asyncio
import logging
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord

from bot.delivery.failures import FAULTS, is_passing
from bot.delivery.outbox import Outbox
from bot.durations import DAY, now
from bot.markdown import escape
from bot.posts import Post
from bot.referee.clocks import RETRY_SECONDS, Clocks
from bot.referee.desk import AnyDesk
from bot.referee.referee import Referee
from bot.referee.sitting import Sitting
from bot.tasks import Locks, Tasks
from data import deadlines, heard, history, mail, matches
from data.database import Database, StoreFailed
from data.mail import Lane
from data.match import AnyMatch
from rules.values import Refused

log = logging.getLogger(__name__)

BATCH, BATCH_PAUSE = 10, 6
HISTORY_LIMIT = 500
HISTORY_TIMEOUT = 20
REMEMBERED = 60 * DAY

NOT_SAVED = "I couldn't save that, so nothing has changed. Please try again in a moment."
WENT_WRONG = "Something went wrong on my side, and the host's log has the details."


def lane_of(message: discord.Message) -> Lane:
    """Where an answer to a message goes."""
    return Lane("channel", message.channel.id) if message.guild else Lane("dm", message.author.id)


def hear_once(sitting: Sitting[Any], message: discord.Message) -> None:
    """Strike a message off with the input that it made, so that no crash can play it twice."""
    sitting.jobs.append(partial(heard.mark, message_id=message.id))


class Typed:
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
        self._channels = Locks()
        self._catching_up = False

    async def hear(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        # The lock keeps one channel's messages in the order they were typed.
        async with self._channels[message.channel.id]:
            for desk in self._referee.desks.values():
                if desk.typed == ("board" if message.guild else "dm"):
                    await self._hand_over(desk, message, await self._meant_for(desk, message))

    async def expire(self, match_id: int) -> None:
        """A clock does not run out on a move that was typed and not yet read."""
        if await self._catch_up(match_id):
            await self._referee.expire(match_id)
        else:
            self._clocks.expect(now() + RETRY_SECONDS)

    def start_catching_up(self) -> None:
        if not self._catching_up:
            self._catching_up = True
            self._tasks.spawn(self._catch_up_batch())

    async def _catch_up_batch(self) -> None:
        more = True
        try:
            batch = await deadlines.behind(self._db.read, BATCH)
            await asyncio.gather(*map(self._catch_up, batch))
            more = bool(await deadlines.behind(self._db.read, 1))
            if not more:
                async with self._db.transaction() as tx:
                    await heard.forget_before(tx, _snowflake(now() - REMEMBERED))
        finally:
            self._catching_up = more
            if more:
                self._tasks.later(BATCH_PAUSE, lambda: self._tasks.spawn(self._catch_up_batch()))

    async def _catch_up(self, match_id: int) -> bool:
        """Read what was typed while the bot was away. False if Discord can't say yet."""
        match = await self._referee.load(match_id)
        if match.behind_since is None:
            return True
        desk = self._referee.desks[match.terms.game]
        since = max(match.behind_since, match.turn_started_at, now() - REMEMBERED)
        guild_id = match.terms.guild_id if desk.typed == "board" else None
        missed = []
        for channel_id in [] if match.over else await self._channels_of(desk, match):
            try:
                missed += await self._history(channel_id, guild_id, since)
            except FAULTS as error:
                log.warning("Channel %d's history can't be read: %r", channel_id, error)
                if is_passing(error):
                    return False
        # Settle what each message was meant for first: playing one changes the match.
        missed.sort(key=lambda message: message.id)
        meant = [(message, await self._meant_when_typed(desk, message)) for message in missed]
        for message, found in meant:
            async with self._channels[message.channel.id]:
                if found and not await self._hand_over(desk, message, found):
                    return False
        async with self._db.transaction() as tx:
            await deadlines.caught_up(tx, match_id)
        return True

    async def _channels_of(self, desk: AnyDesk, match: AnyMatch) -> list[int]:
        if desk.typed == "board":
            return [match.board_id]
        members = [seat.user_id for seat in match.seats if seat.user_id]
        known = [(await mail.dm_address(self._db.read, user_id))[0] for user_id in members]
        return [channel_id for channel_id in known if channel_id]

    async def _history(
        self, channel_id: int, guild_id: int | None, since: float
    ) -> list[discord.Message]:
        # Archived threads and DMs are never in the cache, so don't rely on it.
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild_id)
        after = discord.Object(_snowflake(since) - 1)
        async with asyncio.timeout(HISTORY_TIMEOUT):
            found = [m async for m in channel.history(limit=HISTORY_LIMIT, after=after)]
        return [message for message in found if not (message.author.bot or message.is_system())]

    async def _meant_for(self, desk: AnyDesk, message: discord.Message) -> list[AnyMatch]:
        read, user_id = self._db.read, message.author.id
        if desk.typed == "board":
            return await matches.at_board(read, message.channel.id, user_id, desk.game.id)
        return await matches.open_for(read, user_id, desk.game.id)

    async def _meant_when_typed(self, desk: AnyDesk, message: discord.Message) -> list[AnyMatch]:
        """Leave out matches that opened a turn, or had a newer move from its author, since."""
        typed_at = message.created_at.timestamp() + 0.001  # Ids count whole milliseconds.
        return [
            match
            for match in await self._meant_for(desk, message)
            if match.turn_started_at <= typed_at
            and await history.last_input_at(self._db.read, match.id, message.author.id) <= typed_at
        ]

    async def _hand_over(
        self, desk: AnyDesk, message: discord.Message, found: list[AnyMatch]
    ) -> bool:
        """False if the message could not be saved."""
        author = message.author.id
        if (message.guild and not found) or await heard.already(self._db.read, message.id):
            return True
        try:
            if not message.guild and await mail.dm_address(self._db.read, author) != (
                message.channel.id,
                0,
            ):
                async with self._db.transaction() as tx:
                    await mail.save_dm_address(tx, author, message.channel.id)
            answer = await self._ask(desk, message, found)
            async with self._db.transaction() as tx:
                await heard.mark(tx, message.id)
                if answer:
                    await self._outbox.queue(tx, lane_of(message), Post(content=answer))
        except StoreFailed as error:
            log.warning("A typed message was not saved: %s", error)
            if not await heard.already(self._db.read, message.id):
                await self._say_unsaved(message)
                return False
        return True

    async def _ask(self, desk: AnyDesk, message: discord.Message, found: list[AnyMatch]) -> str:
        try:
            await desk.hear(message, found)
        except Refused as refusal:
            return escape(str(refusal))
        except StoreFailed:
            raise
        except Exception:
            log.exception("A typed message for %s failed", desk.game.id)
            return WENT_WRONG
        return ""

    async def _say_unsaved(self, message: discord.Message) -> None:
        """The outbox is on the same disk, so this one answer goes without it."""
        try:
            await message.channel.send(NOT_SAVED)
        except FAULTS as error:
            log.warning("Its author could not be told: %r", error)


def _snowflake(when: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(when, UTC))
