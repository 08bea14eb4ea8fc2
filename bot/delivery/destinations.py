"""Sending one queued item, and dealing with Discord's refusals.

A passing fault is raised, for the outbox to retry. A refusal is settled here, once.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.failures import NO_ACCESS, UNKNOWN_CHANNEL
from bot.delivery.pacing import PATIENCE, SLOW, URGENT
from bot.delivery.sending import ChannelClosed, open_dm, send
from bot.delivery.threads import Threads
from bot.durations import HOUR, now
from bot.posts import Post
from data.db.database import Database, Transaction
from data.db.unreadable import Unreadable
from data.store import matches, outbox
from data.store.outbox import About, Board, Lane
from rules.values import Frozen

CLOSED_DM_REST = HOUR
"""Refusals count toward a ban of the host's address, so closed DMs are left alone for a while."""

Note = Callable[[Transaction], Awaitable[None]]
"""What a delivery learned, to be saved as its item leaves the outbox."""


class NewThread(Frozen):
    """Move the board into a thread that hangs from its latest message."""

    thread_name: str


class Opening(Frozen):
    """A match's first post. Its id is kept, so that `/match verify` can find it."""

    opening: Post


Queued = Post | NewThread | Opening
Queue = Callable[[Transaction, Lane, Post, About], Awaitable[None]]


class Destinations:
    def __init__(self, client: discord.Client, db: Database, queue: Queue) -> None:
        self._client = client
        self._db = db
        self._queue = queue
        self._threads = Threads()

    async def deliver(self, lane: Lane, item: Queued, nonce: str) -> Note | None:
        if isinstance(item, NewThread):
            return await self._open_thread(lane.target, item.thread_name)
        if isinstance(item, Opening):
            return await self._to_board(lane.target, item.opening, nonce, opening=True)
        if lane.kind == "board":
            return await self._to_board(lane.target, item, nonce)
        if lane.kind == "dm":
            return await self._to_member(lane.target, item, nonce)
        await send(self._client, lane.target, item, nonce)
        return None

    async def _to_board(
        self, match_id: int, post: Post, nonce: str, *, opening: bool = False
    ) -> Note | None:
        board = await outbox.board(self._db.read, match_id)
        PATIENCE.set(_patience(board))
        # A thread that is deleted, locked or shut to the bot hands the match back to its channel.
        for channel_id in dict.fromkeys([board.board_id, board.channel_id]):
            # Discord may match a nonce across channels, so each place has its own.
            place = "c" if channel_id == board.channel_id else "t"
            sent = await send(self._client, channel_id, post, nonce + place, board.channel_id)
            if sent is None:
                return None
            if not isinstance(sent, ChannelClosed):
                moved = replace(board, board_id=channel_id, last_message_id=sent, board_lost=False)
                return partial(_note_post, match_id=match_id, board=moved, opening=opening)
        return partial(self._lose_board, match_id=match_id, board=board, post=post)

    async def _lose_board(self, tx: Transaction, match_id: int, board: Board, post: Post) -> None:
        if not board.board_lost:
            await outbox.save_board(tx, match_id, replace(board, board_lost=True))
            notice = Post(
                content=f"I can't post match #{match_id} in <#{board.channel_id}> any more. It "
                f"goes on: `/match status match:{match_id}` shows it here, with its buttons. "
                "A moderator can find the cause with `/mod check`."
            )
            with suppress(Unreadable):
                match = await matches.load(tx, match_id)
                for user_id in match.playing_members if match else ():
                    await self._queue(tx, Lane("dm", user_id), notice, About((match_id,)))
        # Their clock is running, so those whose turn it is must hear of it somewhere.
        for user_id in dict.fromkeys(post.ping):
            await self._queue(tx, Lane("dm", user_id), post, About((match_id,)))

    async def _to_member(self, user_id: int, post: Post, nonce: str) -> Note | None:
        known, closed_until = await outbox.dm_address(self._db.read, user_id)
        if closed_until > now():
            return None
        channel_id = known or await open_dm(self._client, self._db, user_id)
        sent = await send(self._client, channel_id, post, nonce) if channel_id else ChannelClosed()
        if known and sent in (ChannelClosed(UNKNOWN_CHANNEL), ChannelClosed(NO_ACCESS)):
            # The host has moved the database to another bot account, whose DMs are its own.
            channel_id = await open_dm(self._client, self._db, user_id)
            sent = (
                await send(self._client, channel_id, post, nonce) if channel_id else ChannelClosed()
            )
        if not isinstance(sent, ChannelClosed):
            return None
        until = now() + CLOSED_DM_REST
        return partial(
            outbox.save_dm_address, user_id=user_id, channel_id=channel_id, closed_until=until
        )

    async def _open_thread(self, match_id: int, name: str) -> Note | None:
        board = await outbox.board(self._db.read, match_id)
        channel = self._client.get_channel(board.channel_id)
        if not (board.last_message_id and isinstance(channel, discord.TextChannel)):
            return None
        PATIENCE.set(_patience(board))
        thread_id = await self._threads.open(channel, board.last_message_id, name, board.clock)
        if thread_id is None:
            return None
        moved = replace(board, board_id=thread_id, last_message_id=None)
        return partial(outbox.save_board, match_id=match_id, board=moved)


async def _note_post(tx: Transaction, match_id: int, board: Board, *, opening: bool) -> None:
    await outbox.save_board(tx, match_id, board)
    if opening and board.last_message_id:
        await outbox.save_opening(tx, match_id, board.last_message_id)


def _patience(board: Board) -> float:
    """Players on a short clock, or on none, are watching the board."""
    return SLOW if (board.clock or 0) >= HOUR else URGENT
