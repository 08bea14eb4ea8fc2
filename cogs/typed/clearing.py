"""Deleting a read-back from its board once it can no longer be posted."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord
from cachetools import LRUCache

from bot.adapter import Update
from bot.client import Battleboard
from bot.delivery.failures import FAULTS
from bot.durations import now
from bot.typed.read_backs import POST_ROUTE, Reading
from cogs.base import Cog
from data.db.database import StoreFailed, Transaction
from data.match import AnyMatch
from data.store import drafts
from rules.values import Refused


@dataclass(frozen=True)
class _Shown:
    place: tuple[int, int]
    """The ids of the channel and the message."""
    user_id: int
    turn: int
    source_id: int

    def is_stale(self, match: AnyMatch) -> bool:
        return match.turn != self.turn or match.seat_of(self.user_id) not in match.run.waiting


class Clearing(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._shown: LRUCache[int, list[_Shown]] = LRUCache(1000)
        """By match, the read-backs on its board. Their drafts keep this through a restart."""
        bot.referee.recorders.append(self._note_update)
        bot.before_play.append(self._recall)

    async def _recall(self, bot: Battleboard) -> None:
        for user_id, reading in await drafts.having(bot.db.read, "shown_in", Reading):
            self._remember(user_id, reading)

    def _remember(self, user_id: int, reading: Reading) -> _Shown:
        assert reading.shown_in
        shown = _Shown(reading.shown_in, user_id, reading.turn, reading.source.message_id)
        self._shown.setdefault(reading.match_id, []).append(shown)
        return shown

    def forget(self, match_id: int, message: discord.Message | None) -> None:
        """For a read-back that a press is about to remove."""
        if message and match_id in self._shown:
            self._shown[match_id] = [s for s in self._shown[match_id] if s.place[1] != message.id]

    def delete(self, user_id: int, place: tuple[int, int]) -> None:
        self.bot.tasks.spawn(self._delete(user_id, *place))

    async def _delete(self, user_id: int, channel_id: int, message_id: int) -> None:
        channel = self.bot.get_partial_messageable(channel_id)
        with suppress(*FAULTS):
            await channel.get_partial_message(message_id).delete()
        with suppress(StoreFailed):
            async with self.bot.db.transaction() as tx:
                drafts.discard_by(tx, user_id, "shown_in[1]", message_id)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """The outbox sends a read-back, so this is where its message becomes known."""
        draft_id = _draft_of(message) if message.author == self.bot.user else None
        if not (draft_id and message.raw_mentions and message.guild) or message.flags.ephemeral:
            return
        with suppress(Refused, StoreFailed):
            user_id, place = message.raw_mentions[0], (message.channel.id, message.id)
            reading = await drafts.load(self.bot.db.read, draft_id, user_id, Reading)
            reading = reading.model_copy(update={"shown_in": place})
            new = self._remember(user_id, reading)
            self._clear_away(await self.bot.referee.load(reading.match_id), new)
            if new in self._shown.get(reading.match_id, ()):
                async with self.bot.db.transaction() as tx:
                    await drafts.save(tx, user_id, reading, now(), draft_id)

    async def _note_update(self, tx: Transaction, change: Update[Any]) -> None:
        if change.match.id in self._shown:
            tx.on_commit.append(lambda: self._clear_away(change.match))

    def _clear_away(self, match: AnyMatch, new: _Shown | None = None) -> None:
        """Delete the read-backs that can't be posted now, or that a `new` one replaces."""
        for shown in self._shown.pop(match.id, []):
            replaced = new and shown is not new and shown.source_id == new.source_id
            if replaced or shown.is_stale(match):
                self.delete(shown.user_id, shown.place)
            else:
                self._shown.setdefault(match.id, []).append(shown)


def _draft_of(message: discord.Message) -> int | None:
    parts = (part for row in message.components for part in getattr(row, "children", ()))
    routes = ((getattr(part, "custom_id", None) or "").partition(":") for part in parts)
    return next((int(draft_id) for name, _, draft_id in routes if name == POST_ROUTE), None)
