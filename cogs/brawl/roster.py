"""The fighters that a member can choose: saved profiles, and the ready-made ones."""

from discord import app_commands

from bot import chance
from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.markdown import bold
from cogs.base import guild_id_of
from cogs.brawl.cards import summary
from cogs.profiles import find_profile, suggest_profiles
from data.profiles import ProfileStore
from rules.brawl.profile import Profile
from rules.values import Refused
from rules.words import fold

PROFILES = ProfileStore("brawl", Profile, "profile")

FIGHTER_OPTION = "One of your profiles or a ready-made fighter. Leave it out for your last saved"

Choices = list[app_commands.Choice[str]]


def ready_made(bot: Battleboard, guild_id: int | None) -> dict[str, Profile]:
    """By ref. A ref holds the name, so that reordering the content file changes no challenge."""
    fighters = bot.content.for_server("brawl", guild_id).fighters
    return {f"ready:{fighter.name}": fighter for fighter in fighters}


def ready_labels(bot: Battleboard, guild_id: int | None) -> dict[str, str]:
    return {
        ref: f"{fighter.name} · ready-made" for ref, fighter in ready_made(bot, guild_id).items()
    }


def any_ready_made(bot: Battleboard, guild_id: int | None, but: str | None = None) -> str:
    refs = list(ready_made(bot, guild_id))
    return chance.source.choice([ref for ref in refs if ref != but] or refs)


def find_ready_made(bot: Battleboard, typed: str, guild_id: int | None) -> str | None:
    """The ref of the ready-made fighter that this ref, label or name stands for."""
    for ref, label in ready_labels(bot, guild_id).items():
        if typed in (ref, label) or fold(typed) == fold(ready_made(bot, guild_id)[ref].name):
            return ref
    return None


async def find_fighter(
    interaction: Interaction, typed: str | None, *, anyones: bool = False
) -> tuple[str, Profile]:
    """The ref and the fighter. A saved profile comes before a ready-made one of the same name."""
    try:
        found = await find_profile(interaction, PROFILES, typed, anyones=anyones)
    except Refused as refusal:
        if typed is None and interaction.guild_id:
            hint = "Make one with /brawl create, or pick a ready-made one in the fighter option."
            raise Refused(f"{refusal} {hint}") from None
        if typed is None or not (
            ref := find_ready_made(interaction.client, typed, interaction.guild_id)
        ):
            raise
        return ref, ready_made(interaction.client, interaction.guild_id)[ref]
    return found.ref, found.body


async def ref_to_play(interaction: Interaction, typed: str | None) -> str:
    """Someone with no profile who names no fighter is lent a ready-made one."""
    bot, guild_id = interaction.client, guild_id_of(interaction)
    if typed is None and not await PROFILES.names(bot.db.read, guild_id, interaction.user.id):
        return any_ready_made(bot, guild_id)
    ref, _ = await find_fighter(interaction, typed)
    return ref


async def tell_if_lent(interaction: Interaction, typed: str | None, ref: str) -> None:
    lent = ready_made(interaction.client, interaction.guild_id).get(ref)
    if lent and typed is None:
        await reply(
            interaction,
            f"You have no profile yet, so you play {bold(lent.name)}: {summary(lent)}. "
            "Pick another with the `fighter` option, or make your own with `/brawl create`.",
        )


async def own_profiles(interaction: Interaction, typed: str) -> Choices:
    return await suggest_profiles(interaction, PROFILES, typed)


async def own_fighters(interaction: Interaction, typed: str) -> Choices:
    return await suggest_profiles(
        interaction, PROFILES, typed, extra=ready_labels(interaction.client, interaction.guild_id)
    )


async def all_fighters(interaction: Interaction, typed: str) -> Choices:
    extra = ready_labels(interaction.client, interaction.guild_id)
    return await suggest_profiles(interaction, PROFILES, typed, anyones=True, extra=extra)
