"""Messages typed on the board. An exact post is played, and prose is read back."""

import logging
from collections.abc import MutableMapping
from contextlib import suppress

import discord

from bot.client import Battleboard
from bot.delivery.failures import FAULTS
from bot.markdown import mention
from bot.posts import Post
from bot.referee.edit import seat_of
from bot.typed import policing, text
from bot.typed.dispatch import lane_of
from bot.typed.questions import Source
from bot.typed.responding import respond
from cogs.ki.battle import drafting
from cogs.ki.battle.entering import KiMatch
from rules.intent import Chat, Typed
from rules.ki.combat.order import owed
from rules.values import Refused
from rules.words import listed

log = logging.getLogger(__name__)

_UNREAD = (
    "I can read only messages that mention me. If that was your post, open its menu (hold it, or "
    "right-click) and choose **Apps → Post as my moves**, or send it again with a mention."
)
_ROLE = (
    "That mentions my role and not me, so Discord hides its words from me. Choose **Apps → Post "
    "as my moves** from its menu, or pick the one with my picture from the @ list next time."
)
_EMPTY = "To post, press **Post moves**, or mention me and type your moves, as in `1. kick`."
_NO_MOVE = Post(title="Not posted", text=f"I could read that one, and saw no move in it. {_EMPTY}")

Hints = MutableMapping[tuple[int, int], int | None]
"""By match and member, those who have been told that a message could not be read. The value is
the turn whose post they were asked to send again, or None once they have."""


async def hear(
    bot: Battleboard,
    message: discord.Message,
    matches: list[KiMatch],
    hints: Hints,
) -> None:
    user_id = message.author.id
    if matches[0].seat_of(user_id) is None:
        await policing.turn_away(bot, message, matches[0])
        return
    await bot.names.follow(message.author)
    waiting = [match for match in matches if user_id in match.awaited_members] or matches
    key, turn = (waiting[0].id, user_id), waiting[0].turn
    if text.is_readable(message) and (bot.config.message_content or _is_addressed(bot, message)):
        # Silence would leave someone who has just been asked for their post still guessing.
        if asked_for := hints.get(key) == turn:
            hints[key] = None
        post = await _answer(bot, message, waiting, _NO_MOVE if asked_for else None)
    elif post := _hint(bot, message, waiting[0], told_before=key in hints):
        hints[key] = turn
    if post and (rationed := bot.outbox.rations.answer(user_id, post)):
        await bot.outbox.send(lane_of(message), rationed)


def _is_addressed(bot: Battleboard, message: discord.Message) -> bool:
    return bot.user in message.mentions or text.names_bots_role(message)


def _hint(
    bot: Battleboard, message: discord.Message, match: KiMatch, *, told_before: bool
) -> Post | None:
    user_id = message.author.id
    if bot.config.message_content:
        return None
    if text.names_bots_role(message):
        return _to(user_id, _ROLE)
    unread = match.in_thread and user_id in match.awaited_members
    return _to(user_id, _UNREAD) if unread and not told_before else None


async def _answer(
    bot: Battleboard, message: discord.Message, waiting: list[KiMatch], to_chat: Post | None
) -> Post | None:
    user_id, match, typed = message.author.id, waiting[0], Typed("")
    try:
        typed = await text.read(bot, message, match)
        if not typed.text and typed.addressed and not message.attachments:
            return _to(user_id, _EMPTY) if user_id in match.awaited_members else None
        if len(waiting) > 1:
            await _refuse_an_order(message, waiting, typed)
        intent = await text.intent_of(match, seat_of(match, user_id), typed)
        if isinstance(intent, Chat):
            if to_chat or typed.place != "board":
                return to_chat
            return await policing.objection_to_chat(bot, message, match)
        if message.channel.id != match.board_id and await _still_exists(bot, match.board_id):
            pointer = (
                f"Your battle is in <#{match.board_id}>, so I didn't play that. Post it there."
            )
            return _to(user_id, pointer) if typed.addressed else None
        source = Source(message_id=message.id, digest=text.digest(message), typed=typed)
        return await respond(bot.db, bot.referee, match, user_id, source, intent)
    except Refused as refusal:
        draft_id = None
        if typed.text and len(waiting) == 1 and match.seat_of(user_id) in owed(match.state):
            draft = drafting.PostDraft(match_id=match.id, turn=match.turn, text=typed.text)
            fits = len(typed.text) <= drafting.FIELD_LIMIT
            draft_id = await drafting.keep(bot, user_id, draft) if fits else None
        return drafting.returned(refusal, "", draft_id).but(
            content=mention(user_id), ping=(user_id,)
        )


async def _refuse_an_order(message: discord.Message, waiting: list[KiMatch], typed: Typed) -> None:
    """With several battles in one channel, to pick one would be a guess."""
    for match in waiting:
        with suppress(Refused):
            if isinstance(
                await text.intent_of(match, seat_of(match, message.author.id), typed), Chat
            ):
                continue
        numbers = listed([f"#{other.id}" for other in waiting], "or")
        raise Refused(f"That could be for match {numbers}. Use its button, or /ki post.")


async def _still_exists(bot: Battleboard, thread_id: int) -> bool:
    """An archived thread is missing from the cache too, so Discord is asked."""
    try:
        return bool(bot.get_channel(thread_id) or await bot.fetch_channel(thread_id))
    except FAULTS as error:
        return not isinstance(error, discord.NotFound | discord.Forbidden)


def _to(user_id: int, words: str) -> Post:
    return Post(content=f"{mention(user_id)} {words}", ping=(user_id,))
