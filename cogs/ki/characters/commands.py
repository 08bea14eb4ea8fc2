"""Making, showing and keeping characters."""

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
from cogs.base import content_here, guild_id_of
from cogs.ki.characters import cards, roster
from cogs.ki.characters.asking import KiAsking
from cogs.ki.characters.choosing import (
    OWN,
    all_characters,
    chosen,
    full_card,
    own_and_idle,
    own_characters,
)
from cogs.ki.characters.portraits import read_portrait
from cogs.profiles import export_file
from data.files.documents import validate
from data.ki import deleting, history, portraits, store
from data.ki.history import Edit
from data.ki.store import CHARACTERS, Character
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import BIO_LIMIT, Portable, Sheet
from rules.values import LINK_LIMIT, Refused

_UPLOADED = "(uploaded)"
_PICTURE = "A picture of them to upload, which lasts"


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
        await update(interaction, f"{bold(sheet.name)} has retired.")


class KiCharacters(KiAsking):
    @command("create", "Make a character, who becomes your active one")
    @app_commands.describe(bio="Who they are", portrait="A link to a picture", picture=_PICTURE)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        bio: str = "",
        portrait: str | None = None,
        picture: discord.Attachment | None = None,
    ) -> None:
        start = Sheet.new(content_here(interaction, "ki"), name="Newcomer").model_dump()
        given = {"name": name, "bio": bio, "portrait": portrait, "uploaded_portrait": bool(picture)}
        sheet = validate(start | given, Sheet, "Not made")
        image = await read_portrait(picture, interaction.user.id) if picture else None
        async with self.bot.db.transaction() as tx:
            guild_id, cause = guild_id_of(interaction), Cause("Created", now())
            made = await history.create(tx, guild_id, interaction.user.id, sheet, cause)
            await CHARACTERS.activate(tx, made)
            if image:
                await portraits.save(tx, made.id, image)
        hint = (
            f"{bold(sheet.name)} is your active character. Try `/ki practice` or `/ki challenge`."
        )
        await reply(interaction, (await full_card(interaction, made)).but(content=hint))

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
        await reply(interaction, await full_card(interaction, found), public=share)

    @command("list", "List your characters, or another member's")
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
            raise Refused("They have no character here." if member else roster.NO_CHARACTER)
        lines = []
        for character in map(roster.up_to_date, await CHARACTERS.owned(read, guild_id, owner.id)):
            sheet, battle = character.body, await store.battle_of(read, character)
            lines.append(
                f"{bold(sheet.name)}{' (active)' * (character.id == active.id)} · "
                f"{sheet.ki:,} / {sheet.power:,} ki · {cards.status(sheet, battle)}"
            )
        title = escape(f"{owner.display_name}'s characters")
        await reply(interaction, Post(title=title, text="\n".join(lines), colour=cards.COLOUR))

    @command("switch", "Choose your active character")
    @app_commands.autocomplete(character=own_characters)
    async def switch(self, interaction: Interaction, character: str) -> None:
        found = await chosen(interaction, character)
        async with self.bot.db.transaction() as tx:
            await CHARACTERS.activate(tx, found)
        await reply(interaction, f"{bold(found.body.name)} is your active character.")

    @command("rename", "Rename a character")
    @app_commands.describe(name="The new name", character=OWN)
    @app_commands.autocomplete(character=own_characters)
    async def rename(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        found = await chosen(interaction, character)
        sheet = (await self._reword(interaction, found.id, {"name": name})).body
        await self.bot.names.follow_profile("ki", found, sheet.name)
        await reply(interaction, f"{bold(found.body.name)} is now {bold(sheet.name)}.")

    @command("edit", "Change a character's bio and portrait")
    @app_commands.describe(character=OWN, picture=_PICTURE)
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
            await reply(interaction, await full_card(interaction, found))
            return
        sheet = found.body
        fields = [
            TextField("bio", "Bio", value=sheet.bio, limit=BIO_LIMIT, required=False, long=True),
            TextField(
                "portrait",
                "Portrait link",
                hint="To upload one, use this command's picture option",
                value=_UPLOADED if sheet.uploaded_portrait else sheet.portrait or "",
                limit=LINK_LIMIT,
                required=False,
            ),
        ]
        await show_form(interaction, route_id("ki.describe", found.id), sheet.name, fields)

    @route("ki.describe")
    async def describe(self, interaction: Interaction, character_id: int) -> None:
        given = filled_in(interaction)
        # The bio is saved first, so that a bad link does not cost it.
        found = await self._reword(interaction, character_id, {"bio": given.get("bio", "")})
        if (link := given.get("portrait", "")).strip() != _UPLOADED:
            words = {"portrait": link, "uploaded_portrait": False}
            found = await self._reword(interaction, character_id, words)
        await reply(interaction, await full_card(interaction, found))

    async def _reword(
        self,
        interaction: Interaction,
        character_id: int,
        words: Mapping[str, object],
        image: bytes | None = None,
    ) -> Character:
        await chosen(interaction, f"#{character_id}")
        async with self.bot.db.transaction() as tx:
            character = await roster.load(tx, character_id)
            sheet = validate({**character.body.model_dump(), **words}, Sheet, "Not changed")
            await history.record(tx, Cause("Edit by the player", now()), Edit(character, sheet))
            if image:
                await portraits.save(tx, character_id, image)
            elif words.get("uploaded_portrait") is False:
                await portraits.delete(tx, character_id)
        return replace(character, body=sheet)

    @command("retire", "Delete a character for good")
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
