"""A member who is timed out must not put words on a board from somewhere else."""

from typing import Any

import discord

from bot.delivery.failures import FAULTS
from rules.values import Refused

_WITHOUT = "You can still make any move that needs no writing."


async def check_may_write(interaction: discord.Interaction[Any], guild_id: int) -> None:
    """Call this before posting narration, and outside any edit: it may ask Discord."""
    member = interaction.user
    if not (isinstance(member, discord.Member) and interaction.guild_id == guild_id):
        try:
            guild = interaction.client.get_guild(guild_id) or await interaction.client.fetch_guild(
                guild_id
            )
            member = await guild.fetch_member(member.id)
        except discord.NotFound:
            raise Refused(f"You are no longer on that match's server. {_WITHOUT}") from None
        except FAULTS:
            raise Refused(
                "I can't reach that match's server just now. Please post there."
            ) from None
    if isinstance(member, discord.Member) and member.is_timed_out():
        raise Refused(f"You are timed out on that server, so I can't post your words. {_WITHOUT}")
