"""What the board and the receipts tell a player who follows a match on a phone."""

from tests.cogs.blob.test_choosing import dm, pending
from tests.cogs.blob.test_reviews import play
from tests.cogs.blob.test_whole_matches import ROUND
from tests.server import buttons_of, privately, text_of


async def test_the_post_that_ends_a_round_shows_the_blow_and_then_the_fresh_start(server):
    await server.duel()
    await play(server, ROUND)
    (embed,) = (await server.last_post()).embeds
    assert embed.title == "Round 1, turn 6 · Blob Fighter #1"
    assert "Grab Attack hits" in embed.description and "Round 2" not in embed.description
    alice, bob, then = (field.value for field in embed.fields)
    assert "Space J" in alice and "9 HP" in bob and "Off the stage" in bob
    assert then.startswith("Round 2: Alice starts on E")


async def test_two_turns_in_one_post_are_kept_apart(server, monkeypatch, local_jobs):
    monkeypatch.setattr("rules.blob.game.BlobFighter.computer_move", lambda *_: "walk backward")
    await server.alice.slash(server.channel, "blob practice")
    await server.alice.click(await server.last_post(), label="Heavy Attack")
    (embed,) = (await server.last_post()).embeds
    assert embed.title.startswith("Round 1, turn 1")
    assert "\n\n**Then turn 2**\nAlice: **No Action** (can't act)" in embed.description


async def test_the_computer_does_not_answer_an_action_that_just_missed_the_clock(server):
    await server.alice.slash(server.channel, "blob practice")
    await server.env.advance_time(61)
    await server.alice.send_dm("grab")
    assert "earlier turn" in dm(server.alice).content
    await server.alice.user.click(dm(server.alice), label="Play Grab Attack now")
    assert (await server.match()).state.turn == 3


async def test_a_player_can_look_up_their_own_choice_and_nobody_elses(server):
    await server.duel()
    board = await server.last_post()
    await server.alice.send_dm("grab")
    assert "**Grab Attack**" in privately(await server.alice.click(board, label="My pick"))
    assert "haven't chosen" in privately(await server.bob.click(board, label="My pick"))
    assert "aren't playing" in privately(await server.carol.click(board, label="My pick"))


async def test_no_action_typed_for_a_turn_that_could_not_be_played_does_not_cost_the_next(server):
    await server.duel()
    await play(server, ["Heavy Attack"])
    await server.bob.send_dm("wb")
    await server.alice.send_dm("no action")
    assert "nothing was played. Your last action was **No Action**" in dm(server.alice).content
    assert await pending(server) == (None, None)
    await server.env.advance_time(11)
    await server.alice.send_dm("no action")
    assert await pending(server) == ("no action", None)


async def test_an_action_typed_just_after_the_clock_ran_out_says_which_turn_it_is_for(server):
    await server.duel()
    await server.bob.send_dm("block")
    await server.env.advance_time(61)
    await server.alice.send_dm("grab")
    assert "turn 2" in dm(server.alice).content and "had just ended" in dm(server.alice).content
    assert await pending(server) == ("grab attack", None)


async def test_a_late_press_says_what_was_played_and_offers_the_action_again(server):
    await server.duel()
    first = await server.last_post()
    await play(server, ["Block"])
    late = await server.alice.click(first, label="Grab Attack")
    assert "Your last action was **Block**" in text_of(late)
    assert list(buttons_of(late.response)) == ["Play Grab Attack now"]
    assert await pending(server) == (None, None)
