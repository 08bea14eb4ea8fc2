"""/brawl create and edit. Every step is stored, so neither a mistake nor a restart loses it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.answers import filled_in, picked, reply, show_form, update
from bot.client import Interaction
from bot.durations import now
from bot.posts import Post, route_id
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog, content_here, guild_id_of
from cogs.brawl import cards
from cogs.brawl.draft import PAGES, SHARES, ProfileDraft, panel
from cogs.brawl.roster import PROFILES, own_profiles
from cogs.profiles import find_profile
from data.store import drafts
from rules.brawl.profile import Special
from rules.values import Refused

_NEW = 0
"""Stands for the draft's id until the first form comes back."""


class BrawlEditor(Cog):
    @command("create", "Make a profile for a video-game character, in four quick steps")
    async def create(self, interaction: Interaction) -> None:
        if not await self._resume(interaction, None):
            await self.page(interaction, _NEW, 0)

    @command("edit", "Change one of your profiles. Fights that have started keep the old moves")
    @app_commands.describe(profile="Leave it out for your last saved")
    @app_commands.autocomplete(profile=own_profiles)
    async def edit(self, interaction: Interaction, profile: str | None = None) -> None:
        found = await find_profile(interaction, PROFILES, profile)
        if await self._resume(interaction, found.id):
            return
        draft = ProfileDraft.of(found.guild_id, found.id, found.body)
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, draft, now())
        await reply(interaction, await self._panel(interaction, draft_id, draft))

    @route("brawl.page")
    async def page(self, interaction: Interaction, draft_id: int, page: int) -> None:
        if draft_id == _NEW:
            draft = ProfileDraft.of(guild_id_of(interaction))
        else:
            draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, ProfileDraft)
        form_id = route_id("brawl.typed", draft_id, page)
        await show_form(interaction, form_id, f"Brawl: {PAGES[page].title}", draft.blanks(page))

    @route("brawl.typed")
    async def typed(self, interaction: Interaction, draft_id: int, page: int) -> None:
        form = filled_in(interaction)
        words = {blank.id: form.get(blank.id, "") for blank in PAGES[page].blanks}
        await self._change(interaction, draft_id, lambda draft: {"words": draft.words | words})

    @route("brawl.special")
    async def special(self, interaction: Interaction, draft_id: int, slot: int) -> None:
        def change(draft: ProfileDraft) -> dict[str, Any]:
            specials = list(draft.specials)
            specials[slot] = Special(picked(interaction)[0])
            return {"specials": tuple(specials)}

        await self._change(interaction, draft_id, change)

    @route("brawl.dice")
    async def dice(self, interaction: Interaction, draft_id: int) -> None:
        dice = SHARES[picked(interaction)[0]]
        await self._change(interaction, draft_id, lambda _: {"dice": dice})

    @route("brawl.save")
    async def save(self, interaction: Interaction, draft_id: int) -> None:
        # A new name would show in the member's running fights.
        if isinstance(interaction.user, discord.Member) and interaction.user.is_timed_out():
            raise Refused("You are timed out, so I can't save that yet. Your draft is kept.")
        user_id, before = interaction.user.id, None
        async with self.bot.db.transaction() as tx:
            draft = await drafts.load(tx, draft_id, user_id, ProfileDraft)
            # An older copy of the panel may still show Save after a form was filled in wrongly.
            if draft.unfinished is not None:
                post = panel(draft_id, draft, content_here(interaction, "brawl").numbers)
            else:
                body = (await drafts.take(tx, draft_id, user_id, ProfileDraft)).profile()
                if saved := (before := await PROFILES.get(tx, draft.profile_id or 0)):
                    await PROFILES.save(tx, saved.id, body)
                else:  # New, or deleted while it was being edited.
                    saved = await PROFILES.add(tx, draft.guild_id, user_id, body)
                await PROFILES.activate(tx, saved)
                post = cards.saved(saved.ref, body, content_here(interaction, "brawl").numbers)
        if before and before.body.name != body.name:
            await self.bot.names.follow_profile("brawl", before, body.name)
        await update(interaction, post)

    @route("brawl.discard")
    async def discard(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            await drafts.take(tx, draft_id, interaction.user.id, ProfileDraft)
        await update(interaction, "Discarded. Your saved profiles are as they were.")

    async def _resume(self, interaction: Interaction, profile_id: int | None) -> bool:
        """A private panel is easily dismissed, so the command brings an unsaved one back."""
        wanted = (guild_id_of(interaction), profile_id)
        for draft_id, draft in await drafts.kept(
            self.bot.db.read, interaction.user.id, ProfileDraft, now()
        ):
            if (draft.guild_id, draft.profile_id) == wanted:
                post = await self._panel(interaction, draft_id, draft)
                said = f"Here is the draft that you left unsaved.\n{post.content}"
                await reply(interaction, post.but(content=said))
                return True
        return False

    async def _change(
        self,
        interaction: Interaction,
        draft_id: int,
        change: Callable[[ProfileDraft], dict[str, Any]],
    ) -> None:
        user_id = interaction.user.id
        async with self.bot.db.transaction() as tx:
            if draft_id == _NEW:
                draft = ProfileDraft.of(guild_id_of(interaction))
            else:
                draft = await drafts.load(tx, draft_id, user_id, ProfileDraft)
            draft = draft.model_copy(update=change(draft))
            draft_id = await drafts.save(tx, user_id, draft, now(), draft_id or None)
        await update(interaction, await self._panel(interaction, draft_id, draft))

    async def _panel(self, interaction: Interaction, draft_id: int, draft: ProfileDraft) -> Post:
        content = self.bot.content.for_server("brawl", draft.guild_id)
        post = panel(draft_id, draft, content.numbers)
        if draft.unfinished is not None:
            return post
        odds = await off_loop(
            interaction.user.id, partial(cards.build_odds, draft.profile(), content)
        )
        return post.but(sections=(*post.sections, odds))
