"""Between battles: resting, training, searching and eating, by command or from the sheet."""

from typing import Literal

from discord import app_commands

from bot import chance
from bot.answers import picked
from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold, escape, timestamp
from bot.posts import Button, Menu, Option, Post, Row, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.ki.characters import home, roster
from cogs.ki.characters.cards import COLOUR, item_effects
from cogs.ki.characters.choosing import Choices, chosen, own, own_and_idle, playing
from data.ki import history
from data.ki.history import Edit
from rules.dice import SeededDice
from rules.ki.characters import downtime
from rules.ki.characters.history import Cause
from rules.ki.content import STATS
from rules.words import listed

_GOOD_FOR = {
    "power": "Your ki, and the force of every attack.",
    "speed": "A lead in it gives free dodges and extra blows.",
    "endurance": "Makes blasts cost less ki.",
    "intelligence": "A great lead in it lets you copy an opponent's moves.",
}


async def _carried(interaction: Interaction, typed: str) -> Choices:
    read = interaction.client.db.read
    active = await roster.active(read, interaction.guild_id or 0, interaction.user.id)
    return suggest(typed, {name: name for name in active.body.items} if active else {})


class KiDowntime(Cog):
    @command("rest", "Rest until your wounds heal. Entering a real battle breaks it off")
    async def rest(self, interaction: Interaction) -> None:
        await self.rest_as(interaction, (await chosen(interaction)).id)

    @route("ki.rest")
    async def rest_as(self, interaction: Interaction, character_id: int) -> None:
        await own(interaction, character_id)
        content = content_here(interaction, "ki")
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda s: downtime.rest(content, s, now()), "Rest"
        )
        said = (
            f"💤 {bold(sheet.name)} rests, and will be whole {timestamp(sheet.resting_until or 0)}."
        )
        await home.show(interaction, character_id, said)

    @command("train", "Raise one stat")
    @app_commands.describe(
        stat="The one to raise", in_hell="Harder and better, but only for the dead"
    )
    async def train(
        self,
        interaction: Interaction,
        stat: Literal["power", "speed", "endurance", "intelligence"],
        in_hell: bool = False,
    ) -> None:
        await self.train_as(interaction, (await chosen(interaction)).id, stat, in_hell)

    @route("ki.training")
    async def offer_stats(self, interaction: Interaction, character_id: int) -> None:
        sheet, content = (
            (await own(interaction, character_id)).body,
            content_here(interaction, "ki"),
        )

        def gain(stat: str, in_hell: bool = False) -> str:
            return f"+{downtime.training_gain(content, sheet, stat, in_hell, now()):,}"

        lines = [f"**{stat.title()}** {gain(stat)}\n{_GOOD_FOR[stat]}" for stat in STATS]
        rows: list[Row] = [
            tuple(
                Button(
                    label=s.title(), id=route_id("ki.train", character_id, s, 0), style="primary"
                )
                for s in STATS
            )
        ]
        if sheet.realm(now()) == "in the next dimension":
            gains = listed([f"{gain(stat, True)} {stat}" for stat in STATS], "or")
            lines.append(f"The dead can train in Hell instead, for {gains}.")
            rows.append(
                tuple(
                    Button(
                        label=f"{s.title()} in Hell", id=route_id("ki.train", character_id, s, 1)
                    )
                    for s in STATS
                )
            )
        post = Post(
            title=escape(f"What will {sheet.name} train?"),
            text="\n".join(lines),
            colour=COLOUR,
            rows=(*rows, (home.back(character_id),)),
        )
        await home.turn_to(interaction, post)

    @route("ki.train")
    async def train_as(
        self, interaction: Interaction, character_id: int, stat: str, in_hell: int
    ) -> None:
        await playing(interaction, character_id)
        content = content_here(interaction, "ki")
        before, after = await roster.change(
            self.bot.db,
            character_id,
            lambda sheet: downtime.train(content, sheet, stat, bool(in_hell), now()),
            "Training",
        )
        old, new = getattr(before, stat), getattr(after, stat)
        said = f"💪 {bold(after.name)}'s {stat} goes from {old:,} to {new:,}."
        await home.show(interaction, character_id, said)

    @command("search", "Look for money, items and dragonballs")
    async def search(self, interaction: Interaction) -> None:
        await self.search_as(interaction, (await chosen(interaction)).id)

    @route("ki.search")
    async def search_as(self, interaction: Interaction, character_id: int) -> None:
        await playing(interaction, character_id)
        content, dice = content_here(interaction, "ki"), SeededDice(chance.new_seed())
        async with self.bot.db.transaction() as tx:
            character = await own_and_idle(tx, interaction, character_id)
            sheet, finds = downtime.search(content, character.body, now(), dice)
            await history.record(tx, Cause("Search", now()), Edit(character, sheet))
        found = [f"{finds.money:,} zeni", *([f"one {finds.item}"] if finds.item else [])]
        if ball := finds.dragonball:
            held = f"{sheet.dragonballs[ball]} of {content.dragonballs_in_a_set}"
            found.append(f"one {ball} dragonball ({held})")
        said = f"🔎 {bold(sheet.name)} finds {escape(listed(found))}."
        await home.show(interaction, character_id, said)

    @command("use", "Use up an item that heals")
    @app_commands.describe(item="One that you carry")
    @app_commands.autocomplete(item=_carried)
    async def use(self, interaction: Interaction, item: str) -> None:
        await self._use(interaction, (await chosen(interaction)).id, item)

    @route("ki.pantry")
    async def offer_items(self, interaction: Interaction, character_id: int) -> None:
        sheet = (await own(interaction, character_id)).body
        options = tuple(
            Option(label=item.name, value=item.name, description=item_effects(item).capitalize())
            for item in home.usable(content_here(interaction, "ki"), sheet)[:25]
        )
        if not options:
            await home.show(interaction, character_id, "No item would heal anything just now.")
            return
        menu = Menu(id=route_id("ki.use", character_id), placeholder="Use…", options=options)
        said = f"{bold(sheet.name)} is at {sheet.ki:,} / {sheet.power:,} ki."
        await home.turn_to(interaction, Post(content=said, rows=(menu, (home.back(character_id),))))

    @route("ki.use")
    async def use_picked(self, interaction: Interaction, character_id: int) -> None:
        await self._use(interaction, character_id, picked(interaction)[0])

    async def _use(self, interaction: Interaction, character_id: int, item: str) -> None:
        await playing(interaction, character_id)
        content = content_here(interaction, "ki")
        used = downtime.item_named(content, item)
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda s: downtime.use(s, used, content), "Item"
        )
        said = f"{bold(sheet.name)} is at {sheet.ki:,} / {sheet.power:,} ki."
        await home.show(interaction, character_id, said)
