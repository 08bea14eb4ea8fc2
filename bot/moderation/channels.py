"""The channels in which a server lets each game start."""

import discord

from bot.availability import check_on
from bot.client import Battleboard
from data.match import Terms
from data.store import servers
from rules.values import Refused
from rules.words import listed


async def check_channel(bot: Battleboard, terms: Terms) -> None:
    """For terms that were agreed earlier, since the settings may have changed."""
    channel = bot.get_channel(terms.channel_id)
    here = channel.parent_id if isinstance(channel, discord.Thread) else terms.channel_id
    check_allowed(bot, terms.game, await servers.settings(bot.db.read, terms.guild_id), here)


def check_allowed(
    bot: Battleboard, game: str, settings: servers.Settings, here: int | None
) -> None:
    check_on(bot, game, settings)
    allowed = settings.channels.get(game)
    if allowed is not None and here not in allowed:
        names = [f"#{found}" for number in allowed if (found := bot.get_channel(number))]
        where = (
            f"is played in {listed(names, 'or')}"
            if names
            else "has no channel left. A moderator can add one with /mod settings"
        )
        raise Refused(f"On this server, {bot.referee.adapters[game].game.title} {where}.")
