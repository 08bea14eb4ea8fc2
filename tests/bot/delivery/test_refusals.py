"""Refusals: each is settled once, and play goes on."""

import pytest

from bot.posts import Post
from data.store import outbox
from data.store.outbox import Lane
from tests.faults import deny, http_error, posts_to, wait
from tests.server import buttons_of, text_of


async def play_a_turn(server):
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "blob act", action="block")


def dms(member):
    return member.user.dm_channel.history()


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [("/users/@me/channels", 400, 50007), (None, 403, 50007), (None, 403, 50278)],
)
async def test_closed_dms_are_tried_once_an_hour(server, wire, path, status, code):
    path = path or posts_to(server.alice.user.dm_channel)
    wire.fail(path, http_error(status, code))
    await server.alice.slash(server.channel, "blob practice", clock="3d")
    await server.alice.click(await server.last_post(), label="No Action")
    await wait(server, 3600)
    assert wire.tries(path) == [0]
    wire.mend()
    await server.alice.click(await server.last_post(), label="No Action")
    assert "turn 3" in text_of(dms(server.alice)[-1])


async def test_writing_to_the_bot_reopens_dms_at_once(server, wire):
    wire.fail(posts_to(server.alice.user.dm_channel), http_error(403, 50007), times=1)
    await server.duel()
    await server.alice.send_dm("block")
    assert "**Block** is in" in dms(server.alice)[-1].content


async def test_a_stored_dm_channel_that_discord_does_not_know_is_opened_again(server):
    async with server.bot.db.transaction() as tx:
        outbox.save_dm_address(tx, server.alice.id, 12345)
    await server.duel()
    assert "Block" in buttons_of(dms(server.alice)[-1])


@pytest.mark.parametrize(
    ("status", "code"), [(403, 160005), (400, 160006), (400, 50083), (403, 50001), (403, 50013)]
)
async def test_a_thread_that_refuses_hands_the_match_to_its_channel(server, wire, status, code):
    await server.duel()
    path = posts_to(await server.board())
    wire.fail(path, http_error(status, code))
    await play_a_turn(server)
    assert "turn 2" in text_of(server.channel.last_message)
    await play_a_turn(server)
    assert "turn 3" in text_of(server.channel.last_message)
    assert len(wire.tries(path)) == 1


@pytest.mark.parametrize("fate", ["deleted", "locked", "no permission"])
async def test_a_thread_that_players_cannot_use_hands_the_match_to_its_channel(server, fate):
    await server.duel()
    backend, thread = server.env.backend, await server.board()
    if fate == "deleted":
        backend.delete_channel(thread.id)
    elif fate == "locked":
        backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    else:
        deny(server, send_messages_in_threads=True)
    await play_a_turn(server)
    assert "turn 2" in text_of(server.channel.last_message)
    assert (await server.match()).board_id == server.channel.id


async def test_an_archived_thread_is_posted_in_though_it_is_not_cached(server):
    await server.duel()
    thread = await server.board()
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    assert server.bot.get_channel(thread.id) is None
    await play_a_turn(server)
    assert "turn 2" in text_of(thread.last_message)


@pytest.mark.parametrize(("status", "code"), [(400, 160006), (403, 50013)])
async def test_a_match_that_can_get_no_thread_stays_in_its_channel(server, wire, status, code):
    wire.fail("/channels/*/threads", http_error(status, code))
    await server.duel()
    await wait(server, 60)
    assert "turn 2" in text_of(server.channel.last_message)
    assert len(wire.tries("/channels/*/threads")) == 1


async def test_a_channel_lost_in_mid_match_is_told_once_and_taken_up_again(
    server, wire, monkeypatch
):
    # Fixed dice and fighters, so that the fight lasts through every step.
    monkeypatch.setattr("bot.chance.new_seed", lambda: "1")
    fighters = {"fighter": "Nettle", "against": "Big Tuba"}
    await server.alice.slash(server.channel, "brawl practice", clock="30m", **fighters)
    thread, before = await server.board(), len(wire.tries("/channels/*/messages"))
    deny(server, view_channel=True)
    await wait(server, 1800)
    notice, turn = dms(server.alice)
    assert "can't post match #1" in notice.content
    assert len(wire.tries("/channels/*/messages")) == before + 2, "a known refusal costs nothing"

    await server.alice.user.click(turn, label=next(iter(buttons_of(turn))))
    assert len(dms(server.alice)) == 3
    deny(server)
    posted, turn = len(thread.history()), dms(server.alice)[-1]
    await server.alice.user.click(turn, label=next(iter(buttons_of(turn))))
    assert (len(thread.history()), len(dms(server.alice))) == (posted + 1, 3)


@pytest.mark.parametrize("lost", ["embed_links", "attach_files"])
async def test_without_embeds_or_files_the_words_and_buttons_still_come(server, lost):
    await server.duel()
    deny(server, **{lost: True})
    await play_a_turn(server)
    post = await server.last_post()
    assert "turn 2" in text_of(post) and "15 HP" in text_of(post) and "Block" in buttons_of(post)
    assert not post.attachments
    assert bool(post.embeds) == (lost != "embed_links")


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (403, 400001), (400, 50035)])
async def test_a_post_refused_for_what_it_holds_goes_as_plain_text(server, wire, status, code):
    server.expects_errors = code == 50035
    await server.duel()
    thread, inbox = await server.board(), server.alice.user.dm_channel
    for place in (thread, inbox):
        wire.fail(posts_to(place), http_error(status, code), times=1)
    await play_a_turn(server)
    for place in (thread, inbox):
        assert "turn 2" in place.last_message.content and "Block" in buttons_of(place.last_message)
    await play_a_turn(server)
    assert thread.last_message.attachments and inbox.last_message.attachments


async def test_a_post_refused_in_every_form_does_not_hold_up_the_next(server, wire):
    await server.duel()
    thread = await server.board()
    wire.fail(posts_to(thread), http_error(400, 200000), times=2)
    await wait(server, 120)
    assert len(wire.tries(posts_to(thread))) == 3
    assert "turn 3" in text_of(thread.last_message)


async def test_a_stored_post_that_cannot_be_read_does_not_hold_up_the_next(server, caplog):
    server.expects_errors = True
    lane = Lane("channel", server.channel.id)
    async with server.bot.db.transaction() as tx:
        outbox.add(tx, lane, '{"hologram": 1}')
        server.bot.outbox.queue(tx, lane, Post(content="next"))
        tx.on_commit.clear()
    await server.restart()
    assert server.channel.last_message.content == "next"
    assert "Dropped a post" in caplog.text
