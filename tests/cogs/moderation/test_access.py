"""Who may moderate. The commands and buttons come from the bot, so a new one is covered too."""

import discord
import pytest

from bot.delivery.rendering import render
from bot.posts import Button, Post, route_id
from tests.moderating import ask, confirm, elsewhere, logged, offered, order
from tests.playing import start
from tests.server import components_of, privately

REFUSAL = "Only this server's moderators"
ON_A_MATCH = {
    "pause": {},
    "resume": {},
    "extend": {"by": "1h"},
    "skip": {},
    "rewind": {"turn": "#1"},
    "adjust": {"value": "hp:0", "to": 1},
    "replace": {"player": "#1"},
    "end": {"result": "void"},
}


def mod_commands(server):
    found = server.bot.tree.get_command("mod").walk_commands()
    return [command for command in found if isinstance(command, discord.app_commands.Command)]


def required(server, command):
    samples = {"string": "1h", "integer": 1, "user": server.bob, "attachment": ("a.csv", b"a")}
    return {
        option.name: option.choices[0].value if option.choices else samples[option.type.name]
        for option in command.parameters
        if option.required
    }


async def show_mod_to_everyone(server):
    (mod,) = [found for found in await server.bot.tree.fetch_commands() if found.name == "mod"]
    server.guild.set_command_permissions(mod.id, {server.guild.default_role: True})


def options_for(act, substitute):
    return ON_A_MATCH[act] | ({"substitute": substitute} if act == "replace" else {})


@pytest.fixture(params=["member", "moderator elsewhere"])
def outsider(server, request):
    if request.param != "member":
        elsewhere(server, server.carol.user)
    return server.carol


async def test_mod_is_hidden_from_members(server):
    assert "mod pause" in server.mod.available_commands(server.channel)
    assert "mod pause" not in server.alice.available_commands(server.channel)


async def test_every_command_refuses_an_outsider_who_can_see_it(server, outsider):
    match = await start(server, "blob")
    await show_mod_to_everyone(server)
    assert len(mod_commands(server)) >= 15
    for command in mod_commands(server):
        options = required(server, command)
        answer = await outsider.slash(server.channel, command.qualified_name, **options)
        assert REFUSAL in privately(answer), command.name
    assert await offered(server, "adjust", "value", match, outsider) == []
    assert await logged(server) == []


async def test_every_button_refuses_an_outsider(server, outsider):
    routes = {name: kinds for name, (_, kinds) in server.bot.router.routes.items()}
    ids = [route_id(name, *[1] * len(routes[name])) for name in routes if name.startswith("mod.")]
    assert len(ids) >= 4
    for custom_id in ids:
        post = Post(content="Press", rows=((Button(label="It", id=custom_id),),))
        await server.bot.get_partial_messageable(server.channel.id).send(**await render(post))
        assert REFUSAL in privately(await outsider.click(server.channel.last_message, label="It"))


async def test_a_moderator_cannot_reach_another_servers_match_or_log(server):
    match = await start(server, "blob")
    await order(server, "warn", member=server.bob)
    stranger, hall = elsewhere(server, server.env.create_user("Stranger"))
    await server.env.settle()
    for act in ON_A_MATCH:
        options = options_for(act, stranger) | {"reason": "Mischief", "match": match.id}
        assert "on this server" in privately(await stranger.slash(hall, f"mod {act}", **options))
    assert await stranger.autocomplete(hall, "mod pause", "match", "") == []
    assert "Nothing is on record" in privately(await stranger.slash(hall, "mod log"))
    assert (await server.match()).input_count == 0


async def test_a_moderator_cannot_act_on_their_own_match_even_after_leaving_it(server):
    match = await start(server, "blob", server.mod)
    for act in ON_A_MATCH:
        answer = await ask(server, act, match=match.id, **options_for(act, server.carol))
        assert "another moderator" in privately(answer)
    colleague = server.member("Max", roles=[server.guild.roles["Staff"]])
    await order(server, "replace", colleague, match=match.id, player="#1", substitute=server.carol)
    assert "your own match" in privately(await ask(server, "end", match=match.id, result="Carol"))


async def test_the_named_role_moderates_until_it_is_unnamed(server):
    role = server.guild.create_role("Referees")
    referee = server.member("Rae", roles=[role])
    match = await start(server, "blob")
    await show_mod_to_everyone(server)
    await order(server, "settings", moderator_role=role)
    asked = await ask(server, "end", referee, match=match.id, result="void")
    assert components_of(asked.response)
    assert "Manage Server" in privately(
        await ask(server, "settings", referee, reset="moderator role")
    )
    await order(server, "settings", reset="moderator role")
    assert REFUSAL in privately(await confirm(referee, asked))
    assert not (await server.match()).over


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_moderator_cannot_edit_or_reset_a_tournament_that_they_backed(server, replaced):
    match = await start(server, "foes")
    board = await server.board()
    await server.mod.slash(board, "foes back", creature="1")
    if replaced:
        colleague = server.member("Max", roles=[server.guild.roles["Staff"]])
        options = {"match": match.id, "player": "Morgan", "substitute": server.carol}
        await order(server, "replace", colleague, **options)
    before = (await server.match()).input_count
    for command in ("delete", "add-health", "remove-health"):
        answer = await server.mod.slash(board, f"foes {command}", creature="2")
        assert "another moderator" in privately(answer)
    assert "another moderator" in privately(await server.mod.slash(board, "foes reset"))
    assert (await server.match()).input_count == before
