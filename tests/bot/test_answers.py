"""A command that took effect never passes for a failure, and one that failed takes none."""

import asyncio

import pytest

from bot.delivery.interactions import ANSWER_LOST
from tests.faults import ANSWERS, at_once, http_error, reset, wait
from tests.server import buttons_of, privately, text_of


def slow_down(monkeypatch, owner, name, seconds):
    quick = getattr(owner, name)

    async def slow(*arguments, **options):
        await asyncio.sleep(seconds)
        return await quick(*arguments, **options)

    monkeypatch.setattr(owner, name, slow)


@pytest.mark.parametrize("by", ["command", "button"])
async def test_a_slow_move_is_acknowledged_in_time_and_answered_later(server, monkeypatch, by):
    await server.duel()
    board = await server.last_post()
    slow_down(monkeypatch, server.bot.referee, "load", 20)
    async with at_once(server):
        if by == "command":
            result = await server.alice.slash(server.channel, "blob act", action="block")
        else:
            result = await server.alice.click(board, label="Block")
    await wait(server, 2.9)
    assert result.deferred
    await wait(server, 18)
    monkeypatch.undo()
    answer = result.followups[0] if by == "button" else result.response
    assert "**Block** is in" in answer.content and answer.ephemeral
    assert text_of(await server.last_post()) == text_of(board)
    assert (await server.match()).input_count == 1


async def test_a_slow_challenge_is_still_posted_for_all_to_see(server, monkeypatch):
    slow_down(monkeypatch, server.bot.lobby, "pair_or_post", 20)
    async with at_once(server):
        await server.alice.slash(server.channel, "blob challenge")
    await wait(server, 21)
    assert "Accept" in buttons_of(server.channel.last_message)


@pytest.mark.parametrize("arrives", [False, True])
async def test_an_answer_that_meets_a_reset_comes_exactly_once(server, wire, arrives):
    await server.duel()
    wire.fail(ANSWERS, reset(), times=1, arrives=arrives)
    result = await server.alice.click(await server.last_post(), label="Block")
    assert privately(result).count("**Block** is in") == 1
    assert ANSWER_LOST not in server.alice.user.dm_channel.last_message.content


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_deferral_that_meets_a_reset_still_leads_to_the_answer(
    server, wire, monkeypatch, arrives
):
    await server.duel()
    slow_down(monkeypatch, server.bot.referee, "load", 20)
    wire.fail(ANSWERS, reset(), times=1, arrives=arrives)
    async with at_once(server):
        result = await server.alice.slash(server.channel, "blob act", action="block")
    await wait(server, 21)
    assert "**Block** is in" in privately(result)


async def test_a_form_that_meets_a_reset_still_opens(server, wire):
    wire.fail(ANSWERS, reset(), times=1)
    assert (await server.alice.slash(server.channel, "brawl create")).modal


@pytest.mark.parametrize("error", [reset(), http_error(404, 10062)])
async def test_a_move_whose_answer_is_lost_is_confirmed_by_dm(server, wire, error):
    await server.duel()
    board = await server.last_post()
    wire.fail(ANSWERS, error)
    async with at_once(server):
        await server.alice.click(board, label="Block")
    await wait(server, 1)
    told = server.alice.user.dm_channel.last_message.content
    assert "it went through" in told and "**Block** is in" in told


async def test_a_challenge_whose_answer_is_lost_is_posted_in_the_channel(server, wire):
    wire.fail(ANSWERS, http_error(404, 10062), times=1)
    await server.alice.slash(server.channel, "blob challenge")
    await server.bob.click(server.channel.last_message, label="Accept")
    assert (await server.match()).seats[1].user_id == server.bob.id


async def test_a_lost_answer_that_changed_nothing_sends_no_dm(server, wire):
    wire.fail(ANSWERS, http_error(404, 10062))
    await server.alice.slash(server.channel, "blob rules")
    await server.alice.slash(server.channel, "blob act", action="block")
    assert not server.alice.user.dm_channel.history()


async def test_a_click_replayed_after_discord_showed_it_as_failed_is_not_played(server):
    await server.duel()
    board = await server.last_post()
    await server.bot.on_shard_disconnect(0)
    async with at_once(server):
        await server.alice.click(board, label="Block")
        server.env.backend.advance_clock(10)
    assert (await server.match()).input_count == 0
