"""Whether someone is still on a server. Without a privileged intent, the bot has to ask."""

import discord

from bot.delivery.failures import FAULTS, code_of

UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013


async def has_left(client: discord.Client, guild_id: int, user_id: int) -> bool:
    """In doubt, no. This waits for Discord, so never call it inside a transaction."""
    try:
        await client.http.get_member(guild_id, user_id)
    except FAULTS as error:
        return code_of(error) in (UNKNOWN_MEMBER, UNKNOWN_USER)
    return False
