"""Answering an interaction: once, in time, and within Discord's limits."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.failures import FAULTS
from bot.delivery.fitting import fit
from bot.delivery.rendering import render, select
from bot.posts import Menu, Post
from rules.values import Refused
from rules.words import clip

log = logging.getLogger(__name__)

AnyInteraction = discord.Interaction[Any]


@dataclass(frozen=True)
class Blank:
    """A text box in a form. Its text shows no markdown."""

    id: str
    label: str
    hint: str = ""
    placeholder: str = ""
    value: str = ""
    limit: int = 4000
    required: bool = True
    long: bool = False


async def reply(interaction: AnyInteraction, post: Post | str, *, public: bool = False) -> None:
    """Answer with a new message, which only the member sees unless it is `public`."""
    await _answer(interaction, post, edit=False, public=public)


async def update(interaction: AnyInteraction, post: Post | str) -> None:
    """Answer by replacing the message that was clicked, or else with a private one."""
    await _answer(interaction, post, edit=interaction.message is not None, public=False)


async def show_form(
    interaction: AnyInteraction, form_id: str, title: str, fields: Sequence[Blank | Menu]
) -> None:
    """Open a form of up to five fields. Its id is a `route_id`. A placeholder labels a menu."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=form_id)
    for field in fields:
        if isinstance(field, Menu):
            form.add_item(
                discord.ui.Label(text=clip(field.placeholder, 45), component=select(field))
            )
            continue
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
            placeholder=clip(field.placeholder, 100) or None,
            default=field.value[: field.limit] or None,
            max_length=field.limit,
            required=field.required,
        )
        hint = clip(field.hint, 100) or None
        form.add_item(discord.ui.Label(text=clip(field.label, 45), description=hint, component=box))
    form.stop()  # Submissions are routed by custom_id, so a form outlives a restart.
    async with _turn(interaction):
        if interaction.response.is_done():
            raise Refused("That took me too long to open the form. Please try again.")
        await interaction.response.send_modal(form)


def picked(interaction: AnyInteraction) -> list[str]:
    """The values chosen in a menu."""
    data: Any = interaction.data
    return list(data.get("values", []))


def filled_in(interaction: AnyInteraction) -> dict[str, str]:
    """A submitted form, by field id. A menu gives its first value."""
    data: Any = interaction.data
    fields = [row["component"] for row in data.get("components", []) if "component" in row]
    return {f["custom_id"]: f.get("value") or next(iter(f.get("values") or []), "") for f in fields}


async def buy_time(interaction: AnyInteraction) -> None:
    """Tell Discord that the answer is coming, so that it does not show a failure."""
    async with _turn(interaction):
        if not interaction.response.is_done():
            thinking = interaction.extras["thinking"] = interaction.message is None
            try:
                await interaction.response.defer(ephemeral=True, thinking=thinking)
            except FAULTS as error:
                log.warning("An interaction could not be deferred: %r", error)


def _turn(interaction: AnyInteraction) -> asyncio.Lock:
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


async def _answer(
    interaction: AnyInteraction, post: Post | str, *, edit: bool, public: bool
) -> None:
    parts = fit(Post(content=post) if isinstance(post, str) else post)
    for number, part in enumerate(parts):
        message = await render(part, awaited=True)
        try:
            async with _turn(interaction):
                await _send(interaction, message, edit=edit and number == 0, public=public)
        except FAULTS as error:
            # Whatever was done stays done, so this must not be reported to the member as a failure.
            malformed = isinstance(error, discord.HTTPException) and error.code == 50035
            log.log(
                logging.ERROR if malformed else logging.WARNING, "An answer was lost: %r", error
            )
            return


async def _send(
    interaction: AnyInteraction, message: dict[str, Any], *, edit: bool, public: bool
) -> None:
    answered = interaction.response.is_done()
    if interaction.extras.pop("thinking", False):
        if public:  # The placeholder is private, and can't be made public.
            await interaction.edit_original_response(content="Done.")
        edit = not public
    if edit:
        message["attachments"] = message.pop("files")
        if answered:
            await interaction.edit_original_response(**message)
        else:
            await interaction.response.edit_message(**message)
    elif answered:
        await interaction.followup.send(**message, ephemeral=not public)
    else:
        await interaction.response.send_message(**message, ephemeral=not public)
