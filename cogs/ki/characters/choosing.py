"""Which character a command is about."""

from discord import app_commands

from bot.client import Interaction
from bot.members.finding import display_names
from bot.posts import Post
from cogs.base import content_here, guild_id_of
from cogs.ki.characters import cards, roster
from cogs.ki.characters.newcomers import NoCharacter
from cogs.ki.characters.portraits import with_portrait
from cogs.profiles import find_profile, suggest_profiles
from data.db.database import Reader
from data.ki import store
from data.ki.store import CHARACTERS, Character
from rules.ki.characters.sheet_cells import SheetReader
from rules.ki.text.vocabulary import squash
from rules.values import Refused

ANYONES = "Any character on this server"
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
    raise NoCharacter(interaction.user.id)


async def own(interaction: Interaction, character_id: int) -> Character:
    """The character that a button names, who may have been retired or handed over since."""
    character = await roster.load(interaction.client.db.read, character_id)
    _check_owner(interaction, character)
    return character


def _check_owner(interaction: Interaction, character: Character) -> None:
    if (character.guild_id, character.owner_id) != (interaction.guild_id, interaction.user.id):
        raise Refused("That character belongs to someone else.")


async def playing(interaction: Interaction, character_id: int | None = None) -> Character:
    """The member's character, by default the active one, for what a banned member may not do."""
    bot = interaction.client
    await bot.referee.check_ban(bot.db.read, guild_id_of(interaction), interaction.user.id)
    return await (own(interaction, character_id) if character_id else chosen(interaction))


async def own_and_idle(reader: Reader, interaction: Interaction, character_id: int) -> Character:
    _check_owner(interaction, await roster.load(reader, character_id))
    return await roster.load_idle(reader, character_id)


async def sheet_reader(interaction: Interaction) -> SheetReader:
    created = await store.created_moves(interaction.client.db.read, guild_id_of(interaction))
    return SheetReader(content_here(interaction, "ki"), (move.name for move in created.values()))


async def full_card(
    interaction: Interaction, character: Character, *, unveiled: bool = False
) -> Post:
    """Only a moderator's private card is `unveiled`, and shows a hidden NPC's stats."""
    """The sheet with its portrait, its battle, and what the server has removed struck out."""
    read, sheet, content = (
        interaction.client.db.read,
        character.body,
        content_here(interaction, "ki"),
    )
    here = {squash(entry.name) for entry in (*content.moves, *content.items)}
    here |= {
        *map(squash, content.dragonball_sets),
        *await store.created_moves(read, character.guild_id),
    }
    held = (*sheet.moves, *sheet.items, *sheet.dragonballs)
    removed = {name for name in held if squash(name) not in here}
    battle = await store.battle_of(read, character)
    owner_name = (await member_names(interaction, {character.owner_id})).get(character.owner_id, "")
    card = cards.sheet_card(sheet, character.owner_id, battle, removed, owner_name)
    card = cards.hidden_card(sheet) if sheet.hidden and not unveiled else card
    return with_portrait(card, character)


async def member_names(interaction: Interaction, ids: set[int]) -> dict[int, str]:
    """The caller's own costs no request."""
    assert interaction.guild
    user = interaction.user
    return await display_names(interaction.guild, ids - {user.id}) | {user.id: user.display_name}
