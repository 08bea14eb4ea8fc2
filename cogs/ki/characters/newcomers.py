"""What a member with no character is offered, and the form that makes one."""

from typing import Any

import discord

from bot.answers import Field, TextField, picked, reply, show_form
from bot.client import Interaction
from bot.durations import now
from bot.guard import NotYet
from bot.markdown import bold
from bot.next_steps import command_button
from bot.posts import Button, Menu, Option, Post, route_id
from bot.routing import Press
from cogs.base import content_here, guild_id_of
from cogs.ki.characters import forms
from data.ki import npcs, store
from data.store import drafts
from rules.ki.characters.sheets import BIO_LIMIT
from rules.ki.content import STATS, Race
from rules.values import LINK_LIMIT, NAME_LIMIT

CREATE = route_id("ki.create", 0, 0)


class NoCharacter(NotYet):
    def __init__(self, user_id: int, name: str = "That member") -> None:
        super().__init__(f"{name} has no character on this server yet.", user_id)

    async def offer(self, interaction: Interaction) -> None:
        """After a press, the form opens at once, and the press is made again when it is sent."""
        pressed = interaction.type is discord.InteractionType.component
        if not pressed or interaction.response.is_done() or await _awaited(interaction):
            await reply(interaction, await welcome(interaction))
            return
        data: Any = interaction.data
        press = Press(custom_id=data["custom_id"], values=tuple(picked(interaction)))
        async with interaction.client.db.transaction() as tx:
            press_id = await drafts.save(tx, self.user_id, press, now())
        await open_form(interaction, 0, press_id)


async def _awaited(interaction: Interaction) -> str:
    """The name of a character for whom the member awaits a moderator, if there is one."""
    read, guild_id = interaction.client.db.read, guild_id_of(interaction)
    asked = await store.requests_of(read, guild_id, interaction.user.id)
    return next((r.sheet.name if r.sheet else r.name for r in asked if r.sheet or r.claim), "")


async def welcome(interaction: Interaction) -> Post:
    said = "You have no character on this server yet. Making one takes only a name."
    if name := await _awaited(interaction):
        said = f"You have no character yet: {bold(name)} still waits for a moderator's approval."
    return Post(content=said, rows=(await ways_in(interaction, "Create"),))


async def ways_in(interaction: Interaction, label: str) -> tuple[Button, ...]:
    """The buttons that get a member a character. `label` is for the one that makes a new one."""
    unclaimed = await npcs.unowned(interaction.client.db.read, guild_id_of(interaction), npc=False)
    return (
        Button(label=label, id=CREATE, style="success"),
        Button(label="Paste a sheet", id=route_id("ki.paste", 0)),
        *[command_button("Claim", "ki claim")] * bool(unclaimed),
    )


async def open_form(interaction: Interaction, draft_id: int, press_id: int) -> None:
    """`press_id` is the draft of a press to make again afterwards, or 0."""
    typed = (await forms.kept(interaction, draft_id)).typed
    boxes = [
        TextField("name", "Name", "You can change all of these words later", limit=NAME_LIMIT),
        TextField("bio", "Bio", "Who they are", limit=BIO_LIMIT, required=False, long=True),
        TextField("portrait", "Portrait link", limit=LINK_LIMIT, required=False),
    ]
    fields: list[Field] = [*forms.filled(boxes, typed)]
    if races := content_here(interaction, "ki").races:
        options = tuple(
            Option(
                label=race.name,
                value=race.name,
                description=race.description or stats_of(race),
                default=race.name == typed.get("race"),
            )
            for race in races
        )
        fields.insert(1, Menu(id="race", placeholder="Race, which is for good", options=options))
    title = "First, make your character" if press_id else "Make a character"
    await show_form(interaction, route_id("ki.created", draft_id, press_id), title, fields)


def stats_of(race: Race) -> str:
    return ", ".join(f"{getattr(race.stats, stat):,} {stat}" for stat in STATS)
