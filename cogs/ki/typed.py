"""Messages typed on the board: fighters' posts, and outsiders' intrusions."""

import logging
import re
from collections import deque

import discord

from bot.client import Battleboard
from bot.delivery.failures import FAULTS
from bot.durations import now
from bot.markdown import mention
from bot.posts import Post
from bot.typed.dispatch import lane_of, mark_handled
from cogs.ki import drafting
from cogs.ki.battles import KiMatch
from data import handled_messages, servers
from data.outbox import About, Lane
from data.servers import Act
from rules.ki import parse
from rules.ki.order import owed
from rules.values import Refused
from rules.words import listed

log = logging.getLogger(__name__)

WARNINGS_BEFORE_A_REPORT = 3
_UNREAD = (
    "I can read only messages that mention me. If that was your post, send it again with a "
    "mention, or press **Post moves**."
)


async def hear(
    bot: Battleboard,
    message: discord.Message,
    matches: list[KiMatch],
    hinted: deque[tuple[int, int]],
) -> None:
    user_id = message.author.id
    if matches[0].seat_of(user_id) is None:
        await _police(bot, message, matches[0])
        return
    addressed = bot.user in message.mentions
    if not addressed and not (bot.config.message_content and message.content):
        match = matches[0]
        unread = not bot.config.message_content and match.in_thread
        if unread and user_id in match.awaited_members and (match.id, user_id) not in hinted:
            hinted.append((match.id, user_id))
            hint = Post(content=f"{mention(user_id)} {_UNREAD}", ping=(user_id,))
            await bot.outbox.send(lane_of(message), hint)
        return
    waiting = [match for match in matches if user_id in match.awaited_members] or matches
    match = waiting[0]
    text = _with_names(bot, match, message.content)
    if not (addressed or match.in_thread or _is_a_post(match, user_id, text)):
        return
    try:
        if len(waiting) > 1:
            numbers = listed([f"#{other.id}" for other in waiting], "or")
            raise Refused(f"That could be for match {numbers}. Use its button, or /ki post.")
        async with bot.referee.edit(match.id) as edit:
            edit.move(user_id, text, match.turn)
            mark_handled(edit, message)
    except Refused as refusal:
        draft_id = None
        if len(waiting) == 1 and match.seat_of(user_id) in owed(match.state):
            draft = drafting.Draft(match_id=match.id, turn=match.turn, text=text)
            draft_id = await drafting.keep(bot, user_id, draft)
        post = drafting.returned(refusal, text, draft_id)
        await bot.outbox.send(lane_of(message), post.but(content=mention(user_id), ping=(user_id,)))


def _with_names(bot: Battleboard, match: KiMatch, content: str) -> str:
    """The text without the bot's mention, and with each fighter's as their character's name."""
    names = {seat.user_id: match.game.table.name(n) for n, seat in enumerate(match.seats)}
    names[bot.user.id if bot.user else 0] = ""
    return re.sub(r"<@!?(\d+)>", lambda found: names.get(int(found[1]), found[0]), content).strip()


def _is_a_post(match: KiMatch, user_id: int, text: str) -> bool:
    """In a shared channel fighters also chat, and chat must not become a final post."""
    if parse.is_numbered(text):
        return True
    try:
        parsed = match.game.parse(match.state, match.seat_of(user_id) or 0, text)
    except Refused:
        return False
    return not parsed.notes and not parse.says_wait(text)


async def _police(bot: Battleboard, message: discord.Message, match: KiMatch) -> None:
    guild_id, user_id = match.terms.guild_id, message.author.id
    try:
        if await bot.moderation.is_moderator(await _member(bot, message, guild_id), guild_id):
            return
    except FAULTS as error:
        log.info("A post stays on a board, since its author's rank is unknown: %r", error)
        return
    removed = " and your post has been removed"
    try:
        await message.delete()
    except FAULTS as error:
        log.info("An outsider's post could not be removed: %r", error)
        removed = ""

    def act(kind: str, reason: str) -> Act:
        return Act(guild_id, None, kind, reason, now(), member_id=user_id, match_id=match.id)

    async with bot.db.transaction() as tx:
        await handled_messages.mark(tx, message.id)
        await bot.moderation.log(tx, act("warn", "Posted on a Ki board from outside the fight"))
        count = await servers.count_acts(tx, guild_id, user_id, "warn")
        warning = (
            f"⚠️ {mention(user_id)}, only the fighters may post on this board. This is warning "
            f"{count}{removed}. To take part, use `/ki join`."
        )
        if count % WARNINGS_BEFORE_A_REPORT == 0:
            report = f"Warned {count} times. /mod ban keeps a member out of the games"
            await bot.moderation.log(tx, act("report", report))
            warning += " The moderators have been told."
            if not (await servers.settings(tx, guild_id)).log_channel_id:
                notice = Post(content=f"🛡️ Moderators: {mention(user_id)}. {report}.")
                await bot.outbox.queue(
                    tx, Lane("channel", match.terms.channel_id), notice, About(members=(user_id,))
                )
        await bot.outbox.queue(tx, lane_of(message), Post(content=warning, ping=(user_id,)))


async def _member(
    bot: Battleboard, message: discord.Message, guild_id: int
) -> discord.User | discord.Member:
    """A message read from history comes without its author's roles."""
    guild = bot.get_guild(guild_id)
    if isinstance(message.author, discord.Member) or guild is None:
        return message.author
    return await guild.fetch_member(message.author.id)
