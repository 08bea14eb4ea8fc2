"""Moves typed as messages: handing each to its game exactly once."""

import logging
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

import discord

from bot.adapter import AnyAdapter
from bot.delivery.outbox import Outbox
from bot.delivery.reading import in_dm
from bot.markdown import escape, mention
from bot.posts import Post
from bot.referee.edit import MatchEdit, seat_of
from bot.referee.referee import Referee
from bot.tasks import Locks
from bot.typed import text
from bot.typed.questions import Source
from bot.typed.responding import respond
from bot.welcome import GREETING_BY_DM
from data.db.database import Database, StoreFailed
from data.match import AnyMatch
from data.store import handled_messages, history, matches, outbox
from data.store.handled_messages import Handled
from data.store.outbox import Lane
from rules.intent import Chat, Order, ReadBack, Typed, Unclear
from rules.typed.decide import decide
from rules.typed.emphasis import without_spoilers
from rules.values import Refused
from rules.words import clip, listed

log = logging.getLogger(__name__)

WENT_WRONG = "Something went wrong on my side, and my log has the details."


def lane_of(message: discord.Message) -> Lane:
    """Where an answer to a message goes."""
    return Lane("dm", message.author.id) if in_dm(message) else Lane("channel", message.channel.id)


def mark_handled(edit: MatchEdit[Any], message: discord.Message) -> None:
    """Note a message as handled in its input's own transaction, so no crash plays it twice."""
    turn = edit.match.turn - sum(applied.step.new_turn for applied in edit.applied_inputs)
    played = Handled(text.digest(message), edit.match.id, turn)
    edit.message_id = message.id
    edit.jobs.append(partial(handled_messages.note, message_id=message.id, handled=played))


class Dispatcher:
    def __init__(self, db: Database, referee: Referee, outbox: Outbox) -> None:
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._messages = Locks()

    async def meant_for(self, adapter: AnyAdapter, message: discord.Message) -> list[AnyMatch]:
        place = "dm" if in_dm(message) else "board"
        return [m for m in await self._nearby(adapter, message) if adapter.typed_in(m) == place]

    async def _nearby(self, adapter: AnyAdapter, message: discord.Message) -> list[AnyMatch]:
        read, user_id = self._db.read, message.author.id
        if not in_dm(message):
            found = await matches.at_board(read, message.channel.id, user_id, adapter.game.id)
            if found or not (text.is_readable(message) or text.names_bots_role(message)):
                return found
            # Their thread may be gone, or they may have posted beside it.
            own = await matches.open_for(read, user_id, adapter.game.id)
            return [match for match in own if match.terms.channel_id == message.channel.id]
        return await matches.open_for(read, user_id, adapter.game.id)

    async def candidates(
        self, listening: list[AnyAdapter], message: discord.Message
    ) -> list[AnyMatch]:
        """The matches it may be for. Between games, those whose rules can read it come first."""
        found = [match for each in listening for match in await self.meant_for(each, message)]
        if len(_games(found)) < 2:
            return found
        waiting = [match for match in found if message.author.id in match.awaited_members]
        likely = [match for match in found if _reads(match, message)] or waiting or found
        if not (in_dm(message) or _reads(likely[0], message)):
            likely = likely[:1]  # Chat in a channel that two games share needs no question.
        return [match for match in found if match.terms.game in _games(likely)]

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
            if not found:
                await self._finish(message, GREETING_BY_DM)
                return
            answer = await self._ask(adapter, message, found)
            if answer or not await handled_messages.already(self._db.read, message.id):
                await self._finish(message, Post(content=answer) if answer else None)

    async def turn_down(self, message: discord.Message, *, quietly: bool = False) -> None:
        """Ask again for a message that came too late for its turn."""
        author = message.author.id
        said = " ".join(without_spoilers(message.clean_content).split())
        notice = Post(
            content=f"{mention(author)} The match moved on before I could read "
            f"“{escape(clip(said, 80))}”, so it wasn't played. It was for an earlier turn: if "
            "you still want it, send it again. `/match status` shows the position.",
            ping=(author,),
        )
        async with self._messages[message.id]:
            if not await handled_messages.already(self._db.read, message.id):
                await self._finish(message, notice if message.content and not quietly else None)

    async def _note_address(self, message: discord.Message) -> None:
        """Someone who writes to the bot can be written to."""
        if await outbox.dm_address(self._db.read, message.author.id) != (message.channel.id, 0):
            async with self._db.transaction() as tx:
                outbox.save_dm_address(tx, message.author.id, message.channel.id)

    async def _finish(self, message: discord.Message, answer: Post | None) -> None:
        async with self._db.transaction() as tx:
            if not await handled_messages.already(tx, message.id):
                handled_messages.note(tx, message.id, Handled(text.digest(message)))
            if answer and (rationed := self._outbox.rations.answer(message.author.id, answer)):
                self._outbox.queue(tx, lane_of(message), rationed)

    async def _hear_dm(
        self, adapter: AnyAdapter, message: discord.Message, found: list[AnyMatch]
    ) -> None:
        """The game is handed orders and tries at them. It asks its own questions about those."""
        match, user_id = min(found, key=lambda match: bool(match.paused_by)), message.author.id
        typed, intent = Typed(message.content, "dm", addressed=True), None
        with suppress(Refused):
            intent = await text.intent_of(match, seat_of(match, user_id), typed)
        if isinstance(intent, Order):
            message = copy(message)
            message.content = intent.do
        if isinstance(intent, Unclear | ReadBack) and len(found) == 1:
            source = Source(message_id=message.id, digest=text.digest(message), typed=typed)
            post = await respond(self._db, self._referee, match, user_id, source, intent)
            await self._finish(message, post)
        elif not isinstance(intent, Chat):
            await adapter.hear(message, found)

    async def _ask(
        self, adapter: AnyAdapter, message: discord.Message, found: list[AnyMatch]
    ) -> str:
        try:
            if adapter.typed == "dm":
                await self._hear_dm(adapter, message, found)
            else:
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
    """Whether a message is a move in this match, or could be the one that it is waiting for."""
    private, me = in_dm(message), message.guild and message.guild.me
    typed = Typed(
        message.content, "dm" if private else "channel", private or me in message.mentions
    )
    awaited = message.author.id in match.awaited_members
    try:
        intent = decide(match.game, match.state, match.seat_of(message.author.id) or 0, typed)
    except Refused:
        return awaited and not private  # A board refuses only what is plainly meant as a move.
    return isinstance(intent, Order) or (awaited and isinstance(intent, ReadBack))
