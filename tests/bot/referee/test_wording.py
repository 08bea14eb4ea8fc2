"""Posts are worded after the commit, and from the log if the bot has restarted meanwhile."""

import json
from random import Random

import pytest

from tests import playing
from tests.faults import wait
from tests.server import text_of


@pytest.mark.parametrize("game", ["blob", "brawl", "foes", "freeform", "ki", "zomblobs"])
async def test_a_report_reads_the_same_from_the_log_after_later_turns(server, monkeypatch, game):
    worded, word, rng = [], server.bot.outbox.word, Random(1)

    async def noting(report, update):
        worded.append((report, posts := await word(report, update)))
        return posts

    monkeypatch.setattr(server.bot.outbox, "word", noting)
    await (await playing.challenge(server, game, server.alice, server.bob))()
    members = {member.id: member for member in (server.alice, server.bob)}
    for _ in range(5):
        match = await server.match()
        move = playing.next_move(match, rng)
        await playing.give(server, match, members[match.seats[move.seat].user_id], move.do, rng)
    await wait(server, 1)
    on_the_board = [(report, posts) for report, posts in worded if report.seat is None]
    assert len(on_the_board) >= 3
    for report, posts in on_the_board:
        assert await word(report, None) == posts


async def test_turns_played_while_discord_is_down_are_each_posted_after_a_restart(server):
    match_id = await server.duel()
    board = await server.board()
    before = len(board.history())
    with server.bot.outbox.held():
        for turn, action in enumerate(("walk forward", "block"), 1):
            async with server.bot.referee.edit(match_id) as edit:
                edit.move(server.alice.id, action, turn)
                edit.move(server.bob.id, "no action", turn)
        async with server.bot.referee.edit(match_id) as edit:
            edit.move(server.alice.id, "heavy attack")
    stored = await server.bot.db.read.column("SELECT body FROM outbox WHERE lane = 'board'")
    assert [json.loads(body)["last_input"] for body in stored] == [2, 4]
    assert len(board.history()) == before

    await server.restart()
    first, second = board.history()[before:]
    assert "turn 1" in first.embeds[0].title and "Alice: **Walk Forward**" in text_of(first)
    assert "turn 2" in second.embeds[0].title and "Alice: **Block**" in text_of(second)
    to_bob = server.bob.user.dm_channel.history()[-2:]
    assert ["Walk Forward**" in text_of(dm) for dm in to_bob] == [True, False]
    assert not any("Heavy Attack**" in text_of(post) for post in (first, second, *to_bob))


async def test_a_match_that_no_longer_replays_has_its_position_posted(server, caplog):
    match_id = await server.duel()
    with server.bot.outbox.held():
        async with server.bot.referee.edit(match_id) as edit:
            edit.move(server.alice.id, "block")
            edit.move(server.bob.id, "block")
    async with server.bot.db.transaction() as tx:
        tx.run("UPDATE inputs SET body = json_set(body, '$.do', 'fly')")
    await server.restart()
    assert "can't be replayed" in caplog.text
    assert (await server.match()).unshown_from is None
    await server.alice.click(await server.last_post(), label="Block")
    assert (await server.match()).input_count == 3
