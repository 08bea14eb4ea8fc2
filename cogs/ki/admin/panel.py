"""/mod ki panel: grants, requests, races and the approval of new characters, by button.

Races and approval are house rules, so each change to them is previewed, logged and can be undone.
"""

from typing import Any

from bot.answers import TextField, filled_in, picked, show_form, update
from bot.client import Interaction
from bot.markdown import bold, escape
from bot.next_steps import ASK, command_button
from bot.posts import Button, Menu, Option, Post, Section, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin.requests import PANEL
from cogs.ki.characters import cards, forms
from cogs.ki.characters.newcomers import stats_of
from data.ki import store
from rules.house_rules.differences import REMOVE, key_of
from rules.ki.characters import downtime
from rules.ki.characters.sheet_cells import COLUMNS, SheetReader, to_cells
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS, Content, Race
from rules.ki.moves import MOVE_NAME_LIMIT
from rules.tables.cells import quoted
from rules.tables.columns import BadCells, Cells, cells_of
from rules.tables.pasted import read_pasted
from rules.values import Refused

_NUMBERS = (*STATS, "money")


def _boxes(content: Content, race: Race | None) -> Cells:
    """A new race's form opens with the sheet that everyone else starts with."""
    cells = to_cells(Sheet.new(content, race, name="Newcomer"))
    return {
        "numbers": "\n".join(f"{COLUMNS.titles[key]}: {cells[key]}" for key in _NUMBERS),
        "moves": cells["moves"],
        "items": cells["items"],
        "description": race.description if race else "",
    }


def _entry(content: Content, race: Race | None, typed: Cells) -> dict[str, Any]:
    """A race as the house rules hold it."""
    table = read_pasted(typed.get("numbers", ""), COLUMNS)
    if unknown := [key for key in table.header if COLUMNS.field(key) not in _NUMBERS]:
        raise BadCells([f"{quoted(key)} is not one of this form's lines" for key in unknown])
    if not table.header:
        raise Refused("Write each number after its name and a colon, such as Speed: 500.")
    cells = cells_of(table.rows[0], COLUMNS.match(table.header))
    cells |= {key: typed.get(key, "") for key in ("moves", "items")}
    sheet = SheetReader(content, ()).read(Sheet.new(content, race, name="Newcomer"), cells, {})
    return {
        "name": typed["name"],
        "description": typed.get("description", ""),
        "stats": sheet.model_dump(include=set(STATS)),
        **sheet.model_dump(mode="json", include={"moves", "items", "money"}),
    }


class KiPanel(Cog):
    @command("panel", "Grants to many, races, and the approval of new characters")
    async def panel(self, interaction: Interaction) -> None:
        await self.show(interaction)

    @route("mod.ki_panel")
    async def show(self, interaction: Interaction) -> None:
        content: Content = content_here(interaction, "ki")
        guild_id, approves = guild_id_of(interaction), content.approve_characters
        asked = dict.fromkeys(("what", "amount", "reason"), ASK)
        waiting = len(await store.requests(self.bot.db.read, guild_id, 100))
        sections = {
            "New characters": "They wait for a moderator." if approves else "They start at once.",
            "Races": escape(", ".join(race.name for race in content.races))
            or "There are none, so everyone starts with the same sheet.",
            "Requests waiting": f"{waiting}{' or more' * (waiting == 100)}",
        }
        approval = Button(
            label="Stop approving characters" if approves else "Approve new characters",
            id=route_id("mod.ki_approval", int(not approves)),
        )
        rows = (
            (
                command_button("Requests", "mod ki requests", main=bool(waiting)),
                command_button("A sheet", "mod ki sheet"),
                command_button("Moves and items", "mod ki moves"),
            ),
            (
                command_button("Grant to one", "mod ki grant", main=False, character=ASK, **asked),
                command_button("To a role", "mod ki grant", main=False, role=ASK, **asked),
                command_button("To everyone", "mod ki grant", main=False, role=guild_id, **asked),
            ),
            (Button(label="Races", id="mod.ki_races"), approval),
            (
                command_button("NPC", "mod ki npc", main=False, name=ASK, hidden=ASK),
                command_button(
                    "Host a battle",
                    "host",
                    main=False,
                    game="ki",
                    sides=ASK,
                    stakes=ASK,
                    rewards=ASK,
                ),
            ),
            (command_button("Import", "mod ki import"), command_button("Export", "mod ki export")),
        )
        post = Post(
            title="Ki on this server",
            sections=tuple(Section(name=name, text=text) for name, text in sections.items()),
            colour=cards.COLOUR,
            rows=rows,
        )
        await update(interaction, post)

    @route("mod.ki_approval")
    async def set_approval(self, interaction: Interaction, wanted: int) -> None:
        await self._preview(interaction, {"approve_characters": bool(wanted)})

    @route("mod.ki_races")
    async def list_races(self, interaction: Interaction) -> None:
        races = content_here(interaction, "ki").races
        options = tuple(Option(label=race.name, value=race.name) for race in races)
        menus = (
            Menu(id="mod.ki_race_pick", placeholder="Edit a race…", options=options),
            Menu(id="mod.ki_race_drop", placeholder="Remove a race…", options=options),
        )
        add = Button(label="Add a race", id=route_id("mod.ki_race", 0, ""), style="primary")
        post = Post(
            title="Races",
            text="\n".join(f"{bold(race.name)}: {stats_of(race)}" for race in races)
            or "Once there is a race, each new character chooses one, and starts with its sheet.",
            footer="A change here leaves the characters who exist as they are.",
            colour=cards.COLOUR,
            rows=(*menus * bool(races), (add, PANEL)),
        )
        await update(interaction, post)

    @route("mod.ki_race_pick")
    async def pick_race(self, interaction: Interaction) -> None:
        await self.open_form(interaction, 0, picked(interaction)[0])

    @route("mod.ki_race")
    async def open_form(self, interaction: Interaction, draft_id: int, name: str) -> None:
        content = content_here(interaction, "ki")
        race = downtime.race_named(content, name) if name else None
        boxes = [
            *[TextField("name", "Name", limit=MOVE_NAME_LIMIT)] * (not name),
            TextField("numbers", "Stats and money", limit=400, long=True),
            TextField("moves", "Moves", "With commas between them", required=False, long=True),
            TextField("items", "Items", "Such as Rice Ball x2", required=False),
            TextField("description", "Description", limit=100, required=False),
        ]
        values = _boxes(content, race) | (await forms.kept(interaction, draft_id)).typed
        form_id = route_id("mod.ki_raced", draft_id, name)
        await show_form(interaction, form_id, name or "A race", forms.filled(boxes, values))

    @route("mod.ki_raced")
    async def save(self, interaction: Interaction, draft_id: int, name: str) -> None:
        content, typed = content_here(interaction, "ki"), {"name": name} | filled_in(interaction)
        race = next((r for r in content.races if key_of(r.name) == key_of(typed["name"])), None)
        try:
            if race and not name:
                raise Refused(f"There is already a race called {race.name}.")
            await self._preview(interaction, {"races": [_entry(content, race, typed)]})
        except Refused as refusal:
            await forms.offer_again(interaction, refusal, draft_id, "mod.ki_race", name)

    @route("mod.ki_race_drop")
    async def remove(self, interaction: Interaction) -> None:
        await self._preview(
            interaction, {"races": [{"name": picked(interaction)[0], REMOVE: True}]}
        )

    async def _preview(self, interaction: Interaction, change: dict[str, Any]) -> None:
        proposal = await changing.propose(interaction, "ki", change, "Not changed")
        await changing.preview(interaction, proposal, "set", "")
