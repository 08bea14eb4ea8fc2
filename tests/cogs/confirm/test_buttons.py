import json

from bot.durations import now
from bot.posts import Button, Post
from data.store.outbox import Lane
from tests.faults import at_once, wait
from tests.moderating import ask, confirm, forfeit, logged, next_turn, win
from tests.server import buttons_of, privately

CHANGED = "things have changed"


async def test_a_changed_preview_needs_a_press_of_its_own_and_then_applies_once(server):
    match = await server.match(await server.duel(clock="3d"))
    asked = await ask(server, "skip", match=match.id)
    turn = (await next_turn(server, match)).turn
    async with at_once(server):
        first, second = [await confirm(server.mod, asked) for _ in range(2)]
    assert CHANGED in privately(first)
    assert "finished already" in privately(second)
    assert (await server.match()).turn == turn
    await server.restart()
    async with at_once(server):
        for _ in range(2):
            await confirm(server.mod, first)
    assert (await server.match()).turn == turn + 1
    assert [act.act for act in await logged(server)] == ["skip"]


async def test_of_cancel_and_agree_only_the_first_press_counts(server):
    await server.duel()
    for labels, over in ((("Cancel", "Forfeit"), False), (("Forfeit", "Cancel"), True)):
        asked = await server.bob.slash(server.channel, "match forfeit")
        async with at_once(server):
            _, late = [await server.bob.click(asked.response, label=label) for label in labels]
        assert "finished already" in privately(late)
        assert (await server.match()).over == over


async def test_a_ban_ends_no_match_that_its_preview_left_out(server):
    await server.duel()
    asked = await ask(server, "ban", member=server.bob, open_matches="void")
    await server.duel(first=server.carol)
    again = await confirm(server.mod, asked)
    assert "#1 and #2" in privately(again)
    assert not (await server.match(1)).over
    await forfeit(server, server.bob, 1)
    await forfeit(server, server.bob, 2)
    assert CHANGED in privately(await confirm(server.mod, again))
    assert await logged(server) == []


async def test_a_season_crowns_only_the_leader_whom_its_preview_named(server):
    await win(server, server.alice, server.bob)
    asked = await ask(server, "season")
    assert "Blob Fighter: Alice" in privately(asked)
    await win(server, server.carol, server.alice)
    assert "Blob Fighter: Carol" in privately(await confirm(server.mod, asked))
    assert await logged(server) == []


async def test_a_button_of_the_last_release_gets_a_fresh_preview(server):
    await win(server, server.alice, server.bob)
    await server.duel(clock="3d")
    why = {"reason": "Old"}
    stored = {
        "mod.order": {"order": {"act": "skip", "match_id": 2, "turn": 1} | why},
        "mod.correct": {"match_id": 1, "winners": None} | why,
        "mod.ban": {"member_id": server.bob.id, "seconds": None, "open_matches": "void"} | why,
        "mod.season": {"number": 1, "name": "Winter"} | why,
    }
    for route, body in stored.items():
        with server.env._bot_scope():
            async with server.bot.db.transaction() as tx:
                draft_id = await tx.value(
                    "INSERT INTO drafts (user_id, saved_at, body) VALUES (?, ?, ?) RETURNING id",
                    (server.mod.id, now(), json.dumps(body)),
                )
                old = Post(content="?", rows=((Button(label="Yes", id=f"{route}:{draft_id}"),),))
                server.bot.outbox.queue(tx, Lane("channel", server.channel.id), old)
        await wait(server, 0)
        fresh = await server.mod.click(server.channel.last_message, label="Yes")
        assert "Cancel" in buttons_of(fresh.response), route
    assert await logged(server) == []
