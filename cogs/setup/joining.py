"""The one welcome that the bot posts when it joins a server, or finds that it has been invited."""

import discord

from bot.durations import DAY, now
from bot.welcome import WELCOME
from cogs.base import Cog
from data.store import servers
from data.store.outbox import Lane

_STILL_NEW = 30 * DAY


class Joining(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._welcome(guild)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Discord sends no join for an invitation that came while the bot was offline."""
        self.bot.tasks.spawn(self._welcome_new(shard_id))

    async def _welcome_new(self, shard_id: int) -> None:
        for guild in self.bot.guilds:
            if guild.shard_id == shard_id and await self._is_new(guild):
                await self._welcome(guild)

    async def _is_new(self, guild: discord.Guild) -> bool:
        read, joined = self.bot.db.read, _joined_at(guild)
        if now() - joined > _STILL_NEW:
            return False
        if welcomed := await servers.welcomed_for(read, guild.id):
            return joined > welcomed
        # Earlier releases kept no record of a welcome, so a server that is in use needs none.
        return not await servers.is_in_use(read, guild.id)

    async def _welcome(self, guild: discord.Guild) -> None:
        async with self.bot.db.transaction() as tx:
            servers.note_welcome(tx, guild.id, _joined_at(guild))
            if channel := _channel_for_welcome(guild):
                self.bot.outbox.queue(tx, Lane("channel", channel.id), WELCOME)


def _joined_at(guild: discord.Guild) -> int:
    return int(guild.me.joined_at.timestamp()) if guild.me and guild.me.joined_at else 0


def _channel_for_welcome(guild: discord.Guild) -> discord.TextChannel | None:
    """Where Discord greets new members, or else the first channel open to all."""
    channels = [
        channel
        for channel in filter(None, [guild.system_channel, *guild.text_channels])
        if guild.me and channel.permissions_for(guild.me).send_messages
    ]
    # A channel that members can't write in is for rules or announcements.
    open_to_all = [c for c in channels if c.permissions_for(guild.default_role).send_messages]
    return next(iter(open_to_all or channels), None)
