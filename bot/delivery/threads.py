"""Opening a match's thread, which Discord allows 50 times in five minutes in one channel.

A board waits a moment for its thread. If that is not enough, the match starts in the channel and
moves when the thread is there. A cup's matches open together, so they wait for their threads.
"""

import asyncio
from contextlib import suppress
from enum import Enum

import discord

from bot.delivery.failures import FAULTS, THREAD_EXISTS, is_passing, wait_after
from bot.delivery.sending import settle
from bot.durations import MINUTE, now
from bot.tasks import Locks

REQUEST_WAIT = 3
"""A request that takes longer is taken to be waiting for the channel's next window."""
LEAST_RETRYING, LONGEST_RETRYING = 4, MINUTE
_ROUNDING = 0.01


class NoThread(Enum):
    NEVER = "Discord or the bot's permissions refuse it"
    NOT_YET = "Discord is slow, failing or limiting the channel"


class Threads:
    def __init__(self) -> None:
        self._turns = Locks()
        """By channel. With several requests under way, discord.py takes a window for full early."""
        self._held: dict[int, asyncio.Task[discord.Thread]] = {}
        """By channel, a request that discord.py is holding. It must not be cancelled meanwhile."""
        self._limited_until: dict[int, float] = {}
        self._give_up_at: dict[int, float] = {}
        """By the message that a thread is to hang from, while its request keeps failing."""

    async def open_soon(
        self, channel: discord.TextChannel, message_id: int, name: str, clock: int | None
    ) -> int | NoThread:
        """The thread's id. A passing fault is raised, until a tenth of the clock has gone by."""
        retrying = min(max((clock or 0) / 10, LEAST_RETRYING), LONGEST_RETRYING)
        give_up_at = self._give_up_at.pop(message_id, now() + retrying)
        if now() >= give_up_at or now() + _ROUNDING < self._limited_until.get(channel.id, 0):
            return NoThread.NOT_YET
        try:
            return await self._open(channel, message_id, name)
        except FAULTS as error:
            if now() + wait_after(error, 0) < give_up_at:
                self._give_up_at[message_id] = give_up_at
                raise
            return NoThread.NOT_YET

    async def open_late(
        self, channel: discord.TextChannel, message_id: int, name: str
    ) -> int | NoThread:
        """The thread's id, however long that takes. A passing fault is raised."""
        while (opened := await self._open(channel, message_id, name)) is NoThread.NOT_YET:
            if held := self._held.get(channel.id):
                await asyncio.wait([held])
        return opened

    async def _open(
        self, channel: discord.TextChannel, message_id: int, name: str
    ) -> int | NoThread:
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return NoThread.NEVER
        async with self._turns[channel.id]:
            if channel.get_thread(message_id):  # A thread has the id of its message.
                return message_id
            if channel.id in self._held:
                return NoThread.NOT_YET
            if (left := self._limited_until.get(channel.id, 0) - now()) > _ROUNDING:
                raise discord.RateLimited(left)
            anchor = channel.get_partial_message(message_id)
            request = asyncio.create_task(
                anchor.create_thread(name=name, auto_archive_duration=10080)
            )
            await asyncio.wait([request], timeout=REQUEST_WAIT)
            if not request.done():
                self._held[channel.id] = request
                request.add_done_callback(lambda _: self._release(channel.id))
                # discord.py also holds back the answer to the request that fills a window.
                return message_id if channel.get_thread(message_id) else NoThread.NOT_YET
            # The boards that wait for this lock must not each run into the same limit.
            if isinstance(fault := request.exception(), FAULTS) and is_passing(fault):
                self._limited_until[channel.id] = now() + wait_after(fault, 0)
        try:
            return request.result().id
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            if error.code == THREAD_EXISTS:  # An earlier try got through.
                return message_id
            settle(error, f"open a thread in channel {channel.id}")
            return NoThread.NEVER

    def _release(self, channel_id: int) -> None:
        with suppress(asyncio.CancelledError, *FAULTS):  # `open_late` asks again.
            self._held.pop(channel_id).result()
