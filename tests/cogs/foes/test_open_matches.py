"""A backer only watches, and a paced tournament waits for nobody."""

import pytest

from bot.durations import DAY, HOUR
from tests.cogs.foes.hosting import advance, start
from tests.faults import deny, wait
from tests.server import privately, text_of


async def backed(server, **options):
    board = await start(server, **{"creatures": 8} | options)
    await server.bob.slash(board, "foes back", creature="1")
    return board


@pytest.mark.parametrize("config", [{"open_matches_per_member": 1}])
async def test_backing_neither_uses_up_the_limit_on_open_matches_nor_is_stopped_by_it(server):
    board = await backed(server)
    assert "#2 is starting" in privately(await server.bob.slash(server.channel, "blob practice"))
    await server.carol.slash(server.channel, "blob practice")
    assert "are backing" in privately(await server.carol.slash(board, "foes back", creature="2"))
    assert "the limit" in privately(await server.alice.slash(server.channel, "blob practice"))


@pytest.mark.parametrize("config", [{"threads": True}, {"threads": False}])
async def test_a_backers_match_commands_mean_the_match_that_they_play(server):
    await backed(server)
    bob, channel = server.bob, server.channel
    assert "no open matches" in privately(await bob.slash(channel, "match list"))
    await bob.slash(channel, "blob practice")
    assert [c["value"] for c in await bob.autocomplete(channel, "match forfeit", "match", "")] == [
        2
    ]
    for command in ("match list", "match status", "match forfeit"):
        said = privately(await bob.slash(channel, command))
        assert "Blob Fighter" in said
        assert "Fighting Foes" not in said


async def test_only_the_host_is_sent_word_of_a_lost_board(server):
    await backed(server, pace="1m")
    deny(server, send_messages=True, send_messages_in_threads=True)
    await wait(server, 61)
    assert "can't post match #1" in text_of(server.alice.user.dm_channel.last_message)
    assert not server.bob.user.dm_channel.history()


@pytest.mark.parametrize(("options", "hosts_move"), [({}, True), ({"pace": "4h"}, False)])
async def test_only_a_tournament_without_a_pace_is_its_hosts_move(server, options, hosts_move):
    await start(server, creatures=8, **options)
    listed = privately(await server.alice.slash(server.channel, "match list"))
    assert "Fighting Foes" in listed
    assert ("Your move" in listed) == hosts_move


async def test_a_finished_tournaments_thread_still_answers_anyone(server):
    board = await start(server, creatures=2)
    while not (await server.match()).over:
        await advance(server)
    assert "Round 1" in privately(await server.carol.slash(board, "foes eliminated"))
    assert "Host a new tournament" in privately(await server.mod.slash(board, "foes reset"))


async def test_a_paced_tournaments_host_gets_no_reminder(server):
    board = await start(server, creatures=8, pace="4h")
    posts = len(board.history())
    await wait(server, 4 * HOUR - 5)
    assert len(board.history()) == posts


async def test_a_slow_pace_is_not_taken_for_abandonment(server):
    await start(server, creatures=20, pace="14d")
    for _ in range(3):
        await wait(server, 14 * DAY + 1)
    match = await server.match()
    assert (match.over, match.turn) == (False, 4)


async def test_the_warning_about_a_forgotten_tournament_pings_only_its_host(server):
    board = await backed(server)
    await wait(server, 28 * DAY)
    assert [user.id for user in board.last_message.mentions] == [server.alice.id]


async def test_a_backer_cannot_resume_what_the_host_paused(server):
    board = await backed(server, pace="1h")
    await server.alice.slash(board, "match pause")
    paused = board.last_message
    assert "Only someone who is playing" in privately(
        await server.bob.click(paused, label="Resume")
    )
    assert "running again" in privately(await server.alice.click(paused, label="Resume"))


async def test_a_backer_who_plays_nothing_else_finds_the_tournament_from_any_channel(server):
    await backed(server)
    elsewhere = server.guild.create_text_channel("chat")
    for command in ("foes table", "match status"):
        assert "Fighting Foes #1" in privately(await server.bob.slash(elsewhere, command))
