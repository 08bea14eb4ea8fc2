"""Showing and keeping characters."""

from collections.abc import Mapping
from dataclasses import replace

import discord
from discord import app_commands

from bot import confirm
from bot.answers import TextField, filled_in, reply, show_form, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import now
from bot.markdown import bold, escape
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import guild_id_of
from cogs.ki.characters import cards, home, roster
from cogs.ki.characters.asking import KiAsking
from cogs.ki.characters.choosing import (
    OWN,
    all_characters,
    chosen,
    full_card,
    own,
    own_and_idle,
    own_characters,
)
from cogs.ki.characters.newcomers import NoCharacter
from cogs.ki.characters.picking import menu_of
from cogs.ki.characters.portraits import PICTURE, read_portrait
from cogs.profiles import export_file
from data.files.documents import validate
from data.ki import deleting, history, portraits, store
from data.ki.history import Edit
from data.ki.store import CHARACTERS, Character
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import BIO_LIMIT, Portable, Sheet
from rules.values import LINK_LIMIT, NAME_LIMIT

_UPLOADED = "(uploaded)"


class Retire(Confirmable):
    kind = "ki.retire"
    for_moderators = False
    character_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.db.transaction() as tx:
            sheet = (await own_and_idle(tx, interaction, self.character_id)).body
            question = f"Retire {bold(sheet.name)} for good? `/ki export` keeps a copy."
            # If the sheet has changed, the member may want to keep it or to export it again.
            kept = sheet.model_dump(mode="json", include=set(Portable.model_fields))
            await consent.require(tx, question, "Retire", facts=kept)
            await deleting.delete(tx, [self.character_id])
        await update(
            interaction, Post(content=f"{bold(sheet.name)} has retired.", rows=((cards.MINE,),))
        )


class KiCharacters(KiAsking):
    @command("sheet", "Show a character's sheet")
    @app_commands.describe(
        character="Anyone's character. Leave it out for your active one",
        share="Show it to the whole channel",
    )
    @app_commands.autocomplete(character=all_characters)
    async def sheet(
        self, interaction: Interaction, character: str | None = None, share: bool = False
    ) -> None:
        found = await chosen(interaction, character, anyones=True)
        if share:
            post = (await full_card(interaction, found)).but(rows=((cards.MINE,),))
            await reply(interaction, post, public=True)
        else:
            await reply(interaction, await home.card(interaction, found))

    @command("list", "List your characters, or another member's")
    @app_commands.describe(member="Whose characters. Leave it out for your own")
    async def list_owned(
        self, interaction: Interaction, member: discord.User | None = None
    ) -> None:
        read, guild_id, owner = (
            self.bot.db.read,
            guild_id_of(interaction),
            member or interaction.user,
        )
        active = await roster.active(read, guild_id, owner.id)
        if active is None:
            raise NoCharacter(owner.id, owner.display_name)
        lines = []
        for character in map(roster.up_to_date, await CHARACTERS.owned(read, guild_id, owner.id)):
            sheet, battle = character.body, await store.battle_of(read, character)
            lines.append(
                f"{bold(sheet.name)}{' (active)' * (character.id == active.id)} · "
                f"{sheet.ki:,} / {sheet.power:,} ki · {cards.status(sheet, battle)}"
            )
        title = escape(f"{owner.display_name}'s characters")
        menu = menu_of(await CHARACTERS.names(read, guild_id, owner.id), "Open a sheet", "ki.sheet")
        post = Post(title=title, text="\n".join(lines), colour=cards.COLOUR, rows=(menu,))
        await reply(interaction, post)

    @command("switch", "Choose your active character")
    @app_commands.describe(character="One of your characters")
    @app_commands.autocomplete(character=own_characters)
    async def switch(self, interaction: Interaction, character: str) -> None:
        await self.activate(interaction, (await chosen(interaction, character)).id)

    @route("ki.activate")
    async def activate(self, interaction: Interaction, character_id: int) -> None:
        found = await own(interaction, character_id)
        async with self.bot.db.transaction() as tx:
            await CHARACTERS.activate(tx, found)
        await home.show(interaction, found.id, f"{bold(found.body.name)} is your active character.")

    @route("ki.hiatus")
    async def begin_hiatus(self, interaction: Interaction, character_id: int) -> None:
        await self._set_hiatus(interaction, character_id, away=True)

    @route("ki.return")
    async def end_hiatus(self, interaction: Interaction, character_id: int) -> None:
        await self._set_hiatus(interaction, character_id, away=False)

    async def _set_hiatus(self, interaction: Interaction, character_id: int, *, away: bool) -> None:
        await own(interaction, character_id)
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda sheet: sheet.but(hiatus=away), "Hiatus"
        )
        said = "is on hiatus, and off the rankings" if away else "is back"
        await home.show(interaction, character_id, f"{bold(sheet.name)} {said}.")

    @command("rename", "Rename a character")
    @app_commands.describe(name="The new name", character=OWN)
    @app_commands.autocomplete(character=own_characters)
    async def rename(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        found = await chosen(interaction, character)
        sheet = (await self._reword(interaction, found.id, {"name": name})).body
        await home.show(
            interaction, found.id, f"{bold(found.body.name)} is now {bold(sheet.name)}."
        )

    @command("edit", "Change a character's bio and portrait")
    @app_commands.describe(character=OWN, picture=PICTURE)
    @app_commands.autocomplete(character=own_characters)
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        picture: discord.Attachment | None = None,
    ) -> None:
        found = await chosen(interaction, character)
        if picture:
            image = await read_portrait(picture, interaction.user.id)
            found = await self._reword(interaction, found.id, {"uploaded_portrait": True}, image)
            await home.show(interaction, found.id)
        else:
            await self.open_form(interaction, found.id)

    @route("ki.edit_sheet")
    async def open_form(self, interaction: Interaction, character_id: int) -> None:
        sheet = (await own(interaction, character_id)).body
        fields = [
            TextField("name", "Name", value=sheet.name, limit=NAME_LIMIT, required=False),
            TextField("bio", "Bio", value=sheet.bio, limit=BIO_LIMIT, required=False, long=True),
            TextField(
                "portrait",
                "Portrait link",
                hint="To upload a picture instead, press More on the sheet",
                value=_UPLOADED if sheet.uploaded_portrait else sheet.portrait or "",
                limit=LINK_LIMIT,
                required=False,
            ),
        ]
        await show_form(interaction, route_id("ki.describe", character_id), sheet.name, fields)

    @route("ki.describe")
    async def describe(self, interaction: Interaction, character_id: int) -> None:
        given = filled_in(interaction)
        # The bio is saved first, so that a bad link does not cost it.
        await self._reword(interaction, character_id, {"bio": given.get("bio", "")})
        if name := given.get("name", "").strip():
            await self._reword(interaction, character_id, {"name": name})
        if (link := given.get("portrait", "")).strip() != _UPLOADED:
            words = {"portrait": link, "uploaded_portrait": False}
            await self._reword(interaction, character_id, words)
        await home.show(interaction, character_id)

    async def _reword(
        self,
        interaction: Interaction,
        character_id: int,
        words: Mapping[str, object],
        image: bytes | None = None,
    ) -> Character:
        await own(interaction, character_id)
        async with self.bot.db.transaction() as tx:
            character = await roster.load(tx, character_id)
            sheet = validate({**character.body.model_dump(), **words}, Sheet, "Not changed")
            await history.record(tx, Cause("Edit by the player", now()), Edit(character, sheet))
            if image:
                portraits.save(tx, character_id, image)
            elif words.get("uploaded_portrait") is False:
                portraits.delete(tx, character_id)
        if sheet.name != character.body.name:
            await self.bot.names.follow_profile("ki", character, sheet.name)
        return replace(character, body=sheet)

    @command("retire", "Delete a character for good")
    @app_commands.describe(character="One of your characters")
    @app_commands.autocomplete(character=own_characters)
    async def retire(self, interaction: Interaction, character: str) -> None:
        found = await chosen(interaction, character)
        await confirm.ask(interaction, Retire(character_id=found.id))

    @route("ki.retire")
    async def ask_again(self, interaction: Interaction, character_id: int) -> None:
        """Version 0.2.0 posted this button."""
        await confirm.ask(interaction, Retire(character_id=character_id), in_place=True)

    @command("export", "Get a character as a file")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=own_characters)
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        sheet = (await chosen(interaction, character)).body
        portable = Portable(**sheet.model_dump(include=set(Portable.model_fields)))
        said = (
            f"{bold(sheet.name)}. `/ki import` reads this on any server, if its moderators agree."
        )
        await reply(interaction, Post(content=said, file=export_file(CHARACTERS, portable)))
