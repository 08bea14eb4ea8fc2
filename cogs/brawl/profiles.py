"""/brawl show, list, delete, export and import."""

import discord
from discord import app_commands

from bot import confirm
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.markdown import bold, escape
from bot.next_steps import command_button
from bot.posts import Menu, Option, Post, Section
from bot.routing import command, handler_of, route
from cogs.base import Cog, content_here, guild_id_of
from cogs.brawl import cards, roster
from cogs.brawl.roster import FIGHTER_OPTION, PROFILES
from cogs.profiles import export_file, find_profile, profile_label, read_upload
from data.profiles import id_in
from rules.brawl.profile import Profile


class DeleteProfile(Confirmable):
    kind = "brawl delete"
    for_moderators = False
    profile_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.db.transaction() as tx:
            found = await find_profile(interaction, PROFILES, f"#{self.profile_id}")
            question = f"Delete {bold(found.body.name)} ({found.ref})? Its fights stay as they are."
            await consent.require(tx, question, "Delete", found.body)
            await PROFILES.delete(tx, found.id)
        said = f"{bold(found.body.name)} is deleted. `/brawl import` with this file undoes that."
        await update(interaction, Post(content=said, file=export_file(PROFILES, found.body)))


class BrawlProfiles(Cog):
    @command("show", "Look at a profile or a ready-made fighter")
    @app_commands.describe(
        fighter="Anyone's on this server. Leave it out for your last saved",
        share="Show it to the whole channel",
    )
    @app_commands.autocomplete(fighter=roster.all_fighters)
    async def show(
        self, interaction: Interaction, fighter: str | None = None, share: bool = False
    ) -> None:
        ref, found = await roster.find_fighter(interaction, fighter, anyones=True)
        card = cards.card(found, content_here(interaction, "brawl").numbers)
        if not share:
            own = await PROFILES.names(
                self.bot.db.read, guild_id_of(interaction), interaction.user.id
            )
            card = card.but(rows=cards.uses(ref, own=id_in(ref) in own))
        await reply(interaction, card, public=share)

    @route("brawl.pick")
    async def pick(self, interaction: Interaction) -> None:
        """From the list."""
        await handler_of(self.show)(self, interaction, picked(interaction)[0])

    @command("list", "List your profiles, or someone else's, and the ready-made fighters")
    @app_commands.describe(member="Leave it out for your own")
    async def list_profiles(
        self, interaction: Interaction, member: discord.User | None = None
    ) -> None:
        owner = member or interaction.user
        owned = await PROFILES.owned(self.bot.db.read, guild_id_of(interaction), owner.id)
        lines = [f"`{p.ref}` {_line(p.body, ' ⭐' * p.active)}" for p in owned]
        if any(p.active for p in owned):
            lines.append(
                "⭐ is the default: the last one saved. It fights unless another is named."
            )
        ready = "\n".join(
            _line(fighter) for fighter in roster.ready_made(self.bot, interaction.guild_id).values()
        )
        labels = {p.ref: profile_label(p.id, p.body.name) for p in owned}
        labels |= roster.ready_labels(self.bot, interaction.guild_id)
        options = tuple(Option(label=label, value=ref) for ref, label in labels.items())[:25]
        adding = (
            command_button("Create", "brawl create", main=True),
            command_button("Import", "brawl import"),
        )
        post = Post(
            title=f"{escape(owner.display_name)}'s Brawl profiles",
            text="\n".join(lines) or "None yet. `/brawl create` makes one.",
            sections=(Section(name="Ready-made, for anyone", text=ready),),
            colour=cards.COLOUR,
            rows=(Menu(id="brawl.pick", placeholder="Open a fighter", options=options), adding),
        )
        await reply(interaction, post)

    @command("delete", "Delete one of your profiles. Its fights are not affected")
    @app_commands.describe(profile="The one to delete")
    @app_commands.autocomplete(profile=roster.own_profiles)
    async def delete(self, interaction: Interaction, profile: str) -> None:
        found = await find_profile(interaction, PROFILES, profile)
        await confirm.ask(interaction, DeleteProfile(profile_id=found.id))

    @route("brawl.delete")
    async def press_delete(self, interaction: Interaction, profile_id: int) -> None:
        await confirm.ask(interaction, DeleteProfile(profile_id=profile_id), in_place=True)

    @command("export", "Get a profile as a YAML file, to keep or to use on another server")
    @app_commands.describe(fighter=FIGHTER_OPTION)
    @app_commands.autocomplete(fighter=roster.own_fighters)
    async def export(self, interaction: Interaction, fighter: str | None = None) -> None:
        _, found = await roster.find_fighter(interaction, fighter)
        said = f"Here is {bold(found.name)}. `/brawl import` reads this file, edited or not."
        await reply(interaction, Post(content=said, file=export_file(PROFILES, found)))

    @command("import", "Add a profile from a YAML file")
    @app_commands.describe(file="To see what one looks like, export a ready-made fighter")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        guild_id = guild_id_of(interaction)
        body = await read_upload(file, PROFILES.game, Profile, interaction.user.id)
        body.check_new()
        async with self.bot.db.transaction() as tx:
            saved = await PROFILES.add(tx, guild_id, interaction.user.id, body)
            await PROFILES.activate(tx, saved)
        await reply(
            interaction, cards.saved(saved.ref, body, content_here(interaction, "brawl").numbers)
        )


def _line(fighter: Profile, mark: str = "") -> str:
    return f"{bold(fighter.name)}{mark}, from {escape(fighter.game)}\n{cards.summary(fighter)}"
