"""From an interaction to its handler, which runs inside `bot.guard.guard`.

Buttons, menus and forms are found by `custom_id` alone. Nothing about them is kept in
memory beyond a double click, so they work for as long as their message exists.
"""

import inspect
import logging
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.answers import reply
from bot.availability import require_on
from bot.delivery.interactions import AnyInteraction
from bot.guard import check_command, guard
from bot.members.rates import Counts
from bot.members.visibility import Viewer
from bot.next_steps import MODERATED as MODERATED
from bot.next_steps import AnyCommand
from bot.typed.dispatch import WENT_WRONG
from data.store.lost_times import LostTimes
from rules.catalog import GAMES
from rules.values import Frozen, Refused

log = logging.getLogger(__name__)

Handler = Callable[..., Coroutine[Any, Any, None]]
H = TypeVar("H", bound=Handler)

DOUBLE_CLICK = 3.0
"""Seconds within which a member's second press of one button is taken for a slip."""


class Press(Frozen):
    """A press of a button or a choice in a menu, as a value that can wait in a draft."""

    custom_id: str
    values: tuple[str, ...] = ()


def command(
    name: str, description: str
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Declare a cog's slash command. Raising `Refused` in it answers privately."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def guarded(cog: Any, interaction: Any, /, **options: Any) -> None:
            async def handle() -> None:
                await check_command(interaction, interaction.command)
                await handler(cog, interaction, **options)

            await guard(interaction, "", handle)

        return app_commands.command(name=name, description=description)(guarded)

    return declare


class _MessageCommand(app_commands.ContextMenu):
    def to_dict(self, tree: app_commands.CommandTree[Any]) -> dict[str, Any]:
        """Declare the empty description that Discord documents, and that discord.py reads back."""
        return super().to_dict(tree) | {"description": ""}


def handler_of(found: AnyCommand) -> Handler:
    """For a button that runs a command, and is inside the guard already."""
    handler: Handler = inspect.unwrap(found.callback)
    return handler


def message_command(name: str, handler: Handler) -> app_commands.ContextMenu:
    """A command in the menu of a server's messages. Its handler is given the message."""

    @app_commands.guild_only()
    async def guarded(interaction: AnyInteraction, message: discord.Message) -> None:
        await guard(interaction, "", lambda: handler(interaction, message))

    return _MessageCommand(name=name, callback=guarded)


def route(name: str, *, debounced: bool = False) -> Callable[[H], H]:
    """Declare a cog's handler for `route_id(name, ...)`. Its arguments are `int` or `str`.

    Posted buttons keep their ids for ever, so a released route keeps its name and arguments.
    An argument called `match_id` or `cup_id` reaches the handler only if the member may see it.
    It is `debounced` if each press makes something new, so that its handler can't spot a repeat.
    """

    def declare(handler: H) -> H:
        vars(handler).update(route=name, debounced=debounced)
        return handler

    return declare


class Router:
    def __init__(self) -> None:
        self.routes: dict[str, tuple[Handler, list[type]]] = {}
        self._names: dict[str, list[str]] = {}
        """By route, what its handler calls its arguments."""
        self._declared: dict[str, Handler] = {}
        self._presses = Counts(DOUBLE_CLICK)
        self.lost_times = LostTimes()

    def add(self, cog: object) -> None:
        for attribute, declared in inspect.getmembers(type(cog), inspect.isfunction):
            if name := getattr(declared, "route", None):
                # Several cogs of one class, such as those of simple games, share their routes.
                if self._declared.setdefault(name, declared) is not declared:
                    raise ValueError(f"Two handlers are declared for the route {name}.")
                handler = getattr(cog, attribute)
                _, *parameters = inspect.signature(handler).parameters.values()
                self.routes[name] = handler, [parameter.annotation for parameter in parameters]
                self._names[name] = [parameter.name for parameter in parameters]

    async def press(self, interaction: AnyInteraction, press: Press) -> None:
        """Go on as if the member had made this press, with all the checks that it would meet."""
        data: Any = interaction.data
        data.update(press.model_dump())
        await self.dispatch(interaction)

    async def dispatch(self, interaction: AnyInteraction) -> None:
        data: Any = interaction.data
        name, _, packed = data["custom_id"].partition(":")
        group = name.partition(".")[0]

        async def handle() -> None:
            try:
                handler, types = self.routes[name]
                parts = packed.split(":", len(types) - 1) if types else []
                arguments = [kind(part) for kind, part in zip(types, parts, strict=True)]
            except (KeyError, ValueError):
                raise Refused(
                    "I don't know that button. /match status shows a fresh one."
                ) from None
            if "match_id" in self._names[name]:
                self._check_not_lost(interaction.message)
            await _check_visible(interaction, dict(zip(self._names[name], arguments, strict=True)))
            if group in GAMES and "match_id" not in self._names[name]:
                await require_on(interaction, group, unless_playing=True)
            press = interaction.user.id, data["custom_id"]
            if getattr(handler, "debounced", False) and self._presses.add(press) > 1:
                raise Refused("You pressed that twice, and I counted it once.")
            await handler(interaction, *arguments)

        await guard(interaction, group, handle)

    def _check_not_lost(self, message: discord.Message | None) -> None:
        shown = (message.edited_at or message.created_at).timestamp() if message else 0
        if shown in self.lost_times:
            raise Refused(
                "That was for a turn that was lost when the bot was restored from a backup, so "
                "nothing was done. Use the match's newest message, or /match status."
            )


async def _check_visible(interaction: AnyInteraction, named: dict[str, Any]) -> None:
    """A button outlasts its reader's access, as in their DMs or their private copy of a post."""
    if "match_id" in named:
        await Viewer(interaction).require_match(named["match_id"])
    if "cup_id" in named:
        await Viewer(interaction).require_cup(named["cup_id"])


class Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: AnyInteraction, /) -> bool:
        """Suggestions for a moderator's command are for moderators too."""
        data: Any = interaction.data
        if interaction.type is discord.InteractionType.autocomplete and data["name"] == MODERATED:
            moderation = interaction.client.moderation
            if not await moderation.is_moderator(interaction.user, interaction.guild_id):
                await interaction.response.autocomplete([])
                return False
        return True

    async def on_error(
        self,
        interaction: AnyInteraction,
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        if isinstance(error, app_commands.TransformerError):
            await reply(interaction, "I can't use that choice here. Pick one that Discord offers.")
            return
        log.error("A command failed", exc_info=error)
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            await reply(interaction, WENT_WRONG)
