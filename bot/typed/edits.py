"""A message that its author has edited: read it again, or say why not."""

from dataclasses import replace

import discord

from bot.delivery.outbox import Outbox
from bot.delivery.reading import in_dm
from bot.posts import Post
from bot.typed import text
from bot.typed.dispatch import lane_of
from data.db.database import Database
from data.match import AnyMatch
from data.store import handled_messages
from data.store.handled_messages import Handled
from data.store.outbox import About


class Edits:
    def __init__(self, db: Database, outbox: Outbox) -> None:
        self._db = db
        self._outbox = outbox

    async def is_to_be_read(self, message: discord.Message, found: list[AnyMatch]) -> bool:
        """If so, the message is new again. If it was played, its author is told here instead."""
        handled = await handled_messages.recall(self._db.read, message.id)
        if message.edited_at is None or handled is None or handled.digest == text.digest(message):
            return handled is None and message.edited_at is not None
        # A secret choice can be changed until it is revealed, so an edit in time changes it.
        still_open = in_dm(message) and (handled.played_in, handled.turn) in [
            (m.id, m.turn) for m in found
        ]
        async with self._db.transaction() as tx:
            if handled.played_in is None or still_open:
                await handled_messages.forget(tx, message.id)
                return True
            answered = replace(handled, digest=text.digest(message), edit_answered=True)
            await handled_messages.note(tx, message.id, answered)
            # Writers polish a post many times, and one answer is enough.
            post = (
                None
                if handled.edit_answered
                else self._outbox.rations.answer(message.author.id, _too_late(message, handled))
            )
            if post:
                await self._outbox.queue(tx, lane_of(message), post, About((handled.played_in,)))
        return False


def _too_late(message: discord.Message, handled: Handled) -> Post:
    return Post(
        content=f"[That message](<{message.jump_url}>) was already played in match "
        f"#{handled.played_in}, so the edit changes nothing."
    )
