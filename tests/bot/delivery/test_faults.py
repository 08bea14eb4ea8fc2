"""Passing faults: every post still goes out, in order, and holds up no other channel."""

import discord
import pytest

from bot.posts import Post
from data.store.outbox import Lane
from tests.faults import at_once, http_error, posts_to, reset, wait
from tests.server import text_of

PASSING = {
    "503": http_error(503),
    "500 after discord.py's own five tries": http_error(500),
    "reset": reset(),
    "timeout": TimeoutError(),
    "429 from the proxy": http_error(429),
}


async def queue(server, lane, *texts):
    with server.env._bot_scope():
        async with server.bot.db.transaction() as tx:
            for text in texts:
                server.bot.outbox.queue(tx, lane, Post(content=text))
    await wait(server, 0)


def said(channel):
    return [message.content for message in channel.history()]


@pytest.mark.parametrize("fault", PASSING)
async def test_retries_start_at_a_second_and_double_and_posts_keep_their_order(server, wire, fault):
    path = posts_to(server.channel)
    wire.fail(path, PASSING[fault], times=4)
    await queue(server, Lane("channel", server.channel.id), "one", "two")
    await wait(server, 2)
    await queue(server, Lane("channel", server.channel.id), "three")
    await wait(server, 13)
    assert wire.tries(path) == [0, 1, 3, 7, 15, 15, 15]
    assert said(server.channel) == ["one", "two", "three"]


async def test_retries_are_at_most_five_minutes_apart_and_never_given_up(server, wire):
    path = posts_to(server.channel)
    wire.fail(path, http_error(503))
    await queue(server, Lane("channel", server.channel.id), "one")
    await wait(server, 3600)
    assert wire.tries(path)[-1] - wire.tries(path)[-2] == 300
    wire.mend()
    await wait(server, 300)
    assert said(server.channel) == ["one"]


@pytest.mark.parametrize(
    ("error", "seconds"),
    [
        (discord.RateLimited(900), 900),
        (http_error(429, **{"Retry-After": "3000"}), 3000),
        (http_error(401), 300),
    ],
)
async def test_a_long_rate_limit_or_a_dead_token_is_sat_out(server, wire, error, seconds):
    path = posts_to(server.channel)
    wire.fail(path, error, times=1)
    await queue(server, Lane("channel", server.channel.id), "one")
    await wait(server, seconds)
    assert wire.tries(path) == [0, seconds]
    assert said(server.channel) == ["one"]


async def test_a_repeat_carries_the_same_nonce_even_after_a_restart(server, wire):
    path = posts_to(server.channel)
    wire.fail(path, reset(), times=1, arrives=True)
    await queue(server, Lane("channel", server.channel.id), "one", "two")
    async with server.offline(5):
        pass
    first, repeat, second = [r.json for r in server.env.http_requests if r.path == path]
    assert first["nonce"] == repeat["nonce"] != second["nonce"]
    assert first["enforce_nonce"] and len(first["nonce"]) <= 25


async def test_a_repeat_of_a_deleted_message_counts_as_sent(server, wire):
    await server.duel()
    thread = await server.board()
    wire.fail(posts_to(thread), http_error(404, 10008), times=1)
    await wait(server, 60)
    assert len(wire.tries(posts_to(thread))) == 1
    assert (await server.match()).board_id == thread.id


async def test_a_stuck_board_delays_no_other_match_and_not_its_own_play(server, wire):
    stuck, other = await server.duel(), await server.duel()
    boards = [await server.board(stuck), await server.board(other)]
    wire.fail(posts_to(boards[0]), http_error(503))
    await wait(server, 120)
    assert [len(board.history()) for board in boards] == [1, 3]
    assert (await server.match(stuck)).turn == 3, "its players have had each turn by DM"
    wire.mend()
    await wait(server, 3)
    footers = [message.embeds[0].footer.text for message in boards[0].history()]
    assert footers == [f"Now choosing: Round 1, turn {turn}" for turn in (1, 2, 3)]


async def test_a_thread_whose_making_was_never_confirmed_is_found_again(server, wire):
    wire.fail("/channels/*/threads", reset(), times=1, arrives=True)
    wire.fail("/channels/*/threads", http_error(400, 160004), times=1)
    async with at_once(server):
        await server.alice.slash(server.channel, "blob practice")
    await wait(server, 1)
    (thread,) = server.channel.threads
    assert "Round 1, turn 1" in text_of(thread.last_message)


async def test_opening_dms_too_quickly_is_tried_again(server, wire):
    wire.fail("/users/@me/channels", http_error(400, 40003), times=2)
    await queue(server, Lane("dm", server.alice.id), "one")
    await wait(server, 3)
    assert said(server.alice.user.dm_channel) == ["one"]


async def test_a_dm_channel_is_opened_once_for_good(server, wire):
    await queue(server, Lane("dm", server.alice.id), "one")
    await server.restart()
    await queue(server, Lane("dm", server.alice.id), "two")
    assert said(server.alice.user.dm_channel) == ["one", "two"]
    assert len(wire.tries("/users/@me/channels")) == 1


async def test_a_backlog_goes_out_without_a_burst(server, wire):
    channels = [server.guild.create_text_channel(f"c{number}") for number in range(45)]
    async with server.bot.db.transaction() as tx:
        for channel in channels:
            server.bot.outbox.queue(tx, Lane("channel", channel.id), Post(content="one"))
        tx.on_commit.clear()  # As if the bot had died straight after the commit.
    await server.restart()
    await wait(server, 12)
    assert wire.tries("/channels/*/messages") == [0] * 20 + [6] * 20 + [12] * 5
