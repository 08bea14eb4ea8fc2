"""The shop, which has a shelf of items and a shelf of moves."""

from discord import app_commands

from bot.answers import picked, update
from bot.client import Interaction
from bot.markdown import bold, escape
from bot.posts import Button, Menu, Option, Post, Section, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import cards, home, roster
from cogs.ki.characters.choosing import Choices, chosen, playing
from cogs.paging import PAGE, page_buttons
from rules.ki.characters import downtime
from rules.ki.characters.sheets import Sheet
from rules.ki.content import Content, Item
from rules.ki.moves import Move
from rules.values import Refused


def _wares(content: Content) -> dict[str, Item | Move]:
    return {**{move.name: move for move in content.moves}, **{i.name: i for i in content.items}}


async def _for_sale(interaction: Interaction, typed: str) -> Choices:
    wares = _wares(content_here(interaction, "ki"))
    return suggest(typed, {name: name for name in reversed(wares) if wares[name].price is not None})


def _on_shelf(content: Content, sheet: Sheet, shelf: str) -> list[Item | Move]:
    """Cheapest first."""
    new_moves = (move for move in content.moves if not sheet.knows(move.name))
    wares = [*content.items] if shelf == "items" else list[Item | Move](new_moves)
    return sorted((w for w in wares if w.price is not None), key=lambda ware: ware.price or 0)


def _line(ware: Item | Move, sheet: Sheet) -> str:
    does = (
        cards.item_effects(ware) if isinstance(ware, Item) else cards.traits(ware, sheet.endurance)
    )
    return f"{bold(ware.name)} · {ware.price:,} zeni\n{does[:1].upper()}{does[1:]}."


def _option(ware: Item | Move, sheet: Sheet) -> Option:
    short = (ware.price or 0) - sheet.money
    return Option(
        label=f"{ware.name} · {ware.price:,} zeni",
        value=f"{ware.price} {ware.name}",
        description=f"You need {short:,} more zeni" if short > 0 else ware.description or None,
    )


class KiShop(Cog):
    @command("shop", "Spend zeni on items, and on learning moves")
    @app_commands.describe(buy="An item or a move. Leave it out to look around")
    @app_commands.autocomplete(buy=_for_sale)
    async def shop(self, interaction: Interaction, buy: str | None = None) -> None:
        if buy is None:
            await self.browse_as_active(interaction, 0)
            return
        character_id = (await chosen(interaction)).id
        await home.show(interaction, character_id, await self._buy(interaction, character_id, buy))

    @route("ki.shop")
    async def browse_as_active(self, interaction: Interaction, page: int) -> None:
        await self.browse(interaction, page, (await chosen(interaction)).id, "items")

    @route("ki.shelf")
    async def browse(
        self, interaction: Interaction, page: int, character_id: int, shelf: str
    ) -> None:
        await self._show(interaction, page, character_id, shelf, "")

    @route("ki.buy")
    async def buy_picked(
        self, interaction: Interaction, page: int, character_id: int, shelf: str
    ) -> None:
        price, _, name = picked(interaction)[0].partition(" ")
        said = await self._buy(interaction, character_id, name, int(price))
        await self._show(interaction, page, character_id, shelf, said)

    async def _buy(
        self, interaction: Interaction, character_id: int, name: str, shown: int | None = None
    ) -> str:
        """`shown` is the price that the member saw. Returns what to tell them."""
        await playing(interaction, character_id)
        wares = _wares(content_here(interaction, "ki"))
        ware = downtime.look_up(name, wares.items(), "item or move")
        if None not in (shown, ware.price) and shown != ware.price:
            raise Refused(
                f"{ware.name} now costs {ware.price:,} zeni. /ki shop has the new prices."
            )
        moves = content_here(interaction, "ki").moves
        _, sheet = await roster.change(
            self.bot.db, character_id, lambda s: downtime.buy(s, ware, moves), "Shopping"
        )
        verb = "learns" if isinstance(ware, Move) else "buys one"
        return f"{bold(sheet.name)} {verb} {escape(ware.name)}, and has {sheet.money:,} zeni left."

    async def _show(
        self, interaction: Interaction, page: int, character_id: int, shelf: str, said: str
    ) -> None:
        sheet = (await playing(interaction, character_id)).body
        wares = _on_shelf(content_here(interaction, "ki"), sheet, shelf)
        page = max(0, min(page, (len(wares) - 1) // PAGE))
        rest, other = wares[page * PAGE :], "moves" if shelf == "items" else "items"
        menu = Menu(
            id=route_id("ki.buy", page, character_id, shelf),
            placeholder="Buy…",
            options=tuple(_option(ware, sheet) for ware in rest[:PAGE]),
        )
        across = Button(label=other.title(), id=route_id("ki.shelf", 0, character_id, other))
        lines = [_line(ware, sheet) for ware in rest[:PAGE]] or ["There is nothing to buy here."]
        post = Post(
            title=f"Shop: {shelf}",
            text="\n".join(lines),
            sections=(Section(name="Just now", text=said),) if said else (),
            footer=f"{sheet.name} has {sheet.money:,} zeni. Searching and winning bring more.",
            colour=cards.COLOUR,
            rows=(
                *[menu] * bool(rest),
                *page_buttons("ki.shelf", page, len(rest), character_id, shelf),
                (across, home.back(character_id)),
            ),
        )
        await home.turn_to(interaction, post)

    @route("ki.list")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        own = await roster.active(self.bot.db.read, interaction.guild_id or 0, interaction.user.id)
        sheet = own.body if own else Sheet.new(content_here(interaction, "ki"), name="Newcomer")
        moves = list((await server_moves(interaction)).values())
        await update(interaction, cards.move_page(moves, sheet, page))
