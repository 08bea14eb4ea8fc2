"""/ki revive: Snake Way, a wish, trading places, and a master's leave."""

from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import DAY, HOUR, now, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation, content_here, suggest
from cogs.ki import roster
from cogs.ki.choosing import Choices, all_characters, chosen
from data.database import Reader
from data.ki.store import CHARACTERS, Character
from rules.ki import afterlife, downtime
from rules.ki.content import Content
from rules.ki.sheets import Sheet
from rules.values import Refused

PLEA_LASTS = DAY


async def _sets(interaction: Interaction, typed: str) -> Choices:
    return suggest(typed, {name: name for name in content_here(interaction, "ki").dragonball_sets})


def _check_strangers(content: Content, first: Character, second: Character) -> None:
    if first.owner_id == second.owner_id and content.farming.own_characters_apart:
        raise Refused("A member's characters can't help or trade places with each other.")


class KiAfterlife(Cog):
    @command("snake-way", "Run Snake Way back to life. A character can do it only once")
    async def snake_way(self, interaction: Interaction) -> None:
        character = await chosen(interaction)
        afterlife.snake_way(character.body, now())
        question = f"Use {bold(character.body.name)}'s only run along Snake Way?"
        await reply(interaction, confirmation(question, "Run", route_id("ki.snake", character.id)))

    @route("ki.snake")
    async def run_snake_way(self, interaction: Interaction, character_id: int) -> None:
        await chosen(interaction, f"#{character_id}")
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda s: afterlife.snake_way(s, now())
        )
        await update(interaction, f"🐍 {bold(sheet.name)} runs Snake Way, and lives again.")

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
        wisher, dead = await chosen(interaction), await chosen(interaction, character, anyones=True)
        if wisher.id != dead.id:
            _check_strangers(content, wisher, dead)
        async with self.bot.db.transaction() as tx:
            holder = (await roster.load_idle(tx, wisher.id)).body
            await CHARACTERS.save(tx, wisher.id, afterlife.summon_dragon(content, holder, dragon))
            sheet = (await roster.load_idle(tx, dead.id)).body
            await CHARACTERS.save(tx, dead.id, afterlife.wish_back(sheet, dragon, now()))
        heard = f"🐉 The {escape(dragon)} dragon hears {bold(holder.name)}"
        await reply(interaction, f"{heard}: {bold(sheet.name)} lives again.", public=True)

    @command("trade", "Ask a living partner to die in your active character's place")
    @app_commands.autocomplete(partner=all_characters)
    async def trade(self, interaction: Interaction, partner: str) -> None:
        await self._plead(interaction, "trade", partner)

    @command("leave", "Ask a master for a spell among the living")
    @app_commands.autocomplete(master=all_characters)
    async def leave(self, interaction: Interaction, master: str) -> None:
        await self._plead(interaction, "leave", master)

    async def _plead(self, interaction: Interaction, favour: str, whom: str) -> None:
        dead, other = await chosen(interaction), await chosen(interaction, whom, anyones=True)
        await self._granted(self.bot.db.read, favour, dead.id, other.id)
        asker, asked = bold(dead.body.name), bold(other.body.name)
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
            dead, other = await self._granted(tx, favour, dead_id, other_id)
            await CHARACTERS.save(tx, dead_id, dead)
            await CHARACTERS.save(tx, other_id, other)
        if favour == "trade":
            said = (
                f"{bold(other.name)} goes to the next dimension, and {bold(dead.name)} lives again."
            )
        else:
            ends = timestamp(dead.on_leave_until)
            said = f"{bold(other.name)} grants {bold(dead.name)} a leave that ends {ends}."
        await update(interaction, said)

    @route("ki.refuse")
    async def refuse(self, interaction: Interaction, asker_id: int, asked_id: int) -> None:
        if interaction.user.id not in (asker_id, asked_id):
            raise Refused("This request is between two other members.")
        await update(interaction, f"{mention(interaction.user.id)} called the request off.")
