"""A board never waits long for its thread."""

import asyncio

import discord
import pytest

from tests.faults import at_once, http_error, wait
from tests.server import buttons_of

THREADS = "/channels/*/messages/*/threads"


async def test_a_long_429_leaves_the_match_in_its_channel_and_is_not_drawn_twice(server, wire):
    wire.fail(THREADS, discord.RateLimited(219), times=1)
    for _ in range(2):
        await server.duel(clock="1d")
        assert "Block" in buttons_of(server.channel.last_message)
    assert len(wire.tries(THREADS)) == 1
    await wait(server, 220)
    await server.duel()
    assert (await server.match()).in_thread


@pytest.mark.parametrize(("clock", "seconds"), [("60s", 6), ("1d", 60)])
async def test_a_failing_request_gets_a_tenth_of_the_clock(server, wire, clock, seconds):
    wire.fail(THREADS, http_error(503))
    async with at_once(server):
        offer = await server.alice.slash(server.channel, "blob practice", clock=clock)
    await wait(server, seconds + 5)
    assert offer.response and len(wire.tries(THREADS)) > 1
    assert "Block" in buttons_of(server.channel.last_message)


async def test_a_request_that_the_library_is_sitting_out_is_left_behind(server, monkeypatch):
    async def sit_out(*_, **__):
        await asyncio.sleep(25)
        raise http_error(403)

    monkeypatch.setattr(discord.PartialMessage, "create_thread", sit_out)
    monkeypatch.setattr("bot.delivery.threads.LEAST_WAIT", 0.01)
    await server.alice.slash(server.channel, "foes start")
    await wait(server, 1)
    assert buttons_of(server.channel.last_message)
    await wait(server, 25)
