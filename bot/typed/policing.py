"""Keeping outsiders off a board: every Ki battle's, and any that a referee has made quiet."""

import logging

import discord

from bot.client import Battleboard
from bot.delivery.access import remove
from bot.delivery.failures import FAULTS
from bot.durations import now
from bot.markdown import mention
from bot.posts import Post
from bot.typed.dispatch import lane_of
from data.match import AnyMatch
from data.store import handled_messages, hosting, matches, servers
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.typed.talk import is_aside, is_bot_command

log = logging.getLogger(__name__)

WARNINGS_BEFORE_A_REPORT = 3


async def keep_quiet(bot: Battleboard, message: discord.Message) -> bool:
    """Deal with a spectator's message on a quiet board, in any game. False for other messages."""
    if isinstance(message.channel, discord.TextChannel | discord.DMChannel):
        return False
    match_id = await hosting.quiet_match_in(bot.db.read, message.channel.id)
    match = await matches.load(bot.db.read, match_id) if match_id else None
    if match is None or message.author.id in (*match.playing_members, match.terms.arranger_id):
        return False
    if not await handled_messages.already(bot.db.read, message.id):
        await turn_away(bot, message, match)
    return True


async def turn_away(bot: Battleboard, message: discord.Message, match: AnyMatch) -> None:
    """Remove an outsider's message, and warn them."""
    guild_id, user_id = match.terms.guild_id, message.author.id
    settings = await servers.settings(bot.db.read, guild_id)
    unreadable = not (bot.config.message_content or message.content)
    said = _unmentioned(bot, message)
    may_comment = settings.ooc == "anyone" and not match.terms.quiet
    if may_comment and (unreadable or is_aside(said) or is_bot_command(said)):
        return
    if await _is_spared(bot, message, match):
        return
    removed = " and your post has been removed" * await _remove(bot, message, match)

    def act(kind: str, reason: str) -> Act:
        return Act(guild_id, None, kind, reason, now(), member_id=user_id, match_id=match.id)

    async with bot.db.transaction() as tx:
        handled_messages.mark(tx, message.id)
        await bot.moderation.log(tx, act("warn", "Posted on a board from outside the match"))
        count = await servers.count_acts(tx, guild_id, user_id, "warn")
        players = bot.referee.adapters[match.terms.game].players_are
        warning = (
            f"⚠️ {mention(user_id)}, only the {players} may post on this board. This is warning "
            f"{count}{removed}."
        )
        if not match.terms.quiet and not match.terms.options.get("closed"):
            warning += f" To take part, use `/{match.terms.game} join`."
        if may_comment:
            warning += " To comment, put it in (( ))."
        if count % WARNINGS_BEFORE_A_REPORT == 0:
            report = f"Warned {count} times. /mod ban keeps a member out of the games"
            await bot.moderation.log(tx, act("report", report))
            warning += " The moderators have been told."
            if not settings.log_channel_id:
                notice = Post(content=f"🛡️ Moderators: {mention(user_id)}. {report}.")
                lane = Lane("channel", match.terms.channel_id)
                bot.outbox.queue(tx, lane, notice, About(members=(user_id,)))
        if post := bot.outbox.rations.answer(user_id, Post(content=warning, ping=(user_id,))):
            bot.outbox.queue(tx, lane_of(message), post)


async def objection_to_chat(
    bot: Battleboard, message: discord.Message, match: AnyMatch
) -> Post | None:
    """Remove a fighter's out-of-character talk where the server allows none. No warning is kept."""
    guild_id = match.terms.guild_id
    if (
        not is_aside(_unmentioned(bot, message))
        or (await servers.settings(bot.db.read, guild_id)).ooc != "nobody"
    ):
        return None
    if await _is_spared(bot, message, match):
        return None
    await _remove(bot, message, match)
    words = f"this board stays in character. Please talk in <#{match.terms.channel_id}>."
    return Post(content=f"{mention(message.author.id)}, {words}")


def _unmentioned(bot: Battleboard, message: discord.Message) -> str:
    return message.content.replace(mention(bot.user.id if bot.user else 0), "")


async def _remove(bot: Battleboard, message: discord.Message, match: AnyMatch) -> bool:
    bot.listener.proxies.expect_copy(message, match, removed=True)
    return await remove(message, match.terms.guild_id)


async def _is_spared(bot: Battleboard, message: discord.Message, match: AnyMatch) -> bool:
    """The match's host and the moderators may post."""
    if message.author.id == match.terms.arranger_id:
        return True
    guild_id = match.terms.guild_id
    author, guild = message.author, bot.get_guild(guild_id)
    try:
        # A message read from history comes without its author's roles.
        if guild and not isinstance(author, discord.Member):
            author = await guild.fetch_member(author.id)
    except FAULTS as error:
        log.info("A post stays on a board, since its author's rank is unknown: %r", error)
        return True
    return await bot.moderation.is_moderator(author, guild_id)
