import threading
from random import Random

import pytest

from bot.referee import replay
from tests import playing
from tests.moderating import elsewhere, forfeit, order, under_way, win
from tests.server import buttons_of, privately, text_of


async def verify(server):
    return privately(await server.alice.slash(server.channel, "match verify"))


async def test_history_lists_results_from_the_members_side_and_opens_a_replay(server):
    await win(server, server.alice, server.bob)
    await order(server, "end", match=await server.duel(), result="void")
    await server.duel()
    listed = await server.carol.slash(server.channel, "match history", member=server.bob)
    assert [
        line.split(" Blob")[0] for line in listed.response.embeds[0].description.split("\n")
    ] == [
        "🚫 Void · \\#2",
        "▫️ Lost · \\#1",
    ]
    assert "Replay of match #1" in privately(await server.carol.select(listed.response, ["1"]))
    none = await server.bob.slash(server.channel, "match history", game="ki")
    assert "no finished matches" in privately(none)


async def test_a_replay_steps_through_each_reveal_off_the_event_loop(
    server, monkeypatch, local_jobs
):
    threads, frame = set(), replay.frame
    monkeypatch.setattr(
        replay, "frame", lambda *given: threads.add(threading.current_thread()) or frame(*given)
    )
    match_id = await server.duel()
    for action in ("walk forward", "grab"):
        await server.alice.send_dm(action)
        await server.bob.send_dm("nothing")
    await forfeit(server, server.bob, match_id)
    step = (await server.alice.slash(server.channel, "match replay")).response
    assert "step 1 of 4" in step.content
    assert buttons_of(step) == {
        "Start": False,
        "Back": False,
        "Next": True,
        "End": True,
        "Match menu": True,
    }
    await server.restart()
    step = (await server.alice.click(step, label="Next")).response
    assert "Walk Forward" in text_of(step)
    assert "Grab" not in text_of(step)
    assert len(step.attachments) == 1
    assert "Grab" in privately(await server.alice.select(step, ["2"]))
    assert "**Alice** wins" in privately(await server.alice.click(step, label="End"))
    assert threading.current_thread() not in threads


@pytest.mark.parametrize(
    ("game", "prompt"),
    [
        ("blob", "Choose in secret"),
        ("ki", "Post moves"),
        ("zomblobs", "Take turn"),
        ("foes", "anyone can back"),
    ],
)
async def test_a_replay_does_not_ask_for_a_move(server, game, prompt):
    match = await playing.start(server, game)
    (thread,) = server.channel.threads
    assert any(prompt in text_of(post) for post in thread.history())
    await order(server, "end", match=match.id, result="void")
    step = (await server.alice.slash(server.channel, "match replay")).response
    assert "step 1 of" in step.content
    assert f"#{match.id}" in step.embeds[0].title
    assert prompt not in text_of(step)


async def test_an_open_or_foreign_match_cannot_be_looked_into(server):
    finished, running = await win(server, server.alice, server.bob), await server.duel()
    stranger, hall = elsewhere(server, server.carol.user)
    for name in ("match replay", "match verify"):
        assert "isn't over" in privately(
            await server.bob.slash(server.channel, name, match=running)
        )
        assert "no match" in privately(await stranger.slash(hall, name, match=finished))


async def test_verify_notices_a_seed_that_was_swapped(server):
    await forfeit(server, server.alice, (await under_way(server, "foes")).id)
    assert (await verify(server)).count("✅") == 2
    async with server.bot.db.transaction() as tx:
        tx.run("UPDATE matches SET seed = 'loaded'")
    said = await verify(server)
    assert "❌ The seed does not fit" in said
    assert "❌ Playing its inputs again" in said


async def test_verify_does_not_vouch_for_a_post_that_is_gone(server):
    await forfeit(server, server.alice, (await playing.start(server, "brawl")).id)
    (opening,) = [post for post in server.channel.history() if "SHA-256" in post.content]
    server.env.backend.delete_message(server.channel.id, opening.id)
    said = await verify(server)
    assert "can't find or read its opening post" in said
    assert said.count("✅") == 1


async def test_a_replay_says_who_decided_a_match_that_a_moderator_ended(server):
    await order(server, "end", match=await server.duel(), result="Alice", reason="Bob was rude")
    start = await server.bob.slash(server.channel, "match replay")
    assert "Morgan" not in privately(start)
    end = privately(await server.bob.click(start.response, label="End"))
    assert f"Morgan ({server.mod.mention}), as moderator, ended the match. Reason: Bob was" in end
    assert "without dice.\n✅" in await verify(server)


async def test_history_says_who_backed_the_champion(server):
    match = await playing.start(server, "foes", creatures=2)
    for number, member in enumerate((server.bob, server.carol), 1):
        await member.slash(await server.board(), "foes back", creature=str(number))
    while not (match := await server.match()).over:
        await playing.play_on(server, match, Random(1))
    shown = [
        privately(await member.slash(server.channel, "match history"))
        for member in (server.bob, server.carol)
    ]
    assert sorted("Backed the champion" in text for text in shown) == [False, True]
