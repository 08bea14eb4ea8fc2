"""Sending one queued item, and dealing with Discord's refusals.

A passing fault is raised, for the outbox to retry. A refusal is settled here, once.
"""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.failures import THREAD_EXISTS, is_passing
from bot.delivery.fitting import fit, without_embed
from bot.delivery.rendering import render
from bot.durations import HOUR, now
from bot.posts import Post
from data import mail
from data.database import Database, Transaction
from data.mail import Board, Lane
from rules.values import Frozen

log = logging.getLogger(__name__)

CLOSED_DM_REST = HOUR
"""Refusals count toward a ban of the host's address, so closed DMs are left alone for a while."""

Note = Callable[[Transaction], Awaitable[None]]
"""What a delivery learned, to be saved as its item leaves the outbox."""


class NewThread(Frozen):
    """Move the board into a thread that hangs from its latest message."""

    thread_name: str


Queue = Callable[[Transaction, Lane, Post], Awaitable[None]]


class Courier:
    def __init__(self, client: discord.Client, db: Database, queue: Queue) -> None:
        self._client = client
        self._db = db
        self._queue = queue

    async def deliver(self, lane: Lane, item: Post | NewThread, nonce: str) -> Note | None:
        if isinstance(item, NewThread):
            return await self._open_thread(lane.target, item.thread_name)
        if lane.kind == "board":
            return await self._to_board(lane.target, item, nonce)
        if lane.kind == "dm":
            return await self._to_member(lane.target, item, nonce)
        await self._send(lane.target, item, nonce)
        return None

    async def _to_board(self, match_id: int, post: Post, nonce: str) -> Note:
        board = await mail.board(self._db.read, match_id)
        # A thread that is deleted, locked or shut to the bot hands the match back to its channel.
        for channel_id in dict.fromkeys([board.board_id, board.channel_id]):
            if message_id := await self._send(channel_id, post, nonce, board.channel_id):
                moved = replace(
                    board, board_id=channel_id, last_message_id=message_id, board_lost=False
                )
                return partial(mail.save_board, match_id=match_id, board=moved)
        return partial(self._lose_board, match_id=match_id, board=board)

    async def _lose_board(self, tx: Transaction, match_id: int, board: Board) -> None:
        if board.board_lost:
            return
        await mail.save_board(tx, match_id, replace(board, board_lost=True))
        notice = Post(
            content=f"I can't post match #{match_id} in <#{board.channel_id}> any more. It goes "
            f"on: `/match status match:{match_id}` shows it here, with its buttons. "
            "A moderator can find the cause with `/mod check`."
        )
        for user_id in await mail.members_of(tx, match_id):
            await self._queue(tx, Lane("dm", user_id), notice)

    async def _to_member(self, user_id: int, post: Post, nonce: str) -> Note | None:
        known, closed_until = await mail.dm_address(self._db.read, user_id)
        if closed_until > now():
            return None
        channel_id = known or await self._open_dm(user_id)
        save = partial(mail.save_dm_address, user_id=user_id, channel_id=channel_id)
        if channel_id and await self._send(channel_id, post, nonce):
            return None if known else save
        return partial(save, closed_until=now() + CLOSED_DM_REST)

    async def _open_dm(self, user_id: int) -> int | None:
        try:
            return (await self._client.create_dm(discord.Object(user_id))).id
        except discord.HTTPException as error:
            _settle(error, f"open a DM with user {user_id}")
            return None

    async def _open_thread(self, match_id: int, name: str) -> Note | None:
        board = await mail.board(self._db.read, match_id)
        channel = self._client.get_channel(board.channel_id)
        if not (board.last_message_id and isinstance(channel, discord.TextChannel)):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return None
        try:
            anchor = channel.get_partial_message(board.last_message_id)
            thread_id = (await anchor.create_thread(name=name, auto_archive_duration=10080)).id
        except discord.HTTPException as error:
            if error.code != THREAD_EXISTS:
                _settle(error, f"open a thread for match {match_id}")
                return None
            thread_id = board.last_message_id  # An earlier try got through.
        moved = replace(board, board_id=thread_id, last_message_id=None)
        return partial(mail.save_board, match_id=match_id, board=moved)

    async def _send(
        self, channel_id: int, post: Post, nonce: str, parent_id: int | None = None
    ) -> int | None:
        """The new message's id, or None if it is refused. A thread has its parent's rules."""
        parts = [post]
        known = self._client.get_channel(parent_id or channel_id)
        if isinstance(known, discord.TextChannel):
            allowed = known.permissions_for(known.guild.me)
            in_thread = channel_id != known.id
            if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
                return None
            if not allowed.attach_files:
                parts = [post := post.but(picture=None, file=None)]
            if not allowed.embed_links:
                parts = fit(without_embed(post))
        channel = self._client.get_partial_messageable(channel_id)
        try:
            for number, part in enumerate(parts):
                message = await channel.send(**await render(part), nonce=f"{nonce}{number}")
        except discord.HTTPException as error:
            _settle(error, f"post in channel {channel_id}")
            return None
        return int(message.id)


def _settle(error: discord.HTTPException, attempt: str) -> None:
    if is_passing(error):
        raise error
    # 50035 says that the post itself is malformed, which is a fault of ours.
    level = logging.ERROR if error.code == 50035 else logging.INFO
    log.log(level, "Discord refused to %s: %s", attempt, error)
