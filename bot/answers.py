"""What a cog answers with, a post or a form, and reading what the member chose or typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.access import may_speak
from bot.delivery.interactions import AnyInteraction, send_answer, send_form
from bot.delivery.rendering import select
from bot.next_steps import with_next_steps
from bot.posts import Menu, Post
from rules.words import clip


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

    await send_form(interaction, form)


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


async def _answer(
    interaction: AnyInteraction, post: Post | str, *, edit: bool, public: bool
) -> None:
    whole = Post(content=post) if isinstance(post, str) else post
    if not public:
        whole = with_next_steps(interaction, whole)
    if whole.ping:
        rations = interaction.client.outbox.rations
        whole = whole.but(ping=rations.pings(interaction.user.id, whole.ping))
    await send_answer(interaction, whole, edit=edit, public=public)
