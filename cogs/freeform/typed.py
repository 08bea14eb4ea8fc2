"""An answer sent by DM, or a post typed on the board."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.client import Battleboard
from bot.delivery.reading import in_dm
from bot.markdown import escape, mention
from bot.posts import Post
from bot.referee.edit import check_open, seat_of
from bot.typed import text
from bot.typed.dispatch import lane_of, mark_handled
from bot.typed.questions import Source
from bot.typed.responding import respond
from cogs.freeform import messages
from cogs.freeform.messages import FreeMatch
from rules.inputs import SECRET
from rules.intent import Chat, Intent, Order, Typed
from rules.values import Refused
from rules.words import listed


async def hear(bot: Battleboard, message: discord.Message, matches: list[FreeMatch]) -> None:
    user_id = message.author.id
    own = [match for match in matches if match.seat_of(user_id) is not None]
    if not (own and text.is_readable(message)):
        return
    await bot.names.follow(message.author)
    try:
        post = await _answer(bot, message, own)
    except Refused as refusal:
        if _only_replies(bot, message) and not any(user_id in m.awaited_members for m in own):
            return
        who = "" if in_dm(message) else f"{mention(user_id)} "
        post = Post(content=f"{who}{escape(str(refusal))}", ping=(user_id,))
    if post and (rationed := bot.outbox.rations.answer(user_id, post)):
        await bot.outbox.send(lane_of(message), rationed)


async def _answer(bot: Battleboard, message: discord.Message, own: list[FreeMatch]) -> Post | None:
    user_id, takers = message.author.id, []
    for match in own:
        with suppress(Refused):
            if not isinstance((await _read(bot, message, match))[1], Chat):
                takers.append(match)
    if len(takers) > 1:
        numbers = listed([f"#{match.id}" for match in takers], "or")
        raise Refused(f"That could be for match {numbers}. Please use the match's buttons.")
    match = (takers or [m for m in own if user_id in m.awaited_members] or own)[0]
    typed, intent = await _read(bot, message, match)
    if isinstance(intent, Chat):
        return None
    if not in_dm(message) and message.channel.id != match.board_id:
        where = f"Your match is in <#{match.board_id}>, so I didn't take that. Post it there."
        return Post(content=f"{mention(user_id)} {where}", ping=(user_id,))
    if isinstance(intent, Order) and in_dm(message):
        await _seal(bot, message, match, intent)
        return None
    source = Source(
        message_id=message.id, digest=text.digest(message), typed=typed, on_board=not in_dm(message)
    )
    post = await respond(bot.db, bot.referee, match, user_id, source, intent)
    if post and in_dm(message) and not post.content:
        asked = f"Is this your secret answer in match #{match.id}? If so, press **Post**."
        return post.but(content=asked)
    return post


async def _read(
    bot: Battleboard, message: discord.Message, match: FreeMatch
) -> tuple[Typed, Intent]:
    typed = await text.read(bot, message, match)
    typed = replace(
        typed,
        addressed=typed.addressed or in_dm(message),
        preview=_only_replies(bot, message),  # People reply to a board to chat, too.
    )
    intent = await text.intent_of(match, seat_of(match, message.author.id), typed)
    if isinstance(intent, Order):
        check_open(match)
    return typed, intent


def _only_replies(bot: Battleboard, message: discord.Message) -> bool:
    """Whether the bot is mentioned just because the message replies to it."""
    me = bot.user
    return bool(
        me and message.guild and me in message.mentions and me.id not in message.raw_mentions
    )


async def _seal(bot: Battleboard, message: discord.Message, match: FreeMatch, order: Order) -> None:
    """The receipt is queued with the answer, ahead of the next round's DM."""
    user_id = message.author.id
    async with bot.referee.edit(match.id) as edit:
        first = user_id in edit.match.awaited_members
        edit.move(user_id, order.do, match.turn, dict(order.notes))
        mark_handled(edit, message)
        post = Post(content=messages.receipt(edit.match, match.state.round, order.notes[SECRET]))
        # A round's first answer is always confirmed. Changes of mind are rationed.
        if receipt := post if first else bot.outbox.rations.answer(user_id, post):
            edit.side_posts.append((lane_of(message), receipt))
