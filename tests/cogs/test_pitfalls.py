"""Faults that other Discord bots are known for. Slow commands are in tests/bot/test_answers.py."""

import asyncio
from collections import Counter
from random import Random

import discord
import pytest

from bot.posts import Post, Section
from rules.catalog import GAMES
from tests import playing
from tests.faults import at_once, wait
from tests.moderating import forfeit
from tests.server import buttons_of, components_of, privately, text_of

every_game = pytest.mark.parametrize("game", GAMES)


async def logged(server):
    return await server.bot.db.read.column("SELECT body FROM inputs ORDER BY id")


async def reach_a_single_mover(server, game, rng):
    """A match in which the next move ends the turn and hands it to someone else, if anyone."""
    match = await playing.start(server, game)
    while True:
        move = playing.next_move(match, rng)
        trial = await server.match()
        ends_turn = trial.run.apply(move).step.new_turn
        if ends_turn and (
            game in ("blob", "foes", "freeform") or move.seat not in trial.run.waiting
        ):
            return match, move
        match = await playing.play_on(server, match, rng)


class Clicks(Random):
    """Always takes the way in that is a button."""

    def random(self):
        return 0.9


@every_game
async def test_a_move_sent_twice_at_once_counts_once(server, game):
    match, move = await reach_a_single_mover(server, game, Random(1))
    member = (server.alice, server.bob)[move.seat]
    async with at_once(server):
        for _ in range(2):
            await playing.give(server, match, member, move.do, Clicks())
    assert (await server.match()).input_count == match.input_count + 1
    await server.assert_replays()


async def test_two_quick_clicks_on_accept_start_one_match(server):
    posted = await server.alice.slash(server.channel, "blob challenge")
    async with at_once(server):
        for member in (server.bob, server.bob, server.carol):
            await member.click(posted.response, label="Accept")
    assert await server.latest_id() == 1
    assert "playing match #1" in text_of(posted.response)


@every_game
async def test_two_quick_clicks_on_practice_start_one_match(server, game):
    page = (await server.alice.slash(server.channel, "help", game=game)).response
    async with at_once(server):
        for _ in range(2):
            await server.alice.click(page, label="Practice")
    assert await server.latest_id() == 1
    await wait(server, 4)
    await server.alice.click(page, label="Practice")
    assert await server.latest_id() == 2


async def test_two_quick_clicks_on_rematch_by_each_player_make_one_match(server):
    await forfeit(server, server.alice, await server.duel())
    final = await server.last_post()
    await server.alice.click(final, label="Rematch")
    assert "already" in privately(await server.alice.click(final, label="Rematch"))
    await server.bob.click(final, label="Rematch")
    assert await server.latest_id() == 2
    assert await server.bot.db.read.column("SELECT host_id FROM challenges") == []


async def test_both_players_clicking_at_once_are_both_counted(server):
    await server.duel()
    board = await server.last_post()
    async with at_once(server):
        await server.alice.click(board, label="Block")
        await server.bob.click(board, label="Grab Attack")
    assert ((await server.match()).turn, len(await logged(server))) == (2, 2)


@pytest.mark.parametrize("first", ["click", "clock"])
async def test_a_click_as_the_clock_runs_out_is_played_or_refused_and_never_both(server, first):
    await server.duel()
    board = await server.last_post()
    await server.bob.click(board, label="Block")
    await wait(server, 59)
    gate, load = asyncio.Event(), server.bot.referee.load

    async def held_load(match_id):
        await server.env.external_wait(gate.wait(), reason="both must be at the lock")
        return await load(match_id)

    server.bot.referee.load = held_load
    server.bot.clocks._disarm()
    server.env.backend.advance_clock(1)
    async with at_once(server):
        for step in (first, "clock" if first == "click" else "click"):
            if step == "click":
                result = await server.alice.click(board, label="Grab Attack")
            else:
                with server.env._bot_scope():
                    server.bot.tasks.spawn(server.bot.referee.expire(1))
            for _ in range(20):
                await asyncio.sleep(0)
        gate.set()
    del server.bot.referee.load
    _, second = await logged(server)
    if first == "click":
        assert "grab attack" in second and "Both are in" in privately(result)
    else:
        assert "expired" in second and "nothing was played" in privately(result)
    assert (await server.match()).turn == 2


async def test_messages_are_still_edited_and_posted_long_after_15_minutes(server):
    posted = await server.alice.slash(server.channel, "blob challenge", clock="3d")
    await wait(server, 3600)
    await server.bob.click(posted.response, label="Accept")
    assert "playing match #1" in text_of(posted.response)
    await wait(server, 3 * 86400)
    assert "turn 2" in text_of(await server.last_post())
    assert not [request for request in server.env.http_requests if "/webhooks/" in request.path]


@every_game
async def test_every_button_on_a_board_answers_after_a_restart_and_a_views_timeout(server, game):
    await playing.start(server, game, **{} if game == "foes" else {"clock": "3d"})
    board = await server.last_post()
    await server.alice.slash(server.channel, "match status")
    await server.restart()
    with server.env._bot_scope():  # Another view with the very same ids, which then times out.
        server.bot._connection.store_view(discord.ui.View.from_message(board, timeout=10), 1)
    await wait(server, 1000)
    buttons = [c for c in components_of(board) if c["type"] == 2 and not c.get("disabled")]
    assert buttons
    for button in buttons:
        result = await server.alice.click(board, custom_id=button["custom_id"])
        assert result.acknowledged and "know that button" not in text_of(result)


async def test_a_form_that_was_open_during_a_restart_still_submits(server):
    match = await playing.start(server, "ki")
    member = (server.alice, server.bob)[match.run.waiting[0]]
    shown = await member.click(await server.last_post(), custom_id=f"ki.form:1:{match.turn}")
    await server.restart()
    preview = await member.submit_modal(shown, {"1": "punch"})
    await member.click(preview.response, label="Post")
    assert (await server.match()).input_count == 1


async def test_a_board_too_big_for_one_message_arrives_whole_with_its_buttons(server, monkeypatch):
    await server.duel()
    adapter, lines = server.bot.referee.adapters["blob"], [f"Blow number {n}." for n in range(1500)]
    usual = adapter.board

    def huge(update) -> Post:
        return usual(update).but(sections=(Section(name="Report", text="\n".join(lines)),))

    monkeypatch.setattr(adapter, "board", huge)
    await wait(server, 60)
    status = await server.alice.slash(server.channel, "match status")
    posts = (await server.board()).history()
    for text in ("\n".join(map(text_of, posts)), text_of(status)):
        assert [line for line in text.splitlines() if line.startswith("Blow")] == lines
    assert "Block" in buttons_of(posts[-1]) and "Block" in buttons_of(status.followups[-1])


async def test_two_matches_with_one_name_can_each_be_picked(server):
    await server.duel()
    await server.duel()
    first, second = await server.alice.autocomplete(server.channel, "blob act", "match", "Bob")
    assert first["name"] != second["name"]
    await server.alice.slash(server.channel, "blob act", action="block", match=second["value"])
    assert [(await server.match(n)).input_count for n in (1, 2)] == [0, 1]


@pytest.mark.parametrize("sent", ["value", "name"])  # Phones sometimes send the label.
async def test_two_characters_with_one_name_can_each_be_picked(server, sent):
    for member, bio in ((server.alice, "The elder"), (server.bob, "The younger")):
        await member.slash(server.channel, "ki create", name="Twin " * 15, bio=bio)
    choices = await server.carol.autocomplete(server.channel, "ki sheet", "character", "twin")
    elder, younger = [
        text_of(await server.carol.slash(server.channel, "ki sheet", character=choice[sent]))
        for choice in choices
    ]
    assert "The elder" in elder and "The younger" in younger


async def test_two_targets_with_one_name_can_each_be_picked(server):
    members = [server.alice, server.bob, server.carol]
    choices = await server.alice.autocomplete(server.channel, "brawl lobby", "fighter", "")
    fighter = choices[0]["value"]
    lobby = await server.alice.slash(server.channel, "brawl lobby", players=3, fighter=fighter)
    for member in members[1:]:
        asked = await member.click(lobby.response, label="Join")
        await member.select(asked.response, [fighter])
    (seat,) = (await server.match()).run.waiting
    first, second = await members[seat].autocomplete(server.channel, "brawl attack", "target", "")
    assert first["name"] != second["name"]
    await members[seat].slash(server.channel, "brawl attack", move="grapple", target=second["name"])
    assert f"at seat {max({0, 1, 2} - {seat})}" in (await logged(server))[0]


async def test_commands_are_registered_once_and_only_globally(server):
    server.env.create_guild("Joined later")
    await server.restart()
    registered = server.env.backend.commands
    assert list(registered) == [None]
    names = Counter(name for name, _ in registered[None])
    assert {*GAMES, "match", "mod"} <= set(names) and max(names.values()) == 1
