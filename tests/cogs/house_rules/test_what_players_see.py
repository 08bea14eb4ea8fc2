"""Pages, menus and suggestions are a server's own."""

import json

import pytest

from tests.cogs.house_rules.test_house_rules import here, set_rule, upload
from tests.server import components_of, privately, text_of


@pytest.mark.parametrize(
    ("game", "rule", "value", "said"),
    [
        ("blob", "hp", "17", "17"),
        ("ki", "purse", "7,777", "7,777 zeni"),
        ("brawl", "knockout at", "170", "170%"),
        ("zomblobs", "absorb time", "7", "Absorb 7"),
        ("foes", "witch strength", "61-73", "61 to 73"),
    ],
)
async def test_a_rules_page_has_the_servers_numbers(server, game, rule, value, said):
    assert said not in privately(await server.alice.slash(server.channel, f"{game} rules"))
    await set_rule(server, game, rule, value)
    assert said in privately(await server.alice.slash(server.channel, f"{game} rules"))


async def everything_shown(server, game):
    """Every suggestion of a game's commands, and the answer to each that needs no option."""
    shown = []
    for command in server.bot.tree.get_command(game).walk_commands():
        name, options = command.qualified_name, getattr(command, "parameters", None)
        for option in options or ():
            if option.autocomplete:
                choices = await server.alice.autocomplete(server.channel, name, option.name, "")
                shown += [f"{name}: {choice['name']}" for choice in choices]
        if options is not None and not any(option.required for option in options):
            answer = await server.alice.slash(server.channel, name)
            if answer.response:
                shown += [f"{name}: {text_of(answer)} {components_of(answer.response)}"]
    return shown


@pytest.mark.parametrize(
    ("game", "key"),
    [("ki", "moves"), ("brawl", "fighters"), ("zomblobs", "maps"), ("foes", "types")],
)
async def test_what_is_removed_is_offered_nowhere(server, game, key):
    name = "Masenko" if game == "ki" else getattr(here(server, game), key)[-1].name
    change = {key: [{"name": name, "remove": True}]}
    assert ": removed" in text_of(await upload(server, game, json.dumps(change).encode()))
    shown = await everything_shown(server, game)
    assert shown and not [text for text in shown if name.lower() in text.lower()]
