"""Which set-up a command is about."""

from discord import app_commands

from bot.client import Battleboard, Interaction
from cogs.base import suggest
from data.db.database import Reader
from data.freeform import setups
from data.freeform.setups import Saved
from rules.freeform.content import spelling
from rules.values import Refused
from rules.words import clip, listed, nearest


async def all_setups(bot: Battleboard, reader: Reader, guild_id: int) -> dict[str, Saved]:
    """By the spelling of their names. A saved one takes the place of an example of its name."""
    examples = [Saved(setup) for setup in bot.content.for_server("freeform", guild_id).setups]
    found = [*examples, *await setups.on_server(reader, guild_id)]
    return {spelling(saved.setup.name): saved for saved in found}


async def find_setup(bot: Battleboard, guild_id: int, name: str) -> Saved:
    known = await all_setups(bot, bot.db.read, guild_id)
    if saved := known.get(spelling(name)):
        return saved
    names = [each.setup.name for each in known.values()]
    raise Refused(
        f"This server has no set-up called “{clip(name, 40)}”. "
        f"It has {listed(nearest(name, names) or names[:5])}."
    )


async def setup_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    bot = interaction.client
    known = await all_setups(bot, bot.db.read, interaction.guild_id or 0)
    return suggest(typed, {saved.setup.name: saved.setup.name for saved in known.values()})
