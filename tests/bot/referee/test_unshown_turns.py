"""Nobody loses a turn that they were never shown."""

import pytest

from bot.durations import MINUTE, now
from bot.markdown import timestamp
from tests.cogs.cups.steps import export, hold
from tests.faults import deny, http_error, posts_to, wait
from tests.moderating import order
from tests.server import buttons_of

POSTS = "/channels/*/messages"


@pytest.fixture
def few_tries(monkeypatch):
    """The bot gives up 1 + 1 + 2 + 4 + 8 minutes after a refusal. A day is slow to simulate."""
    monkeypatch.setattr("bot.referee.overdue.TRIES", 4)


@pytest.mark.parametrize("command", ["blob", "brawl", "ki", "zomblobs"])
async def test_a_clock_starts_when_its_turn_arrives_even_after_a_restart(server, wire, command):
    wire.fail(POSTS, http_error(503))
    await server.alice.slash(server.channel, f"{command} practice", clock="60s")
    opened = await server.match()
    await wait(server, 200)
    async with server.offline(400):
        wire.mend()
    match = await server.match()
    assert match.input_count == opened.input_count
    assert round(match.deadline - now()) == 60
    assert timestamp(match.deadline) in (await server.last_post()).content
    await wait(server, 61)
    assert (await server.match()).input_count > opened.input_count


async def test_every_awaited_player_must_have_had_the_turn_or_have_moved(server, wire):
    await server.duel()
    wire.fail(posts_to(await server.board()), http_error(503))
    server.close_dms(server.bob)
    await wait(server, 300)
    assert (await server.match()).turn == 2
    await server.bob.slash(server.channel, "blob act", action="block")
    assert round((await server.match()).deadline - now()) == 60


async def test_a_pause_and_an_extension_keep_the_time_of_an_unshown_turn(server, wire):
    wire.fail(POSTS, http_error(503))
    await server.duel(clock="60s")
    await wait(server, 100)
    await order(server, "extend", match=1, by="30s")
    await order(server, "pause", match=1)
    assert (await server.match()).time_left == 90


async def test_a_turn_that_was_refused_everywhere_is_posted_again_and_at_last_paused(
    server, few_tries
):
    await server.duel()
    for member in (server.alice, server.bob):
        server.close_dms(member)
    deny(server, view_channel=True)
    await wait(server, 200)
    assert (await server.match()).turn == 2
    deny(server)
    await wait(server, 110)  # The refusal came at 60 s, and the tries at 120, 180 and 300 s.
    match = await server.match()
    assert match.turn == 2 and match.deadline and "Block" in buttons_of(await server.last_post())

    deny(server, view_channel=True)
    await wait(server, 16 * MINUTE)
    assert not (await server.match()).paused_by
    await wait(server, 2 * MINUTE)
    match = await server.match()
    assert (match.paused_by, match.turn, match.time_left) == ("idle", 3, 60)


async def test_a_cup_match_that_can_never_be_shown_is_void_and_played_again(server, few_tries):
    for member in (server.alice, server.bob):
        server.close_dms(member)
    members = await hold(server, size=2, clock="60s")
    deny(server, view_channel=True)
    await wait(server, 18 * MINUTE)
    assert (await server.match(1)).run.ending.end == "void"
    cup = await export(server)
    assert [match["how"] for match in cup["matches"]] == ["replayed", "playing"]
    assert set(cup["matches"][1]["players"]) == set(members)
