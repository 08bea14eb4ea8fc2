"""The buttons under a question about a typed message."""

from dataclasses import replace
from functools import partial

import discord

from bot.answers import update
from bot.client import Interaction
from bot.markdown import escape
from bot.referee.edit import check_open, seat_of
from bot.routing import route
from bot.typed import text
from bot.typed.questions import Question, ask, carry_out
from cogs.base import Cog
from data.store import drafts
from rules.intent import Chat, GivingUp, Unclear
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
        take = partial(drafts.take, draft_id=draft_id, user_id=user_id, model=Question)
        match = await self.bot.referee.load(question.match_id)
        try:
            if not match.paused_by:  # A forfeit goes through a pause, and a move waits for it.
                check_open(match, question.turn)
            intent = await text.intent_of(match, seat_of(match, user_id), source.typed)
            if isinstance(intent, Chat):
                raise Refused("It is no longer your turn to post that.")
        except Refused as refusal:
            await self._close(interaction, draft_id, f"Not played. {escape(str(refusal))}")
            return
        if isinstance(intent, Unclear):
            async with self.bot.db.transaction() as tx:
                await take(tx)
                post = await ask(
                    tx, user_id, question.model_copy(update={"source": source}), intent
                )
            await update(interaction, post.but(ping=()))
            return
        async with self.bot.referee.edit(match.id) as edit:
            edit.jobs.append(take)
            carry_out(edit, user_id, question.turn, source, intent)
        await update(
            interaction, "You forfeited." if isinstance(intent, GivingUp) else "✅ Played."
        )
        await self._ask_about_later_posts(question)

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
        await self._ask_about_later_posts(question)

    async def _ask_about_later_posts(self, question: Question) -> None:
        if question.later:
            match = await self.bot.referee.load(question.match_id)
            async with self.bot.db.transaction() as tx:
                await self.bot.listener.proxies.offer(tx, match, question.later)
