"""Moves typed as messages: handing each to its game exactly once."""

import logging
from functools import partial
from typing import Any

import discord

from bot.adapter import AnyAdapter
from bot.delivery.outbox import Outbox
from bot.delivery.reading import in_dm
from bot.markdown import escape, mention
from bot.posts import Post
from bot.referee.edit import MatchEdit
from bot.tasks import Locks
from data import handled_messages, history, matches, outbox
from data.database import Database, StoreFailed
from data.match import AnyMatch
from data.outbox import Lane
from rules.values import Refused
from rules.words import clip, listed

log = logging.getLogger(__name__)

WENT_WRONG = "Something went wrong on my side, and the host's log has the details."


def lane_of(message: discord.Message) -> Lane:
    """Where an answer to a message goes."""
    return Lane("dm", message.author.id) if in_dm(message) else Lane("channel", message.channel.id)


def mark_handled(edit: MatchEdit[Any], message: discord.Message) -> None:
    """Note a message as handled in its input's own transaction, so no crash plays it twice."""
    edit.jobs.append(partial(handled_messages.mark, message_id=message.id))


class Dispatcher:
    def __init__(self, db: Database, outbox: Outbox) -> None:
        self._db = db
        self._outbox = outbox
        self._messages = Locks()

    async def meant_for(self, adapter: AnyAdapter, message: discord.Message) -> list[AnyMatch]:
        read, user_id = self._db.read, message.author.id
        if adapter.typed == "board":
            return await matches.at_board(read, message.channel.id, user_id, adapter.game.id)
        return await matches.open_for(read, user_id, adapter.game.id)

    async def candidates(
        self, listening: list[AnyAdapter], message: discord.Message
    ) -> list[AnyMatch]:
        """The matches it may be for. Between games, those whose rules can read it come first."""
        found = [match for each in listening for match in await self.meant_for(each, message)]
        if len(_games(found)) < 2:
            return found
        reading = _games([match for match in found if _reads(match, message)])
        return [match for match in found if match.terms.game in reading] or found

    async def deliver(
        self, listening: list[AnyAdapter], message: discord.Message, found: list[AnyMatch]
    ) -> None:
        """Hand a message to the one game that it can be for, or else say that it is unclear."""
        games = _games(found)
        if len(games) < 2:
            adapter = next((each for each in listening if each.game.id in games), listening[0])
            await self.play(adapter, message, found)
            return
        numbers = listed([f"#{match.id}" for match in found], "or")
        answer = (
            f"I can't tell whether that is for match {numbers}. Please use the match's buttons."
        )
        async with self._messages[message.id]:
            if not await handled_messages.already(self._db.read, message.id):
                await self._finish(message, Post(content=answer))

    async def is_late(self, found: list[AnyMatch], user_id: int, typed_at: float) -> bool:
        """Whether one of a player's matches has opened a turn, or had a move from them, since.

        One is enough: to play the message in another would be a guess.
        """
        for match in found:
            if match.seat_of(user_id) is not None:
                moved_at = await history.last_input_at(self._db.read, match.id, user_id)
                if max(match.turn_started_at, moved_at) > typed_at:
                    return True
        return False

    async def play(
        self, adapter: AnyAdapter, message: discord.Message, found: list[AnyMatch]
    ) -> None:
        """Raises `StoreFailed` if the message is still to be dealt with."""
        async with self._messages[message.id]:
            if not (found or in_dm(message)) or await handled_messages.already(
                self._db.read, message.id
            ):
                return
            if in_dm(message):
                await self._note_address(message)
            answer = await self._ask(adapter, message, found)
            if answer or not await handled_messages.already(self._db.read, message.id):
                await self._finish(message, Post(content=answer) if answer else None)

    async def turn_down(self, message: discord.Message, *, quietly: bool = False) -> None:
        """Ask again for a message that came too late for its turn."""
        author = message.author.id
        notice = Post(
            content=f"{mention(author)} The match moved on before I could read "
            f"“{escape(clip(' '.join(message.clean_content.split()), 80))}”, so it wasn't "
            "played. If you still want it, send it again. `/match status` shows the position.",
            ping=(author,),
        )
        async with self._messages[message.id]:
            if not await handled_messages.already(self._db.read, message.id):
                await self._finish(message, notice if message.content and not quietly else None)

    async def _note_address(self, message: discord.Message) -> None:
        """Someone who writes to the bot can be written to."""
        if await outbox.dm_address(self._db.read, message.author.id) != (message.channel.id, 0):
            async with self._db.transaction() as tx:
                await outbox.save_dm_address(tx, message.author.id, message.channel.id)

    async def _finish(self, message: discord.Message, answer: Post | None) -> None:
        async with self._db.transaction() as tx:
            await handled_messages.mark(tx, message.id)
            if answer:
                await self._outbox.queue(tx, lane_of(message), answer)

    async def _ask(
        self, adapter: AnyAdapter, message: discord.Message, found: list[AnyMatch]
    ) -> str:
        try:
            await adapter.hear(message, found)
        except Refused as refusal:
            return escape(str(refusal))
        except StoreFailed:
            if not await handled_messages.already(self._db.read, message.id):
                raise
        except Exception:
            log.exception("A typed message for %s failed", adapter.game.id)
            return WENT_WRONG
        return ""


def _games(found: list[AnyMatch]) -> set[str]:
    return {match.terms.game for match in found}


def _reads(match: AnyMatch, message: discord.Message) -> bool:
    try:
        match.game.parse(match.state, match.seat_of(message.author.id) or 0, message.content)
    except Refused:
        return False
    return True
