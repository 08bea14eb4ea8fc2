"""The one welcome that the bot posts when it joins a server."""

import discord

from bot.welcome import WELCOME
from cogs.base import Cog
from data.store.outbox import Lane


class Joining(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """It goes where Discord greets new members, or else to the first channel open to all."""
        channels = [
            channel
            for channel in filter(None, [guild.system_channel, *guild.text_channels])
            if guild.me and channel.permissions_for(guild.me).send_messages
        ]
        # A channel that members can't write in is for rules or announcements.
        open_to_all = [c for c in channels if c.permissions_for(guild.default_role).send_messages]
        if found := open_to_all or channels:
            await self.bot.outbox.send(Lane("channel", found[0].id), WELCOME)
