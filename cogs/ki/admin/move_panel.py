"""/mod ki moves: adding, editing and removing moves and items by form.

They are house rules like any other, so each change is previewed, logged and can be undone.
"""

from typing import Any

from discord import app_commands

from bot.answers import TextField, all_picked, filled_in, picked, reply, show_form
from bot.client import Interaction
from bot.markdown import escape
from bot.posts import Button, Menu, Option, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, suggest
from cogs.house_rules import changing
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import cards, forms
from cogs.ki.characters.choosing import Choices
from cogs.ki.characters.forms import REASON
from cogs.moderation.choices import optional_reason
from rules.house_rules.differences import REMOVE, key_of
from rules.ki.characters.downtime import look_up
from rules.ki.characters.list_cells import FLAGS, ITEMS, MOVES, EntryList
from rules.ki.content import STATS, Item
from rules.ki.moves import FEATURES, MOVE_NAME_LIMIT, Move
from rules.tables.cells import quoted
from rules.tables.columns import BadCells, Cells, cells_of
from rules.tables.pasted import read_pasted
from rules.values import Refused
from rules.words import counted

ITEM = "item"
_COMMON = ("per_round", "per_battle", "price", "effects", "aliases")
_KINDS = {
    "physical": ("A physical attack", ("damage", *_COMMON), ("solitary", *FEATURES)),
    "ki": ("A ki attack", ("damage", "cost", *_COMMON), ("solitary", *FEATURES)),
    "defence": (
        "A defence",
        ("blocks_physical", "blocks_ki", "cost", *_COMMON),
        ("dodges", "free", "solitary", "lasting", "immune"),
    ),
    "support": (
        "A support move, such as a feint, a stun or a passive",
        ("bonus", "cost", *_COMMON),
        ("free", "solitary", "lasting", *FEATURES),
    ),
    "healing": ("A healing move", ("heals", "cost", *_COMMON), ("free", "solitary")),
    "transformation": (
        "A transformation",
        (*(f"raises_{stat}" for stat in STATS), "cost", "upkeep", *_COMMON),
        ("free", "solitary"),
    ),
    ITEM: ("An item", ("price", "heals", "training", "radar", "effects"), ()),
}
"""What each kind is called, and the lines and features that its form offers."""
_FEATURES = {
    "free": "Combines with one other move",
    "solitary": "Combines with nothing",
    "unblockable": "No block stops it",
    "undodgeable": "No dodge avoids it",
    "immune": "Works against a fighter who outclasses its user",
    "dodges": "Avoids the attacks of its move",
    "lasting": "Works until the round ends",
}


def _list_of(kind: str) -> EntryList:
    return ITEMS if kind == ITEM else MOVES


async def _entries(interaction: Interaction) -> dict[str, Move | Item]:
    """By name. An item that shares a move's name is told apart."""
    entries: dict[str, Move | Item] = dict(await server_moves(interaction))
    for item in content_here(interaction, "ki").items:
        entries[f"{item.name} (item)" if item.name in entries else item.name] = item
    return entries


async def _names(interaction: Interaction, typed: str) -> Choices:
    return suggest(typed, {name: name for name in await _entries(interaction)})


async def _held(interaction: Interaction, kind: str, name: str) -> Move | Item | None:
    entries = (await _entries(interaction)).values()
    of_the_list = (entry for entry in entries if isinstance(entry, _list_of(kind).model))
    return next((entry for entry in of_the_list if key_of(entry.name) == key_of(name)), None)


def _is_listed(interaction: Interaction, kind: str, name: str) -> bool:
    """A move that a player created is not in the list, until a moderator edits it."""
    entries = getattr(content_here(interaction, "ki"), _list_of(kind).key)
    return any(key_of(entry.name) == key_of(name) for entry in entries)


def _boxes(kind: str, held: Move | Item | None) -> Cells:
    entries, (_, numbers, _) = _list_of(kind), _KINDS[kind]
    usual = {"solitary": "yes"} if kind in ("ki", "healing", "transformation") else {}
    cells = entries.to_cells(held) if held else usual
    lines = (f"{entries.columns.titles[name]}: {cells.get(name, '')}" for name in numbers)
    return {
        "numbers": "\n".join(lines),
        "features": ",".join(flag for flag in FLAGS if cells.get(flag) == "yes"),
        "description": cells.get("description", ""),
    }


def _cells(kind: str, typed: Cells) -> Cells:
    columns = _list_of(kind).columns
    table = read_pasted(typed.get("numbers", ""), columns)
    if unknown := [key for key in table.header if not columns.field(key)]:
        raise BadCells([f"{quoted(key)} is not one of this form's lines" for key in unknown])
    cells = cells_of(table.rows[0], columns.match(table.header))
    chosen = typed["features"].split(",")
    cells |= {flag: "yes" if flag in chosen else "no" for flag in _KINDS[kind][2]}
    cells |= {"name": typed["name"], "description": typed.get("description", "")}
    return cells if kind == ITEM else cells | {"kind": kind}


class MovePanel(Cog):
    @command("moves", "Add, edit or remove a move or an item")
    @app_commands.describe(name="One to edit or remove. Leave it out to add one")
    @app_commands.autocomplete(name=_names)
    async def moves(self, interaction: Interaction, name: str | None = None) -> None:
        if name is None:
            content = content_here(interaction, "ki")
            options = tuple(Option(label=about[0], value=kind) for kind, about in _KINDS.items())
            said = (
                f"This server lists {counted(len(content.moves), 'move')} and "
                f"{counted(len(content.items), 'item')}. To edit or remove one, give this command "
                "its `name`. For many at once, edit the file from `/mod ki export`."
            )
            menu = Menu(id="mod.ki_kind", placeholder="Add…", options=options)
            await reply(interaction, Post(content=said, rows=(menu,)))
            return
        entry = look_up(name, (await _entries(interaction)).items(), "move or item")
        kind = entry.kind if isinstance(entry, Move) else ITEM
        does = cards.traits(entry, 0) if isinstance(entry, Move) else cards.item_effects(entry)
        price = "not for sale" if entry.price is None else f"{entry.price:,} zeni"
        buttons = (
            Button(label="Edit", id=route_id("mod.ki_entry", 0, kind, entry.name), style="primary"),
            Button(label="Remove", id=route_id("mod.ki_drop", kind, entry.name), style="danger"),
        )
        text = f"{_KINDS[kind][0]} · {does} · {price}\n{escape(entry.description)}"
        post = Post(title=escape(entry.name), text=text, colour=cards.COLOUR, rows=(buttons,))
        await reply(interaction, post)

    @route("mod.ki_kind")
    async def add(self, interaction: Interaction) -> None:
        await self.open_form(interaction, 0, picked(interaction)[0], "")

    @route("mod.ki_entry")
    async def open_form(
        self, interaction: Interaction, draft_id: int, kind: str, name: str
    ) -> None:
        """Sheets know a move by its name, so the form that edits one has no box for that."""
        held = await _held(interaction, kind, name) if name else None
        values = _boxes(kind, held) | (await forms.kept(interaction, draft_id)).typed
        hint = (
            "Percents, but for price and uses. No price: not for sale. Effects: stun 1, drain 50%"
        )
        boxes = [
            *[TextField("name", "Name", limit=MOVE_NAME_LIMIT)] * (not name),
            TextField(
                "numbers", "Numbers and effects", hint, limit=1200, required=False, long=True
            ),
            TextField("description", "Description", limit=200, required=False),
            REASON,
        ]
        fields: list[TextField | Menu] = [*forms.filled(boxes, values)]
        if flags := _KINDS[kind][2]:
            chosen = values["features"].split(",")
            options = tuple(
                Option(label=f.capitalize(), value=f, description=_FEATURES[f], default=f in chosen)
                for f in flags
            )
            menu = Menu(id="features", placeholder="Features", options=options, fewest=0, most=25)
            fields.insert(-2, menu)
        form_id = route_id("mod.ki_listed", draft_id, kind, name)
        await show_form(interaction, form_id, name or _KINDS[kind][0], fields)

    @route("mod.ki_listed")
    async def save(self, interaction: Interaction, draft_id: int, kind: str, name: str) -> None:
        typed = {"name": name} | filled_in(interaction)
        typed["features"] = ",".join(all_picked(interaction, "features"))
        entries, held = _list_of(kind), await _held(interaction, kind, typed["name"])
        try:
            if held and not name:
                raise Refused(f"There is already a {entries.noun} called {held.name}.")
            reason, entry = (
                optional_reason(typed.get("reason")),
                entries.read(held, _cells(kind, typed)),
            )
            listed = held if _is_listed(interaction, kind, entry.name) else None
            await self._preview(interaction, entries, entries.change(listed, entry), reason)
        except Refused as refusal:
            await forms.offer_again(
                interaction, refusal, draft_id, "mod.ki_entry", kind, name, typed=typed
            )

    @route("mod.ki_drop")
    async def drop(self, interaction: Interaction, kind: str, name: str) -> None:
        if not _is_listed(interaction, kind, name):
            raise Refused(
                f"{name} is not in the list. For a player's own, use /mod ki remove-move."
            )
        await self.remove(interaction, kind, name)

    @route("mod.ki_dropped")
    async def remove(self, interaction: Interaction, kind: str, name: str) -> None:
        """Version 0.2.0 asked for a reason in a form, which is sent here."""
        reason = optional_reason(filled_in(interaction).get("reason"))
        await self._preview(interaction, _list_of(kind), {"name": name, REMOVE: True}, reason)

    async def _preview(
        self, interaction: Interaction, entries: EntryList, entry: dict[str, Any], reason: str
    ) -> None:
        change = {entries.key: [entry]}
        proposal = await changing.propose(interaction, "ki", change, "Not changed")
        await changing.preview(interaction, proposal, "set", reason)
