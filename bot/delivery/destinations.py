"""Sending one queued item, and dealing with Discord's refusals.

A passing fault is raised, for the outbox to retry. A refusal is settled here, once.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.failures import NO_ACCESS, UNKNOWN_CHANNEL
from bot.delivery.items import Deliverable, LateThread, MoveBoard, NewThread, Opening, TurnPost
from bot.delivery.pacing import PATIENCE, SLOW, URGENT
from bot.delivery.sending import ChannelClosed, open_dm, send
from bot.delivery.threads import NoThread, Threads
from bot.durations import HOUR, MINUTE, now
from bot.posts import Post
from data.db.database import Database, Job, Transaction
from data.db.unreadable import Unreadable
from data.match import AnyMatch
from data.store import matches, outbox, unshown
from data.store.outbox import About, Board, Lane

CLOSED_DM_REST = HOUR
"""Refusals count toward a ban of the host's address, so closed DMs are left alone for a while."""

Queue = Callable[[Transaction, Lane, Deliverable, About], None]
Position = Callable[[AnyMatch], Post]
Expect = Callable[[float | None], None]
"""Tells the clocks of a time that has been stored."""


class Destinations:
    def __init__(
        self, client: discord.Client, db: Database, queue: Queue, position: Position, expect: Expect
    ) -> None:
        self._client = client
        self._db = db
        self._queue = queue
        self._position = position
        self._expect = expect
        self._threads = Threads()
        self._send = partial(send, client, db)

    async def deliver(self, lane: Lane, item: Deliverable, nonce: str) -> Job | None:
        if isinstance(item, NewThread):
            return await self._open_thread(lane.target, item)
        if isinstance(item, LateThread):
            return await self._open_late_thread(lane.target, item)
        if isinstance(item, MoveBoard):
            return partial(self._move_board, match_id=lane.target, thread_id=item.thread_id)
        if isinstance(item, Opening):
            return await self._to_board(lane.target, item.opening, nonce, opening=True)
        if isinstance(item, TurnPost):
            post = await self._up_to_date(item)
            if lane.kind == "dm":
                return await self._to_member(lane.target, post, nonce, item)
            return await self._to_board(lane.target, post, nonce, item)
        if lane.kind == "board":
            return await self._to_board(lane.target, item, nonce)
        if lane.kind == "dm":
            return await self._to_member(lane.target, item, nonce)
        await self._send(lane.target, item, nonce)
        return None

    async def _up_to_date(self, turn: TurnPost) -> Post:
        if now() <= turn.written_at + unshown.SLACK:
            return turn.post
        deadline = await unshown.deadline_if_shown(self._db.read, turn.match_id, turn.number, now())
        return turn.naming(deadline or turn.deadline)

    async def _mark_shown(self, tx: Transaction, turn: TurnPost, to: int | None = None) -> None:
        """The turn has reached one member's DMs or, without `to`, the board."""
        seats = None
        if to is not None:
            if (seat := (await unshown.members(tx, turn.match_id, turn.opened)).get(to)) is None:
                return
            seats = [seat]
        deadline = await unshown.mark_shown(tx, turn.match_id, turn.opened, now(), seats)
        tx.on_commit.append(partial(self._expect, deadline))

    async def _mark_overdue(self, tx: Transaction, turn: TurnPost) -> None:
        await unshown.mark_overdue(tx, turn.match_id, turn.opened, now() + MINUTE)
        tx.on_commit.append(partial(self._expect, now() + MINUTE))

    async def _to_board(
        self,
        match_id: int,
        post: Post,
        nonce: str,
        turn: TurnPost | None = None,
        *,
        opening: bool = False,
    ) -> Job | None:
        board = await outbox.board(self._db.read, match_id)
        PATIENCE.set(_patience(board))
        # A thread that is deleted, locked or shut to the bot hands the match back to its channel.
        for channel_id in dict.fromkeys([board.board_id, board.channel_id]):
            # Discord may match a nonce across channels, so each place has its own.
            place = "c" if channel_id == board.channel_id else "t"
            sent = await self._send(channel_id, post, nonce + place, board.channel_id)
            if sent is None:
                return partial(self._mark_overdue, turn=turn) if turn else None
            if not isinstance(sent, ChannelClosed):
                moved = replace(board, board_id=channel_id, last_message_id=sent, board_lost=False)
                return partial(
                    self._note_post, match_id=match_id, board=moved, turn=turn, opening=opening
                )
        return partial(self._lose_board, match_id=match_id, board=board, post=post, turn=turn)

    async def _note_post(
        self, tx: Transaction, match_id: int, board: Board, turn: TurnPost | None, *, opening: bool
    ) -> None:
        outbox.save_board(tx, match_id, board)
        if opening and board.last_message_id:
            outbox.save_opening(tx, match_id, board.last_message_id)
        if turn:
            await self._mark_shown(tx, turn)

    async def _lose_board(
        self, tx: Transaction, match_id: int, board: Board, post: Post, turn: TurnPost | None
    ) -> None:
        if not board.board_lost:
            outbox.save_board(tx, match_id, replace(board, board_lost=True))
            notice = Post(
                content=f"I can't post match #{match_id} in <#{board.channel_id}> any more. It "
                f"goes on: `/match status match:{match_id}` shows it here, with its buttons. "
                "A moderator can find the cause with `/mod check`."
            )
            with suppress(Unreadable):
                match = await matches.load(tx, match_id)
                for user_id in match.playing_members if match else ():
                    self._queue(tx, Lane("dm", user_id), notice, About((match_id,)))
        # Those whose turn it is must hear of it somewhere, and their clock waits until they do.
        awaited = await unshown.members(tx, match_id, turn.opened) if turn else {}
        for user_id in dict.fromkeys([*post.ping, *awaited]):
            self._queue(tx, Lane("dm", user_id), turn or post, About((match_id,)))
        if turn:
            await self._mark_overdue(tx, turn)

    async def _to_member(
        self, user_id: int, post: Post, nonce: str, turn: TurnPost | None = None
    ) -> Job | None:
        known, closed_until = await outbox.dm_address(self._db.read, user_id)
        if closed_until > now():
            return None
        channel_id = known or await open_dm(self._client, self._db, user_id)
        sent = await self._send(channel_id, post, nonce) if channel_id else ChannelClosed()
        if known and sent in (ChannelClosed(UNKNOWN_CHANNEL), ChannelClosed(NO_ACCESS)):
            # The host has moved the database to another bot account, whose DMs are its own.
            channel_id = await open_dm(self._client, self._db, user_id)
            sent = await self._send(channel_id, post, nonce) if channel_id else ChannelClosed()
        if not isinstance(sent, ChannelClosed):
            return partial(self._mark_shown, turn=turn, to=user_id) if turn and sent else None
        if not await outbox.needs_dms(self._db.read, user_id):
            return None
        until = now() + CLOSED_DM_REST
        return partial(
            outbox.save_dm_address, user_id=user_id, channel_id=channel_id, closed_until=until
        )

    async def _open_thread(self, match_id: int, new: NewThread) -> Job | None:
        board, name = await outbox.board(self._db.read, match_id), new.thread_name
        channel = self._client.get_channel(board.channel_id)
        if not (board.last_message_id and isinstance(channel, discord.TextChannel)):
            return None
        PATIENCE.set(_patience(board))
        anchor = board.last_message_id
        if now() < new.wait_until:
            opened = await self._threads.open_late(channel, anchor, name)
        else:
            opened = await self._threads.open_soon(channel, anchor, name, board.clock)
        if opened is NoThread.NEVER:
            return None
        if opened is NoThread.NOT_YET:
            late = LateThread(match_id=match_id, message_id=anchor, name=name)
            return lambda tx: self._queue(tx, Lane("threads", channel.id), late, About((match_id,)))
        moved = replace(board, board_id=opened, last_message_id=None)
        return partial(self._enter_thread, match_id=match_id, board=moved)

    async def _enter_thread(self, tx: Transaction, match_id: int, board: Board) -> None:
        """Cogs hear of it as `on_board_moved`."""
        outbox.save_board(tx, match_id, board)
        tx.on_commit.append(partial(self._client.dispatch, "board_moved", match_id, board.board_id))

    async def _open_late_thread(self, channel_id: int, late: LateThread) -> Job | None:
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
                await self._enter_thread(tx, match_id, moved)
                self._queue(tx, Lane("board", match_id), self._position(match), About())


def _patience(board: Board) -> float:
    """Players on a short clock, or on none, are watching the board."""
    return SLOW if (board.clock or 0) >= HOUR else URGENT
