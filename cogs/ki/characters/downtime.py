"""Between battles: resting, training, searching and shopping, as the active character."""

from typing import Literal

from discord import app_commands

from bot import chance
from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import now
from bot.markdown import bold, escape, timestamp
from bot.posts import Post
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import roster
from cogs.ki.characters.cards import COLOUR, item_effects, move_page
from cogs.ki.characters.choosing import Choices, chosen, playing
from cogs.paging import PAGE, page_buttons
from data.ki import history
from data.ki.history import Edit
from rules.dice import SeededDice
from rules.ki.characters import downtime
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from rules.ki.content import Content, Item
from rules.ki.moves import Move
from rules.words import listed


def _wares(content: Content) -> dict[str, Item | Move]:
    return {**{move.name: move for move in content.moves}, **{i.name: i for i in content.items}}


async def _for_sale(interaction: Interaction, typed: str) -> Choices:
    wares = _wares(content_here(interaction, "ki"))
    return suggest(typed, {name: name for name in reversed(wares) if wares[name].price is not None})


async def _carried(interaction: Interaction, typed: str) -> Choices:
    read = interaction.client.db.read
    own = await roster.active(read, interaction.guild_id or 0, interaction.user.id)
    return suggest(typed, {name: name for name in own.body.items} if own else {})


class KiDowntime(Cog):
    @command("rest", "Rest until your wounds heal. Entering a real battle breaks it off")
    async def rest(self, interaction: Interaction) -> None:
        _, sheet = await roster.change(
            self.bot.db,
            (await chosen(interaction)).id,
            lambda s: downtime.rest(content_here(interaction, "ki"), s, now()),
            "Rest",
        )
        whole = timestamp(sheet.resting_until or 0)
        await reply(interaction, f"💤 {bold(sheet.name)} rests, and will be whole {whole}.")

    @command("train", "Raise one stat")
    @app_commands.describe(in_hell="Harder and better, but only for the dead")
    async def train(
        self,
        interaction: Interaction,
        stat: Literal["power", "speed", "endurance", "intelligence"],
        in_hell: bool = False,
    ) -> None:
        before, after = await roster.change(
            self.bot.db,
            (await playing(interaction)).id,
            lambda sheet: downtime.train(
                content_here(interaction, "ki"), sheet, stat, in_hell, now()
            ),
            "Training",
        )
        await reply(
            interaction,
            f"💪 {bold(after.name)}'s {stat} goes from {getattr(before, stat):,} to "
            f"{getattr(after, stat):,}. Train again {timestamp(after.trains_again_at)}.",
        )

    @command("search", "Look for money, items and dragonballs")
    async def search(self, interaction: Interaction) -> None:
        character_id, dice = (await playing(interaction)).id, SeededDice(chance.new_seed())
        async with self.bot.db.transaction() as tx:
            character = await roster.load_idle(tx, character_id)
            sheet, finds = downtime.search(
                content_here(interaction, "ki"), character.body, now(), dice
            )
            await history.record(tx, Cause("Search", now()), Edit(character, sheet))
        found = [f"{finds.money:,} zeni", *([f"one {finds.item}"] if finds.item else [])]
        if ball := finds.dragonball:
            whole = content_here(interaction, "ki").dragonballs_in_a_set
            held = f"{sheet.dragonballs[ball]} of {whole}"
            found.append(f"one {ball} dragonball ({held})")
        await reply(
            interaction,
            f"🔎 {bold(sheet.name)} finds {escape(listed(found))}. "
            f"Search again {timestamp(sheet.searches_again_at)}.",
        )

    @command("shop", "Spend zeni on items, and on learning moves")
    @app_commands.describe(buy="An item or a move. Leave it out to look around")
    @app_commands.autocomplete(buy=_for_sale)
    async def shop(self, interaction: Interaction, buy: str | None = None) -> None:
        if buy is None:
            await self.browse(interaction, 0)
            return
        character = await playing(interaction)
        ware = downtime.look_up(
            buy, _wares(content_here(interaction, "ki")).items(), "item or move"
        )
        _, sheet = await roster.change(
            self.bot.db, character.id, lambda s: downtime.buy(s, ware), "Shopping"
        )
        verb = "learns" if isinstance(ware, Move) else "buys one"
        await reply(
            interaction,
            f"{bold(sheet.name)} {verb} {escape(ware.name)}, and has {sheet.money:,} zeni left.",
        )

    @route("ki.shop")
    async def browse(self, interaction: Interaction, page: int) -> None:
        sheet = (await playing(interaction)).body
        items = [i for i in content_here(interaction, "ki").items if i.price is not None][
            page * PAGE :
        ]
        lines = [
            f"{bold(item.name)} · {item.price:,} zeni · {item_effects(item)}\n"
            + escape(item.description)
            for item in items[:PAGE]
        ]
        lines.append("\n`/ki moves` has the prices of moves. `/ki search` and wins bring zeni.")
        post = Post(
            title="Shop",
            text="\n".join(lines),
            footer=f"{sheet.name} has {sheet.money:,} zeni.",
            colour=COLOUR,
            rows=page_buttons("ki.shop", page, len(items)),
        )
        await update(interaction, post)

    @route("ki.list")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        own = await roster.active(self.bot.db.read, interaction.guild_id or 0, interaction.user.id)
        sheet = own.body if own else Sheet.new(content_here(interaction, "ki"), name="Newcomer")
        moves = list((await server_moves(interaction)).values())
        await update(interaction, move_page(moves, sheet, page))

    @command("use", "Use up an item that heals")
    @app_commands.autocomplete(item=_carried)
    async def use(self, interaction: Interaction, item: str) -> None:
        content = content_here(interaction, "ki")
        used = downtime.item_named(content, item)
        character = await playing(interaction)
        _, sheet = await roster.change(
            self.bot.db, character.id, lambda s: downtime.use(s, used, content), "Item"
        )
        await reply(interaction, f"{bold(sheet.name)} is at {sheet.ki:,} / {sheet.power:,} ki.")
