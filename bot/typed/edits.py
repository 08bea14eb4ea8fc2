"""A message that its author has edited: read it again, take back its post, or say why not."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.outbox import Outbox
from bot.delivery.reading import in_dm, is_typed
from bot.posts import Post
from bot.referee.referee import Referee
from bot.referee.take_back import open_post, take_back
from bot.typed import text
from bot.typed.dispatch import lane_of
from bot.typed.questions import Source, carry_out
from data.db.database import Database
from data.match import AnyMatch
from data.store import handled_messages, take_backs
from data.store.handled_messages import Handled
from data.store.outbox import About
from rules.intent import Intent, Order, ReadBack
from rules.run import load_state
from rules.values import Refused


class Edits:
    def __init__(
        self, client: discord.Client, db: Database, referee: Referee, outbox: Outbox
    ) -> None:
        self._client = client
        self._db = db
        self._referee = referee
        self._outbox = outbox

    async def is_to_be_read(
        self, message: discord.Message, found: list[AnyMatch], *, live: bool = False
    ) -> bool:
        """If so, the message is new again. If it stays played, its author is told here instead.

        Only a `live` edit takes a post back. One that was missed may have been answered already.
        """
        handled = await handled_messages.recall(self._db.read, message.id)
        if message.edited_at is None or handled is None or handled.digest == text.digest(message):
            return handled is None and message.edited_at is not None
        played_in = next((match for match in found if match.id == handled.played_in), None)
        # A secret choice can be changed until it is revealed, so an edit in time changes it.
        still_open = in_dm(message) and played_in and played_in.turn == handled.turn
        if (
            live
            and played_in
            and not still_open
            and is_typed(message)
            and text.is_readable(message)
        ):
            with suppress(Refused):
                return await self._post_again(message, played_in, handled)
        async with self._db.transaction() as tx:
            if handled.played_in is None or still_open:
                handled_messages.forget(tx, message.id)
                return True
            answered = replace(handled, digest=text.digest(message), edit_answered=True)
            handled_messages.note(tx, message.id, answered)
            # Writers polish a post many times, and one answer is enough.
            post = (
                None
                if handled.edit_answered
                else self._outbox.rations.answer(message.author.id, _too_late(message, handled))
            )
            if post:
                self._outbox.queue(tx, lane_of(message), post, About((handled.played_in,)))
        return False

    async def _post_again(self, message: discord.Message, match: AnyMatch, was: Handled) -> bool:
        """True if the post has been taken back, and the message is still to be answered."""
        user_id, typed = message.author.id, await text.read(self._client, message, match)
        source = Source(message_id=message.id, digest=text.digest(message), typed=typed)
        post = await open_post(self._db.read, match, user_id)
        if post.message_id != message.id:
            raise Refused("A later post has been played.")
        before = replace(match, run=replace(match.run, state=load_state(match.game, post.state)))
        intent: Intent | None = None
        with suppress(Refused):
            intent = await text.intent_of(before, post.seat, typed)
        order = intent.order if isinstance(intent, ReadBack) else intent
        async with self._referee.edit(match.id) as edit:
            if await open_post(self._db.read, edit.match, user_id) != post:
                raise Refused("A later post has been played.")
            if isinstance(order, Order) and order.do == await take_backs.moves_of(
                self._db.read, post
            ):
                # Only the writing has changed, so nobody is pinged and no clock starts again.
                polished = replace(was, digest=source.digest)
                edit.jobs += [
                    partial(take_backs.rewrite, post=post, notes=order.notes),
                    partial(handled_messages.note, message_id=message.id, handled=polished),
                ]
                return False
            take_back(edit, post, user_id)
            if isinstance(intent, Order):
                carry_out(edit, user_id, edit.match.turn, source, intent)
                return False
            edit.jobs.append(partial(handled_messages.forget, message_id=message.id))
        return True


def _too_late(message: discord.Message, handled: Handled) -> Post:
    return Post(
        content=f"[That message](<{message.jump_url}>) was already played in match "
        f"#{handled.played_in}, so the edit changes nothing."
    )
