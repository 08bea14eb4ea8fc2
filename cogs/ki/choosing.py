"""Which character a command is about."""

from discord import app_commands

from bot.client import Interaction
from cogs.base import guild_id_of
from cogs.ki import roster
from cogs.profiles import find_profile, suggest_profiles
from data.ki.store import CHARACTERS, Character
from rules.values import Refused

OWN = "One of your characters. Leave it out for your active one"

Choices = list[app_commands.Choice[str]]


async def own_characters(interaction: Interaction, typed: str) -> Choices:
    return await suggest_profiles(interaction, CHARACTERS, typed)


async def all_characters(interaction: Interaction, typed: str) -> Choices:
    return await suggest_profiles(interaction, CHARACTERS, typed, anyones=True)


async def chosen(
    interaction: Interaction, typed: str | None = None, *, anyones: bool = False
) -> Character:
    """The character named, or else the member's active one."""
    if typed is not None:
        return roster.up_to_date(
            await find_profile(interaction, CHARACTERS, typed, anyones=anyones)
        )
    read = interaction.client.db.read
    if active := await roster.active(read, guild_id_of(interaction), interaction.user.id):
        return active
    raise Refused(roster.NO_CHARACTER)
