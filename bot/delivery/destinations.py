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
from bot.delivery.threads import NoThread, Threads
from bot.durations import HOUR, now
from bot.posts import Post
from data.db.database import Database, Transaction
from data.db.unreadable import Unreadable
from data.match import AnyMatch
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


class LateThread(Frozen):
    """A thread that its board did not wait for. It is queued in its channel's lane of threads."""

    match_id: int
    message_id: int
    name: str


class MoveBoard(Frozen):
    """Move the board into a thread that has opened late, and show the position there."""

    thread_id: int


class Opening(Frozen):
    """A match's first post. Its id is kept, so that `/match verify` can find it."""

    opening: Post


Queued = Post | NewThread | LateThread | MoveBoard | Opening
Queue = Callable[[Transaction, Lane, Queued, About], Awaitable[None]]
Position = Callable[[AnyMatch], Post]


class Destinations:
    def __init__(
        self, client: discord.Client, db: Database, queue: Queue, position: Position
    ) -> None:
        self._client = client
        self._db = db
        self._queue = queue
        self._position = position
        self._threads = Threads()

    async def deliver(self, lane: Lane, item: Queued, nonce: str) -> Note | None:
        if isinstance(item, NewThread):
            return await self._open_thread(lane.target, item.thread_name)
        if isinstance(item, LateThread):
            return await self._open_late_thread(lane.target, item)
        if isinstance(item, MoveBoard):
            return partial(self._move_board, match_id=lane.target, thread_id=item.thread_id)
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
        opened = await self._threads.open_soon(channel, board.last_message_id, name, board.clock)
        if opened is NoThread.NEVER:
            return None
        if opened is NoThread.NOT_YET:
            late = LateThread(match_id=match_id, message_id=board.last_message_id, name=name)
            return lambda tx: self._queue(tx, Lane("threads", channel.id), late, About((match_id,)))
        moved = replace(board, board_id=opened, last_message_id=None)
        return partial(outbox.save_board, match_id=match_id, board=moved)

    async def _open_late_thread(self, channel_id: int, late: LateThread) -> Note | None:
        channel = self._client.get_channel(channel_id)
        match = await matches.load(self._db.read, late.match_id)
        if match is None or match.over or not isinstance(channel, discord.TextChannel):
            return None
        PATIENCE.set(SLOW)
        opened = await self._threads.open_late(channel, late.message_id, late.name)
        if isinstance(opened, NoThread):
            return None
        move = MoveBoard(thread_id=opened)
        return lambda tx: self._queue(tx, Lane("board", match.id), move, About())

    async def _move_board(self, tx: Transaction, match_id: int, thread_id: int) -> None:
        with suppress(Unreadable):
            if (match := await matches.load(tx, match_id)) and not match.over:
                board = await outbox.board(tx, match_id)
                moved = replace(board, board_id=thread_id, last_message_id=None)
                await outbox.save_board(tx, match_id, moved)
                await self._queue(tx, Lane("board", match_id), self._position(match), About())


async def _note_post(tx: Transaction, match_id: int, board: Board, *, opening: bool) -> None:
    await outbox.save_board(tx, match_id, board)
    if opening and board.last_message_id:
        await outbox.save_opening(tx, match_id, board.last_message_id)


def _patience(board: Board) -> float:
    """Players on a short clock, or on none, are watching the board."""
    return SLOW if (board.clock or 0) >= HOUR else URGENT
