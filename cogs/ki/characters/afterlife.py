"""/ki revive: Snake Way, a wish, trading places, and a master's leave."""

from discord import app_commands

from bot import confirm
from bot.answers import reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.delivery.access import require_speaking
from bot.durations import DAY, HOUR, now, spell
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.ki.admin.keeping import on_this_server
from cogs.ki.characters import home, revival, roster
from cogs.ki.characters.cards import MINE
from cogs.ki.characters.choosing import Choices, all_characters, chosen, own, own_and_idle, playing
from data.db.database import Reader
from data.ki import history
from data.ki.history import Edit
from data.ki.store import Character
from rules.ki.characters import afterlife, downtime
from rules.ki.characters.history import Cause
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


class SnakeWay(Confirmable):
    kind = "ki.snake_way"
    for_moderators = False
    character_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.db.transaction() as tx:
            character = await own_and_idle(tx, interaction, self.character_id)
            await interaction.client.referee.check_ban(tx, character.guild_id, character.owner_id)
            sheet = afterlife.snake_way(character.body, now())
            await consent.require(tx, f"Use {bold(sheet.name)}'s only run along Snake Way?", "Run")
            await history.record(tx, Cause("Snake Way", now()), Edit(character, sheet))
        said = f"🐍 {bold(sheet.name)} runs Snake Way, and lives again.{_rest_owed(sheet)}"
        await home.show(interaction, self.character_id, said)


class KiAfterlife(Cog):
    @route("ki.revive")
    async def show_ways(self, interaction: Interaction, character_id: int) -> None:
        character = await own(interaction, character_id)
        await home.turn_to(interaction, await revival.ways_back(interaction, character))

    @command("snake-way", "Run Snake Way back to life. A character can do it only once")
    async def snake_way(self, interaction: Interaction) -> None:
        await confirm.ask(interaction, SnakeWay(character_id=(await playing(interaction)).id))

    @route("ki.snake")
    async def run_as(self, interaction: Interaction, character_id: int) -> None:
        await confirm.ask(interaction, SnakeWay(character_id=character_id))

    @command("wish", "Spend a full set of your active character's dragonballs on a life")
    @app_commands.describe(
        dragonballs="Which set", character="Who returns. Leave it out for yourself"
    )
    @app_commands.autocomplete(dragonballs=_sets, character=all_characters)
    async def wish(
        self, interaction: Interaction, dragonballs: str, character: str | None = None
    ) -> None:
        dragon = downtime.set_named(content_here(interaction, "ki"), dragonballs)
        wisher = await playing(interaction)
        await self._wish(
            interaction, wisher, dragon, await chosen(interaction, character, anyones=True)
        )

    @route("ki.wish")
    async def wish_as(
        self, interaction: Interaction, character_id: int, place: int, dead_id: int
    ) -> None:
        """`place` is the set's place in the content, since its name may not fit in a button."""
        wisher = await playing(interaction, character_id)
        dragon = dict(afterlife.full_sets(content_here(interaction, "ki"), wisher.body)).get(place)
        if dragon is None:
            raise Refused(f"{wisher.body.name} no longer has that set of dragonballs.")
        await self._wish(interaction, wisher, dragon, await on_this_server(interaction, dead_id))

    async def _wish(
        self, interaction: Interaction, wisher: Character, dragon: str, dead: Character
    ) -> None:
        content = content_here(interaction, "ki")
        if wisher.id != dead.id:
            _check_strangers(content, wisher, dead)
        async with self.bot.db.transaction() as tx:
            wisher, dead = [await roster.load_idle(tx, c.id) for c in (wisher, dead)]
            spent = afterlife.summon_dragon(content, wisher.body, dragon)
            sheet = afterlife.wish_back(spent if wisher.id == dead.id else dead.body, dragon, now())
            edits = {wisher.id: Edit(wisher, spent), dead.id: Edit(dead, sheet)}
            await history.record(tx, Cause("Wish", now()), *edits.values())
            asker, revived = [await roster.called(tx, c) for c in (wisher, dead)]
        heard = f"🐉 The {escape(dragon)} dragon hears {asker}: {revived} lives again."
        await reply(
            interaction, Post(content=heard + _rest_owed(sheet), rows=((MINE,),)), public=True
        )

    @command("trade", "Ask a living partner to die in your active character's place")
    @app_commands.describe(partner="Another member's living character")
    @app_commands.autocomplete(partner=all_characters)
    async def trade(self, interaction: Interaction, partner: str) -> None:
        await self._plead_by_name(interaction, "trade", partner)

    @command("leave", "Ask a master for a spell among the living")
    @app_commands.describe(master="A character who is a master")
    @app_commands.autocomplete(master=all_characters)
    async def leave(self, interaction: Interaction, master: str) -> None:
        await self._plead_by_name(interaction, "leave", master)

    async def _plead_by_name(self, interaction: Interaction, favour: str, whom: str) -> None:
        dead, other = await chosen(interaction), await chosen(interaction, whom, anyones=True)
        await self.plead(interaction, dead.id, favour, other.id)

    @route("ki.plead")
    async def plead(
        self, interaction: Interaction, dead_id: int, favour: str, other_id: int
    ) -> None:
        dead, other = (
            await playing(interaction, dead_id),
            await on_this_server(interaction, other_id),
        )
        require_speaking(interaction)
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
            cause = Cause("Trading places" if favour == "trade" else "Leave", now())
            await history.record(tx, cause, Edit(dead, sheet), Edit(other, others))
            asker, asked = [await roster.called(tx, c) for c in (dead, other)]
        if favour == "trade":
            said = f"{asked} goes to the next dimension, and {asker} lives again."
        else:
            said = f"{asked} grants {asker} a leave that ends {timestamp(sheet.on_leave_until)}."
        await update(interaction, Post(content=said + _rest_owed(sheet), rows=((MINE,),)))

    @route("ki.refuse")
    async def refuse(self, interaction: Interaction, asker_id: int, asked_id: int) -> None:
        if interaction.user.id not in (asker_id, asked_id):
            raise Refused("This request is between two other members.")
        await update(interaction, f"{mention(interaction.user.id)} called the request off.")
