"""Buttons that run slash commands, so that every screen can offer its next step.

`cogs/command_buttons` answers them. It asks for the command's options in a form where that is
needed, and then calls the command's own handler.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

import discord
from discord import app_commands

from bot.posts import Button, Menu, Option, Post, route_id, rows_of

AnyCommand = app_commands.Command[Any, ..., Any]

ASK = ""
"""As an option's value, it makes the button ask for that option."""

MODERATED = "mod"
"""Commands in this group, and routes that start with it and a dot, are for moderators only."""

MENU_SIZE = 25

_MOST_OFFERED = 3
_NAME = r"/([a-z-]+(?: [a-z-]+){0,2})"
_IN_PLAIN_TEXT, _IN_CODE = re.compile(rf"(?<![\w/]){_NAME}"), re.compile(rf"(?<!\\)`{_NAME}`")


def command_button(label: str, command: str, /, *, main: bool = False, **options: object) -> Button:
    """A button that does what `/command` does with these options, for whoever presses it."""
    button_id = route_id("command", command, urlencode(options))
    return Button(label=label, id=button_id, style="primary" if main else "secondary")


def command_menus(
    placeholder: str, commands: Sequence[AnyCommand], /, **options: object
) -> list[Menu]:
    """Menus that run the command picked, with these options and a form for its others."""
    listed = [
        Option(label=f"/{c.qualified_name}", value=c.qualified_name, description=c.description)
        for c in commands
    ]
    pages = [listed[start : start + MENU_SIZE] for start in range(0, len(listed), MENU_SIZE)]
    return [
        Menu(
            id=route_id("command.pick", number, urlencode(options)),
            placeholder=f"{page[0].label} to {page[-1].label}" if pages[1:] else placeholder,
            options=tuple(page),
        )
        for number, page in enumerate(pages)
    ]


def find_command(tree: app_commands.CommandTree[Any], name: str) -> AnyCommand | None:
    """The command with this full name, such as "mod rules show"."""
    top, *rest = name.split(" ")
    found = tree.get_command(top)
    for word in rest:
        found = found.get_command(word) if isinstance(found, app_commands.Group) else None
    return found if isinstance(found, app_commands.Command) else None


def offering(interaction: discord.Interaction[Any], sentence: str) -> list[Button]:
    """A button for each command that a plain sentence names, as a refusal often does."""
    return _buttons(interaction, _IN_PLAIN_TEXT.findall(sentence))


def with_next_steps(interaction: discord.Interaction[Any], post: Post) -> Post:
    """Give an answer without buttons one for each command that it names in backticks.

    Members' own backticks are escaped, so their text adds no button.
    """
    if post.rows:
        return post
    text = "\n".join([post.content, post.text, *(section.text for section in post.sections)])
    buttons = _buttons(interaction, _IN_CODE.findall(text))
    return post.but(rows=rows_of(buttons)) if buttons else post


def _buttons(interaction: discord.Interaction[Any], phrases: Iterable[str]) -> list[Button]:
    names = []
    for phrase in phrases:
        # The words after a command's name may be the rest of the sentence.
        starts = (phrase.rsplit(" ", dropped)[0] for dropped in range(3))
        name = next((each for each in starts if find_command(interaction.client.tree, each)), "")
        moderates = interaction.extras.get("moderates") or interaction.permissions.manage_guild
        if name and (moderates or name.partition(" ")[0] != MODERATED):
            names.append(name)
    return [command_button(f"/{name}", name) for name in dict.fromkeys(names)][:_MOST_OFFERED]
