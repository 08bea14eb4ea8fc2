"""Answering an interaction: once, in time, and within Discord's limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.delivery.access import may_speak
from bot.delivery.failures import ALREADY_ANSWERED, FAULTS, MALFORMED, code_of, is_passing
from bot.delivery.fitting import fit
from bot.delivery.rendering import render, select
from bot.next_steps import with_next_steps
from bot.posts import Menu, Post
from data.db.database import StoreFailed
from data.store.outbox import About, Lane
from rules.values import Refused
from rules.words import clip

log = logging.getLogger(__name__)

AnyInteraction = discord.Interaction[Any]

_PAUSES = (0, 0, 1)
"""Before each try at an answer. Discord takes a first answer for only three seconds."""

ANSWER_LOST = "-# Discord may have shown that as failed, but it went through. This was my answer:"


@dataclass(frozen=True)
class TextField:
    """A text box in a form. Its text shows no markdown."""

    id: str
    label: str
    hint: str = ""
    placeholder: str = ""
    value: str = ""
    limit: int = 4000
    required: bool = True
    long: bool = False


@dataclass(frozen=True)
class MenuField:
    """A menu in a form, with a label and a hint of its own."""

    menu: Menu
    label: str
    hint: str = ""


@dataclass(frozen=True)
class _Picker:
    id: str
    label: str
    hint: str = ""
    most: int = 1
    required: bool = False
    chosen: tuple[int, ...] = ()


class MemberField(_Picker):
    """A menu of the server's members in a form."""


class RoleField(_Picker):
    """A menu of the server's roles in a form."""


@dataclass(frozen=True)
class ChannelField(_Picker):
    """A menu of the server's channels in a form."""

    kinds: tuple[discord.ChannelType, ...] = ()


class FileField(_Picker):
    """An upload in a form."""


Field = TextField | Menu | MenuField | _Picker


class FormAfterForm(Exception):
    """Discord lets no form answer a form, so the member has to press a button first."""


async def reply(interaction: AnyInteraction, post: Post | str, *, public: bool = False) -> None:
    """Answer with a new message, which only the member sees unless it is `public`.

    It is always private where the member may not write.
    """
    await _answer(interaction, post, edit=False, public=public and may_speak(interaction))


async def update(interaction: AnyInteraction, post: Post | str) -> None:
    """Answer by replacing the message that was clicked, or else with a private one."""
    await _answer(interaction, post, edit=interaction.message is not None, public=False)


async def show_form(
    interaction: AnyInteraction, form_id: str, title: str, fields: Sequence[Field]
) -> None:
    """Open a form of up to five fields. Its id is a `route_id`. A placeholder labels a menu."""
    if interaction.type is discord.InteractionType.modal_submit:
        raise FormAfterForm
    form = discord.ui.Modal(title=clip(title, 45), custom_id=form_id)
    for given in fields:
        field = MenuField(given, given.placeholder) if isinstance(given, Menu) else given
        label, hint = clip(field.label, 45), clip(field.hint, 100) or None
        form.add_item(discord.ui.Label(text=label, description=hint, component=_control(field)))
    form.stop()  # Submissions are routed by custom_id, so a form outlives a restart.

    async def show() -> None:
        async with _turn(interaction):
            if _answered(interaction):
                raise Refused("That took me too long to open the form. Please try again.")
            await interaction.response.send_modal(form)

    await _insist(interaction, show)


def _control(field: TextField | MenuField | _Picker) -> discord.ui.Item[Any]:
    if isinstance(field, MenuField):
        return select(field.menu)
    if isinstance(field, TextField):
        return discord.ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.long if field.long else discord.TextStyle.short,
            placeholder=clip(field.placeholder, 100) or None,
            default=field.value[: field.limit] or None,
            max_length=field.limit,
            required=field.required,
        )
    shared: dict[str, Any] = {"custom_id": field.id, "required": field.required}
    shared |= {"min_values": int(field.required), "max_values": field.most}
    if isinstance(field, FileField):
        return discord.ui.FileUpload(**shared)
    shared["default_values"] = [discord.Object(number) for number in field.chosen]
    if isinstance(field, ChannelField):
        return discord.ui.ChannelSelect(**shared, channel_types=list(field.kinds))
    return (discord.ui.RoleSelect if isinstance(field, RoleField) else discord.ui.UserSelect)(
        **shared
    )


def picked(interaction: AnyInteraction) -> list[str]:
    """The values chosen in a menu."""
    data: Any = interaction.data
    return list(data.get("values", []))


def filled_in(interaction: AnyInteraction) -> dict[str, str]:
    """A submitted form, by field id. A menu gives its first value."""
    fields = _submitted(interaction)
    return {f["custom_id"]: f.get("value") or next(iter(f.get("values") or []), "") for f in fields}


def all_picked(interaction: AnyInteraction, menu_id: str) -> list[str]:
    """The values chosen in one of a submitted form's menus."""
    menus = (field for field in _submitted(interaction) if field["custom_id"] == menu_id)
    return [value for menu in menus for value in menu.get("values") or ()]


def picked_a_bot(interaction: AnyInteraction) -> bool:
    data: Any = interaction.data
    return any(user.get("bot") for user in data.get("resolved", {}).get("users", {}).values())


def _submitted(interaction: AnyInteraction) -> list[dict[str, Any]]:
    data: Any = interaction.data
    return [row["component"] for row in data.get("components", []) if "component" in row]


async def defer_answer(interaction: AnyInteraction) -> bool:
    """Tell Discord that the answer is coming, so that it shows no failure. False if too late."""

    async def defer() -> None:
        async with _turn(interaction):
            if not _answered(interaction):
                thinking = interaction.extras["thinking"] = interaction.message is None
                await interaction.response.defer(ephemeral=True, thinking=thinking)

    return await _insist(interaction, defer)


def _turn(interaction: AnyInteraction) -> asyncio.Lock:
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


def _answered(interaction: AnyInteraction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


async def _insist(interaction: AnyInteraction, request: Callable[[], Awaitable[None]]) -> bool:
    """Whether the request got through. It never raises Discord's faults: what is done is done."""
    for pause in _PAUSES:
        if pause:
            await asyncio.sleep(pause)
        try:
            await request()
        except FAULTS as error:
            if (
                code_of(error) == ALREADY_ANSWERED
            ):  # An earlier try arrived, and its reply was lost.
                interaction.extras["answered"] = True
                return True
            level = logging.ERROR if code_of(error) == MALFORMED else logging.WARNING
            log.log(level, "An answer did not get through: %r", error)
            if not is_passing(error):
                break
        else:
            return True
    return False


async def _answer(
    interaction: AnyInteraction, post: Post | str, *, edit: bool, public: bool
) -> None:
    whole = Post(content=post) if isinstance(post, str) else post
    if not public:
        whole = with_next_steps(interaction, whole)
    if whole.ping:
        rations = interaction.client.outbox.rations
        whole = whole.but(ping=rations.pings(interaction.user.id, whole.ping))
    for number, part in enumerate(fit(whole)):
        request = partial(_send, interaction, part, edit=edit and number == 0, public=public)
        if not await _insist(interaction, request):
            await _forward(interaction, whole, public=public)
            return


async def _send(interaction: AnyInteraction, part: Post, *, edit: bool, public: bool) -> None:
    # Most answers are a line of text, which needs no embed and no view unless it replaces them.
    plain = part.model_fields_set == {"content"} and not (edit or _answered(interaction))
    message: dict[str, Any] = {"content": part.content}
    if not plain:
        message = await render(part, interaction.user.id, interaction.client.db.read)
    async with _turn(interaction):
        answered = _answered(interaction)
        if answered and interaction.extras.get("thinking"):
            if public:  # The placeholder is private, and can't be made public.
                await interaction.edit_original_response(content="Done.")
            edit = not public
        if edit:
            message["attachments"] = message.pop("files", [])
            if answered:
                await interaction.edit_original_response(**message)
            else:
                await interaction.response.edit_message(**message)
        elif answered:
            followup = await interaction.followup.send(**message, ephemeral=not public)
            interaction.extras["message_id"] = interaction.extras["followup_id"] = followup.id
        else:
            sent = await interaction.response.send_message(**message, ephemeral=not public)
            interaction.extras["message_id"] = sent.message_id
        interaction.extras.pop("thinking", None)


async def _forward(interaction: AnyInteraction, post: Post, *, public: bool) -> None:
    """A command that took effect must not pass for a failure, so its answer goes by the outbox."""
    bot = interaction.client
    if not bot.db.changed_by_this_task():
        return
    if public and interaction.channel_id:
        lane = Lane("channel", interaction.channel_id)
    else:
        lane = Lane("dm", interaction.user.id)
        post = post.but(content=f"{ANSWER_LOST}\n{post.content}".strip())
    try:
        await bot.outbox.send(lane, post, About(members=(interaction.user.id,)))
    except StoreFailed as error:
        log.warning("An answer was lost: %s", error)
