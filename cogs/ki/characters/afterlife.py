"""/ki revive: Snake Way, a wish, trading places, and a master's leave."""

from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import DAY, HOUR, now, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation, content_here, suggest
from cogs.ki.characters import roster
from cogs.ki.characters.choosing import Choices, all_characters, chosen, playing
from data.db.database import Reader
from data.ki.history import Cause, save_sheet
from data.ki.store import Character
from rules.ki.characters import afterlife, downtime
from rules.ki.characters.sheets import Sheet
from rules.ki.content import Content
from rules.values import Refused

PLEA_LASTS = DAY


async def _sets(interaction: Interaction, typed: str) -> Choices:
    return suggest(typed, {name: name for name in content_here(interaction, "ki").dragonball_sets})


def _check_strangers(content: Content, first: Character, second: Character) -> None:
    if first.owner_id == second.owner_id and content.farming.own_characters_apart:
        raise Refused("A member's characters can't help or trade places with each other.")


def _rest_owed(sheet: Sheet) -> str:
    """Coming back heals nothing, and the newly alive would expect it to."""
    if sheet.resting_until:
        return f" A rest is still owed, and ends {timestamp(sheet.resting_until)}."
    if not sheet.ki:
        return " With no ki left, they must `/ki rest` or `/ki use` food before they fight."
    wounded = f" They have {sheet.ki:,} of {sheet.power:,} ki." * bool(sheet.wounds)
    return f" No rest is owed.{wounded}"


class KiAfterlife(Cog):
    @command("snake-way", "Run Snake Way back to life. A character can do it only once")
    async def snake_way(self, interaction: Interaction) -> None:
        character = await playing(interaction)
        afterlife.snake_way(character.body, now())
        question = f"Use {bold(character.body.name)}'s only run along Snake Way?"
        await reply(interaction, confirmation(question, "Run", route_id("ki.snake", character.id)))

    @route("ki.snake")
    async def run_snake_way(self, interaction: Interaction, character_id: int) -> None:
        await chosen(interaction, f"#{character_id}")
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda s: afterlife.snake_way(s, now()), "Snake Way"
        )
        await update(
            interaction,
            f"🐍 {bold(sheet.name)} runs Snake Way, and lives again.{_rest_owed(sheet)}",
        )

    @command("wish", "Spend a full set of your active character's dragonballs on a life")
    @app_commands.describe(
        dragonballs="Which set", character="Who returns. Leave it out for yourself"
    )
    @app_commands.autocomplete(dragonballs=_sets, character=all_characters)
    async def wish(
        self, interaction: Interaction, dragonballs: str, character: str | None = None
    ) -> None:
        content = content_here(interaction, "ki")
        dragon = downtime.set_named(content, dragonballs)
        wisher, dead = (
            await playing(interaction),
            await chosen(interaction, character, anyones=True),
        )
        if wisher.id != dead.id:
            _check_strangers(content, wisher, dead)
        cause = Cause("Wish", now())
        async with self.bot.db.transaction() as tx:
            wisher = await roster.load_idle(tx, wisher.id)
            await save_sheet(
                tx, wisher, afterlife.summon_dragon(content, wisher.body, dragon), cause
            )
            dead = await roster.load_idle(tx, dead.id)
            sheet = afterlife.wish_back(dead.body, dragon, now())
            await save_sheet(tx, dead, sheet, cause)
            asker, revived = [await roster.called(tx, c) for c in (wisher, dead)]
        heard = f"🐉 The {escape(dragon)} dragon hears {asker}: {revived} lives again."
        await reply(interaction, heard + _rest_owed(sheet), public=True)

    @command("trade", "Ask a living partner to die in your active character's place")
    @app_commands.autocomplete(partner=all_characters)
    async def trade(self, interaction: Interaction, partner: str) -> None:
        await self._plead(interaction, "trade", partner)

    @command("leave", "Ask a master for a spell among the living")
    @app_commands.autocomplete(master=all_characters)
    async def leave(self, interaction: Interaction, master: str) -> None:
        await self._plead(interaction, "leave", master)

    async def _plead(self, interaction: Interaction, favour: str, whom: str) -> None:
        dead, other = await playing(interaction), await chosen(interaction, whom, anyones=True)
        if not other.owner_id:
            raise Refused(f"Nobody has claimed {other.body.name}, so there is nobody to ask.")
        await self._granted(self.bot.db.read, favour, dead.id, other.id)
        asker, asked = [await roster.called(self.bot.db.read, c) for c in (dead, other)]
        if favour == "trade":
            plea = f"to trade places. If you agree, {asker} lives and **your character dies**"
        else:
            hours = content_here(interaction, "ki").leave_hours
            plea = f"for {spell(hours * HOUR)} among the living"
        until = int(now() + PLEA_LASTS)
        agree = route_id("ki.agree", dead.id, other.id, until, favour)
        refuse = route_id("ki.refuse", dead.owner_id, other.owner_id)
        post = Post(
            content=f"{mention(other.owner_id)}: {asker} asks {asked} {plea}. "
            f"The request ends {timestamp(until)}.",
            ping=(other.owner_id,),
            rows=(
                (
                    Button(label="Agree", id=agree, style="danger"),
                    Button(label="Refuse", id=refuse),
                ),
            ),
        )
        await reply(interaction, post, public=True)

    async def _granted(
        self, reader: Reader, favour: str, dead_id: int, other_id: int
    ) -> tuple[Sheet, Sheet]:
        """Both sheets as the favour would leave them."""
        dead = await roster.load_idle(reader, dead_id)
        content = self.bot.content.for_server("ki", dead.guild_id)
        other = await (roster.load_idle if favour == "trade" else roster.load)(reader, other_id)
        _check_strangers(content, dead, other)
        if favour == "trade":
            return afterlife.trade_places(content, dead.body, other.body, now())
        return afterlife.grant_leave(content, dead.body, other.body, now()), other.body

    @route("ki.agree")
    async def agree(
        self, interaction: Interaction, dead_id: int, other_id: int, until: int, favour: str
    ) -> None:
        async with self.bot.db.transaction() as tx:
            if (await roster.load(tx, other_id)).owner_id != interaction.user.id:
                raise Refused("Only the member who was asked can agree.")
            if now() > until:
                raise Refused("This request has run out. They can ask again.")
            sheet, others = await self._granted(tx, favour, dead_id, other_id)
            dead, other = await roster.load(tx, dead_id), await roster.load(tx, other_id)
            cause = Cause(favour.capitalize(), now())
            await save_sheet(tx, dead, sheet, cause)
            await save_sheet(tx, other, others, cause)
            asker, asked = [await roster.called(tx, c) for c in (dead, other)]
        if favour == "trade":
            said = f"{asked} goes to the next dimension, and {asker} lives again."
        else:
            said = f"{asked} grants {asker} a leave that ends {timestamp(sheet.on_leave_until)}."
        said += _rest_owed(sheet)
        await update(interaction, said)

    @route("ki.refuse")
    async def refuse(self, interaction: Interaction, asker_id: int, asked_id: int) -> None:
        if interaction.user.id not in (asker_id, asked_id):
            raise Refused("This request is between two other members.")
        await update(interaction, f"{mention(interaction.user.id)} called the request off.")
