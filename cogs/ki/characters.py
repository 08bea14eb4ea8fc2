"""Making, showing and keeping characters, and asking the moderators for moves and imports."""

from typing import Literal

import discord
from discord import app_commands

from bot.answers import TextField, filled_in, reply, show_form, update
from bot.client import Interaction
from bot.markdown import bold, escape
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation, content_here, guild_id_of
from cogs.ki import cards, roster
from cogs.ki.choosing import OWN, all_characters, chosen, own_characters
from cogs.profiles import export_file, read_upload
from data import servers
from data.documents import validate
from data.ki import store
from data.ki.store import CHARACTERS, Request
from data.outbox import About, Lane
from rules.ki import downtime
from rules.ki.moves import CreatedMove
from rules.ki.sheets import BIO_LIMIT, Portable, Sheet
from rules.values import LINK_LIMIT, Refused

REQUESTS_PER_MEMBER = 5


class KiCharacters(Cog):
    @command("create", "Make a character, who becomes your active one")
    @app_commands.describe(bio="Who they are", portrait="A link to a picture of them")
    async def create(
        self, interaction: Interaction, name: str, bio: str = "", portrait: str | None = None
    ) -> None:
        start = Sheet.new(content_here(interaction, "ki"), name="Newcomer").model_dump()
        sheet = validate(
            start | {"name": name, "bio": bio, "portrait": portrait}, Sheet, "Not made"
        )
        async with self.bot.db.transaction() as tx:
            made = await CHARACTERS.add(tx, guild_id_of(interaction), interaction.user.id, sheet)
            await CHARACTERS.activate(tx, made)
        hint = (
            f"{bold(sheet.name)} is your active character. Try `/ki practice` or `/ki challenge`."
        )
        await reply(interaction, cards.sheet_card(sheet, made.owner_id).but(content=hint))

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
        battle = await store.battle_of(self.bot.db.read, found)
        await reply(interaction, cards.sheet_card(found.body, found.owner_id, battle), public=share)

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

    @command("rename", "Rename a character. A battle under way keeps the old name")
    @app_commands.describe(name="The new name", character=OWN)
    @app_commands.autocomplete(character=own_characters)
    async def rename(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        found = await chosen(interaction, character)
        sheet = await self._reword(interaction, found.id, {"name": name})
        await reply(interaction, f"{bold(found.body.name)} is now {bold(sheet.name)}.")

    @command("edit", "Change a character's bio and portrait")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=own_characters)
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        found = await chosen(interaction, character)
        sheet = found.body
        fields = [
            TextField("bio", "Bio", value=sheet.bio, limit=BIO_LIMIT, required=False, long=True),
            TextField(
                "portrait",
                "Portrait link",
                value=sheet.portrait or "",
                limit=LINK_LIMIT,
                required=False,
            ),
        ]
        await show_form(interaction, route_id("ki.describe", found.id), sheet.name, fields)

    @route("ki.describe")
    async def describe(self, interaction: Interaction, character_id: int) -> None:
        given = filled_in(interaction)
        # The bio is saved first, so that a bad link does not cost it.
        await self._reword(interaction, character_id, {"bio": given.get("bio", "")})
        sheet = await self._reword(
            interaction, character_id, {"portrait": given.get("portrait", "")}
        )
        await reply(interaction, cards.sheet_card(sheet, interaction.user.id))

    async def _reword(
        self, interaction: Interaction, character_id: int, words: dict[str, str]
    ) -> Sheet:
        await chosen(interaction, f"#{character_id}")
        async with self.bot.db.transaction() as tx:
            values = (await roster.load(tx, character_id)).body.model_dump()
            sheet = validate(values | words, Sheet, "Not changed")
            await CHARACTERS.save(tx, character_id, sheet)
        return sheet

    @command("retire", "Delete a character for good")
    @app_commands.autocomplete(character=own_characters)
    async def retire(self, interaction: Interaction, character: str) -> None:
        found = await roster.load_idle(self.bot.db.read, (await chosen(interaction, character)).id)
        question = f"Retire {bold(found.body.name)} for good? `/ki export` keeps a copy."
        await reply(interaction, confirmation(question, "Retire", route_id("ki.retire", found.id)))

    @route("ki.retire")
    async def confirm_retire(self, interaction: Interaction, character_id: int) -> None:
        found = await chosen(interaction, f"#{character_id}")
        async with self.bot.db.transaction() as tx:
            await roster.load_idle(tx, character_id)
            await store.remove_character(tx, character_id)
        await update(interaction, f"{bold(found.body.name)} has retired.")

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

    @command("import", "Bring in a character from a file, once a moderator approves")
    async def bring_in(self, interaction: Interaction, file: discord.Attachment) -> None:
        created = await store.created_moves(self.bot.db.read, guild_id_of(interaction))
        portable = await read_upload(file, "ki", Portable)
        names = [move.name for move in created.values()]
        await self._ask(
            interaction, sheet=downtime.imported(content_here(interaction, "ki"), portable, names)
        )

    @command("propose", "Create an attack for your active character, once a moderator approves")
    @app_commands.describe(
        damage="In percent of your power level", feature="Works only at full charge"
    )
    async def propose(
        self,
        interaction: Interaction,
        name: str,
        kind: Literal["ki", "physical"],
        damage: int,
        feature: Literal["unblockable", "undodgeable", "immune"] | None = None,
        description: str = "",
    ) -> None:
        character = await chosen(interaction)
        values = {"name": name, "kind": kind, "damage": damage, "description": description}
        move = validate(values | ({feature: True} if feature else {}), CreatedMove, "Not proposed")
        taken = await store.created_moves(self.bot.db.read, character.guild_id)
        downtime.check_proposal(content_here(interaction, "ki"), move, taken)
        await self._ask(interaction, character=character.id, move=move)

    async def _ask(
        self,
        interaction: Interaction,
        character: int | None = None,
        move: CreatedMove | None = None,
        sheet: Sheet | None = None,
    ) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        channel = interaction.channel
        # The answer should not land on a battle's board.
        channel_id = (
            channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        )
        request = Request(
            user_id=user_id, channel_id=channel_id or 0, character=character, move=move, sheet=sheet
        )
        async with self.bot.db.transaction() as tx:
            await self.bot.referee.admit(tx, guild_id, user_id)
            waiting = (await store.requests(tx, guild_id)).values()
            if sum(other.user_id == user_id for other in waiting) >= REQUESTS_PER_MEMBER:
                raise Refused(
                    f"You have {REQUESTS_PER_MEMBER} requests waiting, which is the limit."
                )
            number = await store.add_request(tx, guild_id, request)
            card = cards.request_card(number, request)
            if log_id := (await servers.settings(tx, guild_id)).log_channel_id:
                await self.bot.outbox.queue(
                    tx, Lane("channel", log_id), card, About(members=(user_id,))
                )
        said = f"Request #{number} waits for a moderator, who can see it with `/mod ki requests`."
        await reply(interaction, card.but(content=said, footer=""))
