"""Opening a match's thread. Its board waits behind this, and its clock does not."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.delivery.failures import FAULTS, THREAD_EXISTS, is_passing, wait_after
from bot.delivery.sending import settle
from bot.durations import MINUTE, now

log = logging.getLogger(__name__)

LEAST_WAIT, LONGEST_WAIT = 4, MINUTE


class Threads:
    def __init__(self) -> None:
        self._give_up_at: dict[int, float] = {}
        """By the message that a thread is to hang from, while its request keeps failing."""
        self._limited_until: dict[int, float] = {}

    async def open(
        self, channel: discord.TextChannel, message_id: int, name: str, clock: int | None
    ) -> int | None:
        """The thread's id, or None if the match should stay in its channel.

        A passing fault is raised, until a tenth of the match's clock has gone by.
        """
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return None
        patience = min(max((clock or 0) / 10, LEAST_WAIT), LONGEST_WAIT)
        give_up_at = self._give_up_at.pop(message_id, now() + patience)
        if now() >= give_up_at or now() < self._limited_until.get(channel.id, 0):
            return None
        anchor = channel.get_partial_message(message_id)
        request = asyncio.create_task(anchor.create_thread(name=name, auto_archive_duration=10080))
        # discord.py sits out a short 429 by itself, and must not be cancelled while it does.
        await asyncio.wait([request], timeout=give_up_at - now())
        if not request.done():
            request.add_done_callback(_ignore)
            log.info("A thread in channel %d is slow to open, so the match stays", channel.id)
            return None
        try:
            return request.result().id
        except FAULTS as error:
            if isinstance(error, discord.HTTPException) and not is_passing(error):
                if error.code == THREAD_EXISTS:  # An earlier try got through.
                    return message_id
                settle(error, f"open a thread in channel {channel.id}")
            elif (asked := wait_after(error, 0)) < give_up_at - now():
                self._give_up_at[message_id] = give_up_at
                raise
            else:
                self._limited_until[channel.id] = now() + asked
                log.info("Channel %d gets no new thread for %d s", channel.id, asked)
            return None


def _ignore(request: asyncio.Task[discord.Thread]) -> None:
    with suppress(asyncio.CancelledError, *FAULTS):
        request.result()
