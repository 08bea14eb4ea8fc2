import os
from pathlib import Path

from discord import app_commands

from tests.server import components_of, privately

REFERENCE = Path(__file__).parents[3] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

Options in brackets may be left out. `/help` shows the same list in Discord.

A test keeps this page equal to the command tree. To write it afresh, run
`UPDATE_DOCS=1 python -m pytest tests/cogs/help`.
"""


def commands_of(top):
    found = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
    commands = [command for command in found if isinstance(command, app_commands.Command)]
    return sorted(commands, key=lambda command: command.qualified_name)


def table(commands):
    lines = ["| Command | Options | What it does |", "|---|---|---|"]
    for command in commands:
        names = [
            o.display_name if o.required else f"[{o.display_name}]" for o in command.parameters
        ]
        options = " ".join(f"`{name}`" for name in names)
        lines.append(f"| `/{command.qualified_name}` | {options} | {command.description} |")
    return "\n".join(lines)


def reference(tree):
    tops = sorted(tree.get_commands(), key=lambda top: top.name)
    groups = [top for top in tops if isinstance(top, app_commands.Group)]
    parts = [INTRODUCTION, table(t for t in tops if isinstance(t, app_commands.Command)) + "\n"]
    menus = [f"**{top.name}**" for top in tops if isinstance(top, app_commands.ContextMenu)]
    parts.append(f"In a message's menu, under Apps: {', '.join(menus)}.\n")
    parts += [f"## /{g.name}\n\n{g.description}.\n\n{table(commands_of(g))}\n" for g in groups]
    return "\n".join(parts)


async def test_the_reference_equals_the_command_tree(server):
    expected = reference(server.bot.tree)
    if os.environ.get("UPDATE_DOCS"):
        REFERENCE.write_text(expected, "utf-8")
    assert REFERENCE.read_text("utf-8") == expected, "The page says how to write it afresh."


async def listed_for(server, member):
    home = (await member.slash(server.channel, "help")).response
    topics = [option["value"] for option in components_of(home)[-1]["options"]]
    pages = []
    for topic in topics:
        pages.append(privately(await member.select(home, [topic])))
        await member.click(home, label="All games")
    return "\n".join(pages)


async def test_help_lists_every_command_and_mod_only_to_moderators(server):
    for_mod, for_member = await listed_for(server, server.mod), await listed_for(server, server.bob)
    for top in server.bot.tree.get_commands():
        for command in commands_of(top):
            line = f"`/{command.qualified_name}` {command.description}"
            assert line in for_mod
            assert (line in for_member) == (top.name != "mod")


async def test_help_works_in_a_dm_and_says_where_to_practise(server):
    rules = (await server.alice.user.slash("help", game="blob")).response
    assert "server's channel" in privately(await server.alice.user.click(rules, label="Practice"))
