"""The sheet's own buttons: the sheet itself, and the screens behind Challenge, Switch and More."""

from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold, escape
from bot.next_steps import ASK, command_button
from bot.posts import Button, Post, route_id
from bot.routing import route
from cogs.base import Cog, content_here, guild_id_of
from cogs.ki.admin.keeping import on_this_server
from cogs.ki.characters import home, newcomers, roster
from cogs.ki.characters.choosing import own
from cogs.ki.characters.picking import menu_of
from data.ki.store import CHARACTERS
from rules.ki.characters.sheets import check_fit
from rules.values import Refused


class KiScreens(Cog):
    @route("ki.home")
    async def show_active(self, interaction: Interaction) -> None:
        active = await roster.active(
            self.bot.db.read, guild_id_of(interaction), interaction.user.id
        )
        post = home.card(interaction, active) if active else newcomers.welcome(interaction)
        await home.turn_to(interaction, await post)

    @route("ki.sheet")
    async def show(self, interaction: Interaction, character_id: int) -> None:
        await home.show(interaction, (await on_this_server(interaction, character_id)).id)

    @route("ki.fights")
    async def offer_fights(self, interaction: Interaction, character_id: int) -> None:
        character, read = await own(interaction, character_id), self.bot.db.read
        back, active = (
            home.back(character_id),
            await roster.active(read, character.guild_id, character.owner_id),
        )
        if active and active.id != character_id:
            said = f"You fight as your active character, who is {bold(active.body.name)}."
            switch = Button(label="Switch to this one", id=route_id("ki.activate", character_id))
            await home.turn_to(interaction, Post(content=said, rows=((switch, back),)))
            return
        asked = {"opponent": ASK, "clock": ASK}
        buttons = [
            Button(label="Practice", id=route_id("help.practice", "ki"), style="primary"),
            command_button("Spar", "ki challenge", main=True, spar=True, **asked),
        ]
        try:
            await roster.load_idle(read, character_id)
            content = content_here(interaction, "ki")
            check_fit(character.body, now(), challenged=False, content=content)
        except Refused as refusal:
            real = f"A real battle has to wait: {escape(str(refusal))}"
        else:
            real = (
                "**Real battle** makes both fighters stronger. Wounds last, and the victor may "
                "rob or kill the loser."
            )
            buttons.append(command_button("Real battle", "ki challenge", main=True, **asked))
        lines = (
            "**Practice** starts at once, against the computer.",
            "**Spar** is a friendly fight with a member, and changes no sheet.",
            real,
        )
        post = Post(content="\n".join(lines), rows=(tuple(buttons), (back,)))
        await home.turn_to(interaction, post)

    @route("ki.switch")
    async def offer_characters(self, interaction: Interaction, character_id: int) -> None:
        names = await CHARACTERS.names(
            self.bot.db.read, guild_id_of(interaction), interaction.user.id
        )
        if not names:
            raise newcomers.NoCharacter(interaction.user.id)
        rows = (menu_of(names, "Play as…", "ki.activate"), (home.back(character_id),))
        await home.turn_to(
            interaction, Post(content="Who will be your active character?", rows=rows)
        )

    @route("ki.more")
    async def offer_more(self, interaction: Interaction, character_id: int) -> None:
        character = await own(interaction, character_id)
        this, sheet = {"character": character.ref}, character.body
        active = await roster.active(self.bot.db.read, character.guild_id, character.owner_id)
        proposes = bool(active and active.id == character_id)
        hiatus = Button(label="Go on hiatus", id=route_id("ki.hiatus", character_id))
        rows = (
            (
                command_button("Share", "ki sheet", main=False, share=True, **this),
                command_button("Upload a portrait", "ki edit", main=False, picture=ASK, **this),
                command_button("Export", "ki export", main=False, **this),
            ),
            (
                command_button("Moves", "ki moves"),
                *[command_button("Propose a move", "ki propose")] * proposes,
                Button(label="Rankings", id=route_id("ki.rankings", 0, "power")),
            ),
            await newcomers.ways_in(interaction, "New character"),
            (
                *[hiatus] * (not sheet.hiatus),
                command_button("Retire", "ki retire", main=False, **this),
            ),
            (home.back(character_id),),
        )
        said = (
            f"More for {bold(sheet.name)}.\nA **hiatus** takes them off the rankings, and stops "
            "their training, searching, trades and real battles until you end it.\n"
            "**Retire** deletes them, and asks first."
        )
        await home.turn_to(interaction, Post(content=said, rows=rows))
