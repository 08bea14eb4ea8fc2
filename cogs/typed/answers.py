"""The buttons under a question about a typed message."""

from dataclasses import replace

import discord

from bot.answers import update
from bot.client import Interaction
from bot.markdown import escape
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from bot.typed import text
from bot.typed.questions import Question
from bot.typed.responding import respond
from cogs.base import Cog
from data.store import drafts
from rules.intent import Chat, GivingUp
from rules.values import Refused


class TypedAnswers(Cog):
    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.edited_at:
            await self.bot.listener.hear(event.message, edited=True)

    @route("typed.answer")
    async def answer(self, interaction: Interaction, draft_id: int, number: int) -> None:
        user_id, question = interaction.user.id, await self._own_question(interaction, draft_id)
        source = question.source
        if answer := question.answers[number]:
            typed = replace(source.typed, answers=(*source.typed.answers, answer))
            source = source.model_copy(update={"typed": typed})
        match = await self.bot.referee.load(question.match_id)
        try:
            # A forfeit goes through a pause, and a move waits for it.
            if not match.paused_by or match.turn != question.turn:
                check_open(match, question.turn)
            intent = await text.intent_of(match, seat_of(match, user_id), source.typed)
            if isinstance(intent, Chat):
                raise Refused("It is no longer your turn to post that.")
        except Refused as refusal:
            await self._close(interaction, draft_id, f"Not played. {escape(str(refusal))}")
            return
        bot, later = self.bot, question.later
        if post := await respond(
            bot.db, bot.referee, match, user_id, source, intent, replacing=draft_id, later=later
        ):
            await update(interaction, post.but(ping=()))
            return
        gave_up = isinstance(intent, GivingUp)
        await update(interaction, "You forfeited." if gave_up else "✅ Played.")
        await bot.listener.proxies.offer_later(match.id, later)

    @route("typed.cancel")
    async def cancel(self, interaction: Interaction, draft_id: int) -> None:
        await self._own_question(interaction, draft_id)
        await self._close(interaction, draft_id, "Cancelled. Nothing was played.")

    async def _own_question(self, interaction: Interaction, draft_id: int) -> Question:
        try:
            return await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Question)
        except Refused:
            raise Refused("That question is for someone else, or has been answered.") from None

    async def _close(self, interaction: Interaction, draft_id: int, words: str) -> None:
        async with self.bot.db.transaction() as tx:
            question = await drafts.take(tx, draft_id, interaction.user.id, Question)
        await update(interaction, words)
        await self.bot.listener.proxies.offer_later(question.match_id, question.later)
