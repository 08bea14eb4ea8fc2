"""What players ask the moderators for: a move, a character of their own, or an unclaimed one."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.answers import TextField, filled_in, show_form, update
from bot.client import Interaction
from bot.posts import route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, guild_id_of
from cogs.ki.admin import requests
from cogs.ki.characters import forms, roster, sheet_forms
from cogs.ki.characters.choosing import Choices, chosen, sheet_reader
from cogs.profiles import find_profile, read_upload, suggest_named
from data.files.documents import validate
from data.ki import npcs, store
from data.ki.store import CHARACTERS, Request
from data.profiles import UNCLAIMED
from rules.ki.characters import downtime
from rules.ki.characters.sheet_cells import detail_problems
from rules.ki.characters.sheets import Portable
from rules.ki.moves import CreatedMove
from rules.tables.columns import BadCells
from rules.values import Refused, check_new_name

Kind = Literal[
    "ki", "physical", "defence", "dodge", "feint", "support", "healing", "transformation"
]

_USUAL_COST = 5
_SAMPLE = "Name: Pan\nPower level: 1,200\nSpeed: 600\nMoves: Masenko, Jump\nRace: Saiyan"


def _proposed(
    kind: Kind, damage: int, amount: int | None, feature: str | None, effects: str
) -> dict[str, Any]:
    """What each kind of move does, unless the player says otherwise."""
    if kind in ("ki", "physical"):
        if not (damage or amount):
            raise Refused("An attack needs its damage, in percent of your power level.")
        return {"kind": kind, "damage": damage or amount}
    if damage:
        raise Refused(f"A {kind} move does no damage. Say how much it does with “amount”.")
    if kind in ("support", "healing", "transformation") and not amount:
        if effects:
            return {"kind": kind, "cost": _USUAL_COST}
        raise Refused(f"A {kind} move needs its amount, in percent, or its effects.")
    stops = {"physical": amount, "ki": amount} if amount else {"physical": 100, "ki": 50}
    does: dict[str, dict[str, Any]] = {
        "defence": {"blocks": stops},
        "dodge": {"kind": "defence", "dodges": True},
        "feint": {"kind": "support", "free": True, "undodgeable": not feature},
        "support": {"free": True, "bonus": amount},
        "healing": {"heals": amount},
        "transformation": {"raises": {"power": amount, "speed": amount}, "cost": _USUAL_COST},
    }
    return {"kind": kind} | does[kind]


async def _unclaimed(interaction: Interaction, typed: str) -> Choices:
    read = interaction.client.db.read
    return await suggest_named(
        typed, await npcs.unowned(read, interaction.guild_id or 0, npc=False)
    )


class KiAsking(Cog):
    @command("import", "Bring in a character from a forum post or a file, if a moderator approves")
    @app_commands.describe(file="From /ki export. Leave it out to paste a sheet")
    async def bring_in(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        created = await store.created_moves(self.bot.db.read, guild_id_of(interaction))
        if file is None:
            await self.open_paste(interaction, 0)
            return
        portable = await read_upload(file, "ki", Portable, interaction.user.id)
        check_new_name(portable.name)
        if problems := detail_problems(portable.details):
            raise BadCells(problems)
        names = [move.name for move in created.values()]
        sheet = downtime.imported(content_here(interaction, "ki"), portable, names)
        await self._ask(interaction, requests.request_from(interaction).but(sheet=sheet))

    @route("ki.paste")
    async def open_paste(self, interaction: Interaction, draft_id: int) -> None:
        box = TextField("sheet", "Your sheet", "A line for each thing", _SAMPLE, long=True)
        fields = forms.filled([box], (await forms.kept(interaction, draft_id)).typed)
        await show_form(interaction, route_id("ki.pasted", draft_id), "Paste a sheet", fields)

    @route("ki.pasted")
    async def read_paste(self, interaction: Interaction, draft_id: int) -> None:
        reader = await sheet_reader(interaction)
        try:
            sheet = sheet_forms.pasted(filled_in(interaction).get("sheet", ""), reader)
            await self._ask(interaction, requests.request_from(interaction).but(sheet=sheet))
        except Refused as refusal:
            await forms.offer_again(interaction, refusal, draft_id, "ki.paste")

    @command("claim", "Ask for your character, if it was imported without an owner")
    @app_commands.describe(character="One that nobody has claimed")
    @app_commands.autocomplete(character=_unclaimed)
    async def claim(self, interaction: Interaction, character: str) -> None:
        found = await find_profile(
            interaction, CHARACTERS, character, anyones=True, first=UNCLAIMED
        )
        if found.body.npc:
            raise Refused(f"{found.body.name} is an NPC, who belongs to the server.")
        if found.owner_id != UNCLAIMED:
            raise Refused(f"{found.body.name} has an owner. Only a moderator can transfer them.")
        await roster.check_room(self.bot.db.read, found.guild_id, interaction.user.id)
        await self._ask(
            interaction, requests.request_from(interaction).about(found).but(claim=True)
        )

    @command("propose", "Create a move for your active character, once a moderator approves")
    @app_commands.describe(
        name="What the move is called",
        kind="What sort of move it is",
        description="How it looks",
        damage="Of an attack, in percent of your power level",
        feature="Of an attack at full charge, or what a feint lends to a blow",
        amount="The percent that a harmless move stops, adds to blows, heals, or raises stats",
        cost="Of a harmless move, in percent of your power level",
        effects="What else it does, such as: stun 1, poison 5% for 2 rounds",
    )
    async def propose(
        self,
        interaction: Interaction,
        name: str,
        kind: Kind,
        damage: int = 0,
        feature: Literal["unblockable", "undodgeable", "immune"] | None = None,
        description: str = "",
        amount: int | None = None,
        cost: int | None = None,
        effects: str = "",
    ) -> None:
        character = await chosen(interaction)
        values = _proposed(kind, damage, amount, feature, effects) | {
            "name": name,
            "description": description,
            "effects": effects,
        }
        values |= ({feature: True} if feature else {}) | ({} if cost is None else {"cost": cost})
        move = validate(values, CreatedMove, "Not proposed")
        check_new_name(move.name)
        taken = await store.created_moves(self.bot.db.read, character.guild_id)
        downtime.check_proposal(content_here(interaction, "ki"), move, taken)
        await self._ask(
            interaction, requests.request_from(interaction).about(character).but(move=move)
        )

    async def _ask(self, interaction: Interaction, request: Request) -> None:
        async with self.bot.db.transaction() as tx:
            answer = await requests.submit(tx, interaction, request)
        await update(interaction, answer)
