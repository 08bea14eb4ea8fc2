"""What the bot can do where a command came from. Commands also come from where it can't post."""

import logging
from typing import Any

import discord
from cachetools import TTLCache

from bot.delivery.failures import FAULTS, code_of
from bot.durations import HOUR, now
from rules.values import Refused

log = logging.getLogger(__name__)

NEEDS_2FA = 60003

_needs_2fa: TTLCache[int, bool] = TTLCache(10_000, HOUR, now)
"""Servers that refused a removal. Each refusal counts toward a ban of the host's address."""


def home_channel_id(interaction: discord.Interaction[Any]) -> int:
    """Where an interaction came from. For a thread, that is the channel that holds it."""
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id or 0


def permissions_here(interaction: discord.Interaction[Any]) -> discord.Permissions:
    """In a thread, those of its channel. None at all in a private thread that the bot is not in."""
    if _is_shut_out(interaction):
        return discord.Permissions.none()
    home = interaction.client.get_channel(home_channel_id(interaction))
    if isinstance(home, discord.abc.GuildChannel) and home.guild.me:
        return home.permissions_for(home.guild.me)
    return interaction.app_permissions


def obstacle(interaction: discord.Interaction[Any]) -> str | None:
    """Why a match or a cup that starts here could not be posted, as a sentence."""
    channel, held = interaction.channel, permissions_here(interaction)
    needed = {"View Channel": held.view_channel, "Send Messages": held.send_messages}
    # A match that is asked for on another match's board goes to the board's channel.
    if isinstance(channel, discord.Thread) and channel.owner_id != interaction.client.user.id:
        if _is_shut_out(interaction):
            return "I'm not in this private thread, so I can't post here. Mention me to add me."
        if channel.locked:
            return "This thread is locked, so I can't post here. Try another channel."
        del needed["Send Messages"]
        needed["Send Messages in Threads"] = held.send_messages_in_threads
    if lacking := next((name for name, has in needed.items() if not has), None):
        return (
            f"I can't post here without the {lacking} permission. "
            "Try another channel, or ask a moderator to run /mod check here."
        )
    return None


def may_speak(interaction: discord.Interaction[Any]) -> bool:
    """Whether the member may have the bot post here in public.

    Discord checks that for a slash command, but lets anyone who can read a channel press a button.
    A public post's own buttons, such as Rematch, are meant for that place and need no check.
    """
    if interaction.message and not interaction.message.flags.ephemeral:
        return True
    if not interaction.guild_id or interaction.type is discord.InteractionType.application_command:
        return True
    held, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    writes = held.send_messages_in_threads if in_thread else held.send_messages
    return held.administrator or (writes and held.use_application_commands)


def require_speaking(interaction: discord.Interaction[Any]) -> None:
    if not may_speak(interaction):
        raise Refused(
            "That would be posted in this channel, where you can't write or use commands. "
            "Try it in a channel where you can."
        )


def require_posting(interaction: discord.Interaction[Any]) -> None:
    if reason := obstacle(interaction):
        raise Refused(reason)


def cautions(interaction: discord.Interaction[Any]) -> list[str]:
    """Lines for `/mod check`, about what no permission shows."""
    channel, guild, lines = interaction.channel, interaction.guild, []
    if _is_shut_out(interaction) or (isinstance(channel, discord.Thread) and channel.locked):
        lines.append(f"❌ {obstacle(interaction) or 'This thread is locked.'}")
    if guild and guild.mfa_level is discord.MFALevel.require_2fa:
        lines.append(
            "⚠️ This server requires 2FA for moderation. I can remove outsiders' posts only if "
            "the Discord account that owns this bot has 2FA turned on."
        )
    return lines


async def remove(message: discord.Message, guild_id: int) -> bool:
    """Delete a member's message. False if it is still there."""
    if guild_id in _needs_2fa:
        return False
    try:
        await message.delete()
    except discord.NotFound:
        pass
    except FAULTS as error:
        if code_of(error) == NEEDS_2FA:
            _needs_2fa[guild_id] = True
            log.warning(
                "Server %d requires 2FA for moderation, so no post can be removed there until "
                "the account that owns this bot turns 2FA on.",
                guild_id,
            )
        else:
            log.info("A post could not be removed: %r", error)
        return False
    return True


def _is_shut_out(interaction: discord.Interaction[Any]) -> bool:
    """Discord tells the bot of a private thread only if it may see it."""
    channel = interaction.channel
    private = isinstance(channel, discord.Thread) and channel.is_private()
    return private and interaction.client.get_channel(interaction.channel_id) is None
