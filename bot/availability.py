"""Which games can be played: the host's config leaves some out, and a server turns some off.

Every game's adapter and buttons are always loaded, so that its stored matches can still be
finished, read, checked and erased.
"""

from typing import Any

import discord
from discord import app_commands

from bot.adapter import AnyAdapter
from bot.next_steps import AnyCommand
from data.db.database import Reader
from data.match import Terms
from data.store import matches, servers
from rules.catalog import GAMES
from rules.values import Refused


def game_of(command: AnyCommand) -> str | None:
    """The game whose slash group or whose package of cogs holds this command."""
    top, package = command.qualified_name.partition(" ")[0], str(command.module).split(".")
    return next((name for name in (top, *package[1:2]) if name in GAMES), None)


def hosted(bot: Any) -> dict[str, AnyAdapter]:
    """The games that the host's config does not leave out."""
    left_out = bot.config.left_out
    return {game: each for game, each in bot.referee.adapters.items() if game not in left_out}


async def playable(bot: Any, guild_id: int | None) -> dict[str, AnyAdapter]:
    """The games that are on in a server."""
    settings = await servers.settings(bot.db.read, guild_id or 0)
    return {game: each for game, each in hosted(bot).items() if not settings.is_off(game)}


def check_on(bot: Any, game: str, settings: servers.Settings) -> None:
    title = bot.referee.adapters[game].game.title
    if game in bot.config.left_out:
        raise Refused(f"{title} is turned off on this bot. /help shows what there is to play.")
    if settings.is_off(game):
        raise Refused(f"On this server, {title} is turned off. /help shows what there is to play.")


async def check_on_server(bot: Any, reader: Reader, terms: Terms) -> None:
    """For terms that were agreed earlier, since their game may have been turned off."""
    check_on(bot, terms.game, await servers.settings(reader, terms.guild_id))


async def require_on(
    interaction: discord.Interaction[Any], game: str, *, unless_playing: bool = False
) -> None:
    """Refuse a game that is off. `unless_playing` lets a member finish a match under way."""
    bot = interaction.client
    try:
        check_on(bot, game, await servers.settings(bot.db.read, interaction.guild_id or 0))
    except Refused:
        found = await matches.open_for(bot.db.read, interaction.user.id, game)
        here = any(interaction.guild_id in (None, match.terms.guild_id) for match in found)
        if not (unless_playing and here):
            raise


def leave_out_commands(bot: Any) -> None:
    """Take the games that the config leaves out off the command tree and its `game` options."""
    tree: app_commands.CommandTree[Any] = bot.tree
    choices = [app_commands.Choice(name=a.game.title, value=g) for g, a in hosted(bot).items()]
    # In reverse, a group comes after its commands, and so is seen once it is empty.
    for found in reversed(list(tree.walk_commands())):
        if isinstance(found, app_commands.Group):
            unwanted = not found.commands
        else:
            unwanted = game_of(found) in bot.config.left_out
            if (option := found.get_parameter("game")) and option.choices:
                app_commands.choices(game=choices)(found)
        if unwanted:
            (found.parent or tree).remove_command(found.name)
