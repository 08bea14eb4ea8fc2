"""A match is as private as its channel. The commands and routes come from the bot, so one that is
added later is covered too."""

import inspect

import discord
import pytest

from bot.delivery.rendering import render
from bot.posts import Button, Menu, Option, Post, route_id
from rules.catalog import GAMES
from tests.cogs.cups.steps import hold, play_out
from tests.cogs.moderation.test_access import required
from tests.moderating import elsewhere, forfeit
from tests.playing import start
from tests.server import components_of, privately, text_of

HIDDEN = ("private to a channel", "no such cup", "no cup yet")
SECRETS = ("Alice", "Bob", "Spring Cup")


def behind_closed_doors(server, **for_everyone):
    """Move play to a channel of Alice and Bob's. Returns the channel that everyone sees."""
    allowed = discord.PermissionOverwrite(view_channel=True, read_message_history=True)
    overwrites = dict.fromkeys([server.alice, server.bob, server.mod, server.guild.me], allowed)
    denied = discord.PermissionOverwrite(**for_everyone or {"view_channel": False})
    overwrites[server.guild.default_role] = denied
    lobby = server.channel
    server.channel = server.guild.create_text_channel("den", overwrites=overwrites)
    return lobby


def members_commands(server):
    return [
        command
        for command in server.bot.tree.walk_commands()
        if isinstance(command, discord.app_commands.Command)
        and not command.qualified_name.startswith("mod ")
    ]


def assert_shows_nothing(answer, what):
    shown = text_of(answer) + str(components_of(answer.response))
    assert not answer.response.attachments, what
    assert not any(secret in shown for secret in SECRETS), what


async def post(server, channel, component):
    message = await render(Post(content="Press", rows=(component,)))
    await server.bot.get_partial_messageable(channel.id).send(**message)
    return channel.last_message


async def test_no_command_suggestion_or_button_shows_an_outsider_anything(server):
    lobby, outsider = behind_closed_doors(server), server.carol
    await server.env.settle()
    await play_out(server, await hold(server, size=2))
    finished = await server.latest_id()
    live = {game: (await start(server, game)).id for game in GAMES}
    await server.alice.slash(server.channel, "blob challenge")

    asked = 0
    for command in members_commands(server):
        name, options = command.qualified_name, required(server, command)
        options |= {"dice": "d6"} if name == "roll" else {}
        takes = {option.name for option in command.parameters}
        own = live.get(name.split()[0], live["blob"])
        for option in command.parameters:
            if option.autocomplete:
                given = {"match": own} if "match" in takes - {option.name} else {}
                offered = await outsider.autocomplete(lobby, name, option.name, "", **given)
                # Characters are public, and here they are named after their members.
                if takes & {"match", "cup"} and (option.name == "match" or name[:2] != "ki"):
                    assert not any(secret in str(offered) for secret in SECRETS), name
        for match_id in (finished, own) if "match" in takes else ():
            answer = await outsider.slash(lobby, name, **options | {"match": match_id})
            not_the_host = privately(answer) == "Only this match's host or a moderator can do that."
            assert not_the_host or f"#{match_id} is private" in privately(answer), name
            asked += 1
        for named in ({}, {"cup": "#1"}, {"cup": "Spring"}) if "cup" in takes else ():
            assert_shows_nothing(await outsider.slash(lobby, name, **options | named), name)
    assert asked >= 40
    assert_shows_nothing(await outsider.slash(lobby, "match open"), "open")
    assert_shows_nothing(await outsider.slash(lobby, "match history", member=server.alice), "past")
    assert "Spring Cup" in text_of(await server.bob.slash(lobby, "stats", member=server.alice))
    assert "Spring Cup" not in text_of(await outsider.slash(lobby, "stats", member=server.alice))

    pressed = 0
    for name, (handler, kinds) in server.bot.router.routes.items():
        arguments = set(inspect.signature(handler).parameters)
        numbers = {argument for argument in arguments if argument.endswith("_id")}
        assert not any(
            word in argument and argument != f"{word}_id"
            for argument in arguments
            for word in ("match", "cup")
        ), f"The router checks {name}'s argument only if it is called match_id or cup_id"
        if numbers & {"match_id", "cup_id"} and not name.startswith("mod."):
            button = Button(label="It", id=route_id(name, *[1] * len(kinds)))
            answer = await outsider.click(await post(server, lobby, (button,)), label="It")
            assert any(words in privately(answer) for words in HIDDEN), name
            pressed += 1
    assert pressed >= 40
    for name in ("match.watch", "cup.pick"):
        menu = Menu(id=name, placeholder="Pick", options=(Option(label="One", value="1"),))
        answer = await outsider.select(await post(server, lobby, menu), ["1"])
        assert any(words in privately(answer) for words in HIDDEN), name


async def gets_export(member, *channel):
    answer = await member.slash(*channel, "match export", match=1)
    return bool(answer.response.attachments)


async def test_players_and_moderators_keep_a_match_whose_channel_is_deleted(server):
    lobby = server.guild.create_text_channel("lobby")
    await forfeit(server, server.bob, await server.duel())
    abroad, hall = elsewhere(server, server.carol.user)
    await server.env.settle()
    assert await gets_export(server.carol, lobby)
    assert "#1" in text_of(await server.carol.slash(lobby, "match history", member=server.bob))
    assert not await gets_export(abroad, hall)
    assert not await gets_export(server.carol.user)
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert not await gets_export(server.carol, lobby)
    assert await gets_export(server.mod, lobby)
    assert await gets_export(server.alice, lobby)
    assert await gets_export(server.alice.user)


async def test_without_message_history_a_member_sees_the_position_and_not_the_writing(server):
    lobby = behind_closed_doors(server, read_message_history=False)
    await server.env.settle()
    await forfeit(server, server.bob, await server.duel())
    assert "Alice" in text_of(await server.carol.slash(lobby, "match status", match=1))
    assert not await gets_export(server.carol, lobby)
    assert not await gets_export(server.carol, server.channel)


@pytest.mark.parametrize("archived", [False, True])
async def test_a_private_threads_match_is_for_those_in_the_thread(server, archived):
    lobby, friend, backend = server.channel, server.member("Fran"), server.env.backend
    made = backend.create_thread(lobby.id, "den", server.alice.id, type=12)
    for member in (server.alice, server.bob, friend, backend.bot_user):
        backend.add_thread_member(made.id, member.id)
    await server.env.settle()
    (server.channel,) = lobby.threads
    await forfeit(server, server.bob, await server.duel())
    assert (await server.match()).terms.channel_id == made.id
    if archived:  # Discord leaves archived threads out of what it sends a bot that connects.
        server.bot.get_guild(server.guild.id)._remove_thread(made)
    assert await gets_export(friend, lobby)
    assert not await gets_export(server.carol, lobby)


async def test_a_challenge_that_was_listed_cannot_be_taken_once_its_channel_is_hidden(server):
    lobby = server.guild.create_text_channel("lobby")
    await server.env.settle()
    await server.alice.slash(server.channel, "blob challenge")
    listing = (await server.carol.slash(lobby, "match open")).response
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert "can't see" in privately(await server.carol.select(listing, ["1"]))
    assert await server.latest_id() is None
