"""The menus and buttons of a read-back."""

from contextlib import suppress
from dataclasses import replace

from bot.answers import picked, update
from bot.client import Battleboard, Interaction
from bot.delivery.failures import FAULTS
from bot.delivery.interactions import defer_answer
from bot.members.timeouts import check_may_write
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from bot.typed import text
from bot.typed.read_backs import MORE, POST_ROUTE, Reading, show
from bot.typed.responding import respond
from cogs.base import Cog
from cogs.typed.clearing import Clearing
from data.match import AnyMatch
from data.store import drafts, handled_messages
from rules.inputs import SECRET
from rules.intent import ReadBack
from rules.values import Refused


class ReadBacks(Cog):
    def __init__(self, bot: Battleboard, clearing: Clearing) -> None:
        super().__init__(bot)
        self._clearing = clearing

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
        self._clearing.forget(match.id, interaction.message)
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
                self._clearing.forget(match.id, interaction.message)
                place = interaction.message.channel.id, interaction.message.id
                self._clearing.delete(interaction.user.id, place)
            raise
        return reading, match

    async def _close(self, interaction: Interaction, reading: Reading, words: str) -> None:
        self._clearing.forget(reading.match_id, interaction.message)
        if _is_public(interaction) and await defer_answer(interaction):
            with suppress(*FAULTS):
                await interaction.delete_original_response()
        else:
            await update(interaction, words)
        await self.bot.listener.proxies.offer_later(reading.match_id, reading.later)


def _is_public(interaction: Interaction) -> bool:
    message = interaction.message
    return bool(interaction.guild_id and message and not message.flags.ephemeral)
