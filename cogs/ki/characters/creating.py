"""Making a character, by command or by form, with a moderator's approval if the server asks."""

import base64

import discord
from discord import app_commands

from bot.answers import filled_in, reply
from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold
from bot.posts import Post
from bot.routing import Press, command, route
from cogs.base import Cog, content_here, guild_id_of, suggest
from cogs.ki.admin import requests
from cogs.ki.characters import forms, home, newcomers, roster
from cogs.ki.characters.cards import MINE
from cogs.ki.characters.choosing import Choices
from cogs.ki.characters.forms import FormDraft
from cogs.ki.characters.portraits import PICTURE, read_portrait
from data.files.documents import validate
from data.ki import history, portraits
from data.ki.store import CHARACTERS
from data.store import drafts
from rules.ki.characters import downtime
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from rules.values import Refused, check_new_name
from rules.words import listed


async def _races(interaction: Interaction, typed: str) -> Choices:
    return suggest(typed, {race.name: race.name for race in content_here(interaction, "ki").races})


def _new_sheet(interaction: Interaction, typed: dict[str, str], *, uploaded: bool) -> Sheet:
    content, named = content_here(interaction, "ki"), typed.get("race")
    if content.races and not named:
        raise Refused(f"Choose a race: {listed([race.name for race in content.races], 'or')}.")
    race = downtime.race_named(content, named) if named else None
    start = Sheet.new(content, race, name="Newcomer", uploaded_portrait=uploaded).model_dump()
    given = {key: typed.get(key, "") for key in ("name", "bio", "portrait")}
    sheet = validate(start | given, Sheet, "Not made")
    check_new_name(sheet.name)
    return sheet


class KiCreating(Cog):
    @command("create", "Make a character, who becomes your active one")
    @app_commands.describe(
        name="What they are called",
        bio="Who they are",
        portrait="A link to a picture",
        picture=PICTURE,
        race="On a server that has races",
    )
    @app_commands.autocomplete(race=_races)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        bio: str = "",
        portrait: str | None = None,
        picture: discord.Attachment | None = None,
        race: str | None = None,
    ) -> None:
        typed = {"name": name, "bio": bio, "portrait": portrait or "", "race": race or ""}
        if content_here(interaction, "ki").races and not (race or picture):
            draft_id = await forms.keep(interaction, FormDraft(typed=typed))
            await newcomers.open_form(interaction, draft_id, 0)
            return
        sheet = _new_sheet(interaction, typed, uploaded=bool(picture))
        image = await read_portrait(picture, interaction.user.id) if picture else None
        await self._make(interaction, sheet, image)

    @route("ki.create")
    async def open_form(self, interaction: Interaction, draft_id: int, press_id: int) -> None:
        await newcomers.open_form(interaction, draft_id, press_id)

    @route("ki.created")
    async def read_form(self, interaction: Interaction, draft_id: int, press_id: int) -> None:
        try:
            sheet = _new_sheet(interaction, filled_in(interaction), uploaded=False)
            await self._make(interaction, sheet, None, draft_id, press_id)
        except Refused as refusal:
            await forms.offer_again(interaction, refusal, draft_id, "ki.create", press_id)

    async def _make(
        self,
        interaction: Interaction,
        sheet: Sheet,
        image: bytes | None,
        draft_id: int = 0,
        press_id: int = 0,
    ) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        if content_here(interaction, "ki").approve_characters:
            portrait = base64.b64encode(image or b"").decode()
            asked = requests.request_from(interaction).but(sheet=sheet, new=True, portrait=portrait)
            async with self.bot.db.transaction() as tx:
                await roster.check_room(tx, guild_id, user_id)
                waits = await requests.submit(tx, interaction, asked)
            again = " Once it is approved, press that button again." * bool(press_id)
            await reply(interaction, waits.but(content=waits.content + again))
            return
        async with self.bot.db.transaction() as tx:
            if draft_id:  # Its "Fix it" button must not make a twin.
                await drafts.discard(tx, draft_id, user_id)
            press = await drafts.take(tx, press_id, user_id, Press) if press_id else None
            made = await history.create(tx, guild_id, user_id, sheet, Cause("Created", now()))
            await CHARACTERS.activate(tx, made)
            if image:
                portraits.save(tx, made.id, image)
        said = f"{bold(sheet.name)} is your active character."
        if press:
            await self.bot.router.press(interaction, press)
            await reply(interaction, Post(content=said, rows=((MINE,),)))
        else:
            await home.show(interaction, made.id, f"{said} **Challenge** finds them a fight.")
