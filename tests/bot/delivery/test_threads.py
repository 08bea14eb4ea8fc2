"""A board never waits long for its thread."""

import asyncio

import discord
import pytest

from tests.cogs.cups.steps import hold
from tests.faults import at_once, http_error, wait
from tests.moderating import forfeit
from tests.server import buttons_of

THREADS = "/channels/*/messages/*/threads"


async def test_after_a_long_429_matches_start_in_the_channel_and_move_to_their_threads(
    server, wire
):
    wire.fail(THREADS, discord.RateLimited(219), times=1)
    for _ in range(2):
        await server.duel(clock="1d")
        assert "Block" in buttons_of(server.channel.last_message)
    assert len(wire.tries(THREADS)) == 1
    await server.restart()
    await wait(server, 220)
    for match_id in (1, 2):
        assert (await server.match(match_id)).in_thread
        await server.alice.click(await server.last_post(match_id), label="Block")
        assert (await server.match(match_id)).input_count == 1


async def test_a_match_that_ends_in_the_channel_gets_no_thread_afterwards(server, wire):
    wire.fail(THREADS, discord.RateLimited(219), times=1)
    await forfeit(server, server.bob, await server.duel(clock="1d"))
    await wait(server, 220)
    assert server.channel.threads == []


@pytest.mark.parametrize(("clock", "seconds"), [("60s", 6), ("1d", 60)])
async def test_a_failing_request_gets_a_tenth_of_the_clock(server, wire, clock, seconds):
    wire.fail(THREADS, http_error(503))
    async with at_once(server):
        offer = await server.alice.slash(server.channel, "blob practice", clock=clock)
    await wait(server, seconds + 5)
    assert offer.response and len(wire.tries(THREADS)) > 1
    assert "Block" in buttons_of(server.channel.last_message)


async def test_a_request_that_the_library_holds_back_delays_no_board(server, monkeypatch):
    create = discord.PartialMessage.create_thread

    async def sit_out(*arguments, **options):
        monkeypatch.setattr(discord.PartialMessage, "create_thread", create)
        await asyncio.sleep(290)
        return await create(*arguments, **options)

    monkeypatch.setattr(discord.PartialMessage, "create_thread", sit_out)
    monkeypatch.setattr("bot.delivery.threads.REQUEST_WAIT", 0.05)
    for _ in range(2):
        await server.duel(clock="1d")
        await wait(server, 1)
        assert "Block" in buttons_of(server.channel.last_message)
    await wait(server, 290)
    assert ["Block" in buttons_of(t.last_message) for t in server.channel.threads] == [True, True]


async def test_a_cups_matches_wait_for_their_threads_and_their_clocks_wait_too(server, wire):
    wire.fail(THREADS, discord.RateLimited(290), times=1)
    await hold(server, size=6, clock="1h")
    await wait(server, 280)
    assert len(wire.tries(THREADS)) == 1
    assert not any("Block" in buttons_of(message) for message in server.channel.history())
    await wait(server, 10)
    for match_id in (1, 2):
        match = await server.match(match_id)
        assert match.in_thread and round(match.deadline - match.created_at) == 290 + 3600
        assert any("Block" in buttons_of(m) for m in (await server.board(match_id)).history())
