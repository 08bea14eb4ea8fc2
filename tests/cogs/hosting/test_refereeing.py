"""A host's acts on their running match, its quiet board, and Call a referee."""

import pytest

from bot.durations import MINUTE
from tests.cogs.hosting.steps import agree, hosted
from tests.cogs.ki.dojo import create
from tests.faults import type_unheard, wait
from tests.moderating import logged, order
from tests.server import buttons_of, privately, text_of


async def referee(server, member, act, **options):
    return await member.slash(server.channel, f"referee {act}", **options)


async def test_a_host_referees_their_own_match_by_command_and_by_button(server):
    alice, carol, other = server.alice, server.carol, await server.duel()
    match = await hosted(server, clock="10m")
    assert "Only this match's host" in privately(await referee(server, carol, "pause", match=other))
    refused = await referee(server, alice, "pause", match=match.id)
    assert "Only this match's host" in privately(refused)

    await referee(server, carol, "extend", by="5m")
    assert (await server.match()).deadline == match.deadline + 5 * MINUTE
    panel = (await referee(server, carol, "panel")).response
    await carol.click(panel, label="Pause")
    assert (await logged(server))[-1].reason == ""
    assert "Reason" not in (await server.last_post()).content
    await server.restart()
    await alice.slash(server.channel, "match resume", match=match.id)
    assert (await server.match()).paused_by == "host"
    await carol.click(panel, label="Resume")
    assert (await server.match()).paused_by is None

    await agree(carol, await carol.click(panel, label="Skip turn"))
    form = await carol.click(panel, label="Rewind")
    await agree(carol, await carol.submit_modal(form, {"choice": [f"#{match.turn}"]}))
    dial, *_ = match.game.adjustables(match.state)
    form = await carol.click(panel, label="Adjust")
    await agree(carol, await carol.submit_modal(form, {"choice": [dial.key], "to": "1"}))
    changed = await server.match()
    assert changed.game.turn_label(changed.state) == match.game.turn_label(match.state)
    assert changed.game.adjustables(changed.state)[0].value == 1

    await order(server, "pause", match=match.id)
    assert "in their hands" in privately(await carol.click(panel, label="Resume"))
    await order(server, "resume", match=match.id)
    form = await carol.click(panel, label="End")
    await agree(carol, await carol.submit_modal(form, {"choice": ["#2"], "reason": "Too slow"}))
    assert (await server.match()).run.outcome.winners == (1,)
    last = (await logged(server))[-1]
    assert (last.actor_id, last.act, last.reason) == (carol.id, "end", "Too slow")
    assert await server.bot.db.read.value("SELECT count(*) FROM ratings") == 0
    story = await carol.slash(server.channel, "match story")
    assert str(match.id) in story.response.attachments[0].filename
    await server.assert_replays()


async def test_a_host_who_plays_is_banned_or_was_succeeded_has_no_powers(server):
    alice, carol, mod = server.alice, server.carol, server.mod
    await hosted(server, by=alice)
    assert "You play in" in privately(await referee(server, alice, "end", result="Alice"))

    match = await hosted(server)
    first, second = [await referee(server, carol, "end", result="void") for _ in range(2)]
    await order(server, "ban", member=carol)
    assert "banned" in privately(await agree(carol, first))
    await order(server, "unban", member=carol)
    await referee(server, mod, "takeover", match=match.id)
    assert "Only this match's host" in privately(await agree(carol, second))
    after = await server.match()
    assert (after.over, after.terms.arranger_id, after.terms.rated) == (False, mod.id, False)


async def test_a_call_goes_to_the_host_and_then_to_the_moderators(server):
    alice, carol = server.alice, server.carol
    log = server.guild.create_text_channel("log")
    await server.mod.slash(server.channel, "mod settings", log_channel=log, reason="Set-up")
    match = await hosted(server, clock="1h")
    board = await server.last_post()
    stranger = await server.member("Dana").click(board, label="Call a referee")
    assert "aren't playing" in privately(stranger)
    assert "Pause" in buttons_of((await carol.click(board, label="Call a referee")).response)

    await alice.click(board, label="Call a referee")
    assert f"/{match.terms.guild_id}/" in text_of(carol.user.dm_channel.last_message)
    assert "just called" in privately(await alice.click(board, label="Call a referee"))
    assert "calls for" not in text_of(log.last_message)
    await wait(server, 6 * MINUTE)
    await alice.click(board, label="Call a referee")
    assert f"calls for a referee in [Blob Fighter #{match.id}]" in text_of(log.last_message)

    duel = await server.duel("blob challenge")
    await server.bob.click(await server.last_post(), label="Call a referee")
    assert f"Blob Fighter #{duel}]" in text_of(log.last_message)
    await alice.slash(server.channel, "blob practice")
    assert "Call a referee" not in buttons_of(await server.last_post())


async def test_a_quiet_board_keeps_only_what_its_players_and_referees_say(server):
    dana = server.member("Dana")
    await hosted(server, quiet=True)
    board = await server.board()
    for member in (server.alice, server.carol, server.mod, dana):
        await member.send(board, "Block now")
    authors = [message.author.id for message in board.history() if message.content == "Block now"]
    assert authors == [server.alice.id, server.carol.id, server.mod.id]

    panel = (await referee(server, server.carol, "panel")).response
    await server.carol.click(panel, label="Allow talk")
    await dana.send(board, "Well played")
    assert board.last_message.content == "Well played"


@pytest.mark.parametrize("game", ["blob", "ki", "brawl"])
async def test_a_quiet_board_is_cleared_of_what_was_typed_while_the_bot_was_down(server, game):
    dana = server.member("Dana")
    for member in (server.alice, server.bob) * (game == "ki"):
        await create(server, member, member.name)
    await hosted(server, game, quiet=True)
    board, members = await server.board(), (server.alice, server.carol, server.mod, dana)
    async with server.offline(60):
        for member in members:
            type_unheard(server, member, "Good luck", board)
    await server.restart()
    authors = [message.author.id for message in board.history() if message.content == "Good luck"]
    assert authors == [server.alice.id, server.carol.id, server.mod.id]
    assert sum("This is warning" in message.content for message in board.history()) == 1
    assert (await server.match()).behind_since is None


async def test_what_was_said_before_a_board_was_made_quiet_stays_after_a_restart(server):
    await hosted(server)
    board = await server.board()
    await server.member("Dana").send(board, "Good luck")
    await wait(server, 5)
    panel = (await referee(server, server.carol, "panel")).response
    await server.carol.click(panel, label="Quiet board")
    assert (await server.match()).terms.quiet
    await server.restart()
    assert "Good luck" in [message.content for message in board.history()]
