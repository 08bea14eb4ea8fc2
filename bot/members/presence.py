"""Whether someone is still on a server, or moderates it. With no members intent, the bot asks."""

import discord

from bot.delivery.failures import FAULTS, code_of
from bot.moderation.moderators import Moderation

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


async def has_left(client: discord.Client, guild_id: int, user_id: int) -> bool:
    """In doubt, no. This waits for Discord, so never call it inside a transaction."""
    try:
        await client.http.get_member(guild_id, user_id)
    except FAULTS as error:
        return code_of(error) in (UNKNOWN_MEMBER, UNKNOWN_USER)
    return False


async def still_moderates(
    client: discord.Client, moderation: Moderation, guild_id: int, user_id: int
) -> bool:
    """In doubt, yes. This too waits for Discord."""
    if (guild := client.get_guild(guild_id)) is None:
        return True
    try:
        return await moderation.is_moderator(await guild.fetch_member(user_id), guild_id)
    except FAULTS as error:
        return code_of(error) not in (UNKNOWN_MEMBER, UNKNOWN_USER)
