"""The menus and buttons of a read-back, and clearing away those that are finished with."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.adapter import Update
from bot.answers import defer_answer, picked, update
from bot.client import Battleboard, Interaction
from bot.delivery.failures import FAULTS
from bot.members.timeouts import check_may_write
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from bot.typed import text
from bot.typed.read_backs import MORE, POST_ROUTE, Reading, show
from bot.typed.responding import respond
from cogs.base import Cog
from data.db.database import Transaction
from data.match import AnyMatch
from data.store import drafts, handled_messages
from rules.inputs import SECRET
from rules.intent import ReadBack
from rules.values import Refused


@dataclass(frozen=True)
class _Shown:
    message: discord.Message
    user_id: int
    turn: int
    source_id: int

    def is_stale(self, match: AnyMatch) -> bool:
        return match.turn != self.turn or match.seat_of(self.user_id) not in match.run.waiting


class ReadBacks(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._shown: LRUCache[int, list[_Shown]] = LRUCache(1000)
        """By match, the read-backs on its board. One that a restart forgets goes when pressed."""
        bot.referee.recorders.append(self._note_update)

    @route("typed.pick")
    async def pick(self, interaction: Interaction, draft_id: int, menu: int) -> None:
        reading, match = await self._open(interaction, draft_id)
        user_id, typed, value = interaction.user.id, reading.source.typed, picked(interaction)[0]
        turned = {menu: reading.turned.get(menu, 0) + 1} if value == MORE else {}
        if value != MORE:
            typed = replace(typed, answers=(*typed.answers, reading.menus[menu][int(value)]))
        source = reading.source.model_copy(update={"typed": replace(typed, preview=True)})
        intent = await text.intent_of(match, seat_of(match, user_id), source.typed)
        if not isinstance(intent, ReadBack):
            raise Refused("That can no longer be posted.")
        reading = reading.model_copy(update={"source": source, "turned": turned})
        adapter = self.bot.referee.adapters[match.terms.game]
        async with self.bot.db.transaction() as tx:
            await drafts.discard(tx, draft_id, user_id)
            post = await show(tx, adapter, match, user_id, reading, intent)
        await update(interaction, post.but(ping=()))

    @route(POST_ROUTE)
    async def post(self, interaction: Interaction, draft_id: int) -> None:
        reading, match = await self._open(interaction, draft_id)
        if reading.order is None:
            raise Refused("Choose what is missing from the menus first.")
        if reading.order.notes and not reading.source.on_board:
            await check_may_write(interaction, match.terms.guild_id)
        self._forget(match.id, interaction.message)
        bot, user_id = self.bot, interaction.user.id
        await respond(
            bot.db, bot.referee, match, user_id, reading.source, reading.order, replacing=draft_id
        )
        secret = SECRET in reading.order.notes
        await self._close(
            interaction, reading, "🤫 It is in, and secret." if secret else "✅ Posted."
        )

    @route("typed.drop")
    async def cancel(self, interaction: Interaction, draft_id: int) -> None:
        reading = await self._own(interaction, draft_id)
        async with self.bot.db.transaction() as tx:
            await drafts.discard(tx, draft_id, interaction.user.id)
        await self._close(interaction, reading, "Cancelled. Nothing was played.")

    async def _own(self, interaction: Interaction, draft_id: int) -> Reading:
        try:
            return await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Reading)
        except Refused:
            raise Refused("That post is someone else's, or is finished with.") from None

    async def _open(self, interaction: Interaction, draft_id: int) -> tuple[Reading, AnyMatch]:
        """Refuses a read-back that the match or an edit has overtaken, and clears it away."""
        reading = await self._own(interaction, draft_id)
        match, source = await self.bot.referee.load(reading.match_id), reading.source
        handled = await handled_messages.recall(self.bot.db.read, source.message_id)
        try:
            check_open(match, reading.turn)
            if handled and handled.played_in:
                raise Refused("That message has been played already.")
            if handled and handled.digest != source.digest:
                raise Refused("You have edited that message since, so nothing was played.")
        except Refused:
            if _is_public(interaction) and interaction.message and not match.paused_by:
                self.bot.tasks.spawn(_delete(interaction.message))
            raise
        return reading, match

    async def _close(self, interaction: Interaction, reading: Reading, words: str) -> None:
        self._forget(reading.match_id, interaction.message)
        if _is_public(interaction) and await defer_answer(interaction):
            with suppress(*FAULTS):
                await interaction.delete_original_response()
        else:
            await update(interaction, words)
        await self.bot.listener.proxies.offer_later(reading.match_id, reading.later)

    def _forget(self, match_id: int, message: discord.Message | None) -> None:
        if match_id in self._shown:
            self._shown[match_id] = [s for s in self._shown[match_id] if s.message != message]

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """The outbox sends a read-back, so this is where its message becomes known."""
        draft_id = _draft_of(message) if message.author == self.bot.user else None
        if not (draft_id and message.raw_mentions and message.guild) or message.flags.ephemeral:
            return
        with suppress(Refused):
            user_id = message.raw_mentions[0]
            reading = await drafts.load(self.bot.db.read, draft_id, user_id, Reading)
            new = _Shown(message, user_id, reading.turn, reading.source.message_id)
            self._shown.setdefault(reading.match_id, []).append(new)
            self._clear_away(await self.bot.referee.load(reading.match_id), new)

    async def _note_update(self, tx: Transaction, change: Update[Any]) -> None:
        if change.match.id in self._shown:
            tx.on_commit.append(lambda: self._clear_away(change.match))

    def _clear_away(self, match: AnyMatch, new: _Shown | None = None) -> None:
        """Delete the read-backs that can't be posted now, or that a `new` one replaces."""
        for shown in self._shown.pop(match.id, []):
            replaced = new and shown is not new and shown.source_id == new.source_id
            if replaced or shown.is_stale(match):
                self.bot.tasks.spawn(_delete(shown.message))
            else:
                self._shown.setdefault(match.id, []).append(shown)


def _is_public(interaction: Interaction) -> bool:
    message = interaction.message
    return bool(interaction.guild_id and message and not message.flags.ephemeral)


def _draft_of(message: discord.Message) -> int | None:
    parts = (part for row in message.components for part in getattr(row, "children", ()))
    routes = ((getattr(part, "custom_id", None) or "").partition(":") for part in parts)
    return next((int(draft_id) for name, _, draft_id in routes if name == POST_ROUTE), None)


async def _delete(message: discord.Message) -> None:
    with suppress(*FAULTS):
        await message.delete()
