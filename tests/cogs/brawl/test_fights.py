"""Created fighters have Jab D8, Kick D6, Hug D10 and Duck D4 unless a test says otherwise."""

from datetime import timedelta

import discord
import pytest

from bot.durations import DAY
from tests.cogs.brawl.steps import MOTH, create, prefilled, press, upload
from tests.server import buttons_of, components_of, privately, text_of


async def moths(server, dice):
    """Alice's Moth starts against Bob's Gnat."""
    await upload(server, server.alice)
    await upload(server, server.bob, MOTH.replace("Moth", "Gnat"))
    dice.append(1)
    await server.duel("brawl challenge")
    return await server.board()


async def free_for_all(server, dice, members):
    dice.append(1)
    for member, name in zip(members, "ABCDEFGH", strict=False):
        await upload(server, member, MOTH.replace("Moth", f"Bug {name}"))
    lobby = (await members[0].slash(server.channel, "brawl lobby")).response
    for member in members[1:]:
        await member.click(lobby, label="Join")
    return lobby


async def percents(server):
    return [meter.percent for meter in (await server.match()).state.meters]


async def test_from_an_empty_database_through_two_profiles_to_a_knockout(server):
    await create(server, server.alice, "Moth", ("combo", "paralysis"))
    await create(server, server.bob, "Gnat", ("counter attack", "undodgeable"), "10-4-6-8")
    await server.duel("brawl challenge")
    assert (await server.match()).terms.clock == DAY
    while not (match := await server.match()).over:
        member, post = [server.alice, server.bob][match.state.active], await server.last_post()
        assert member.mention in post.content
        if match.turn == 2:
            await server.restart()
        before = len(server.counted_requests())
        move = ["Jab", "Kick", "Hug"][match.turn % 3]
        assert f"You used **{move}**" in privately(await press(member, post, move))
        assert len(server.counted_requests()) - before == 1

    final, (winner,) = await server.last_post(), match.run.outcome.winners
    assert final.content == f"🏆 {['**Moth** (Alice)', '**Gnat** (Bob)'][winner]} wins!"
    assert (await percents(server))[1 - winner] >= 300
    assert match.seed in text_of(final)
    assert buttons_of(final) == {"Rematch": True, "Story": True, "Replay": True}
    await server.assert_replays()


async def test_a_turns_post_has_the_dice_the_descriptions_and_the_meters(server, dice):
    await moths(server, dice)
    dice += [7, 4, 3]
    await press(server.alice, await server.last_post(), "Dust")
    post = await server.last_post()
    for words in [
        "“A faceful.”",
        "“Erratic.”",
        "D8 rolls **7** against the dodge's **4** on a D4: a hit",
        "**Gnat** takes 70%: 0% → **70%**",
        "**Gnat** counters with **Dust**",
        "**Moth** (Alice) · **30%**",
    ]:
        assert words in text_of(post)
    assert "Moth 30%; Gnat 70%, to move" in post.attachments[0].description
    assert (await post.attachments[0].read()).startswith(b"\x89PNG")


async def test_a_three_player_lobby_is_fought_to_the_last_one_standing(server, dice):
    alice, bob, carol = members = server.alice, server.bob, server.carol
    lobby = await free_for_all(server, dice, members)
    await alice.click(lobby, label="Start")

    dice += [6, 1] * 5
    asked = (await press(alice, await server.last_post(), "Bonk")).response
    assert list(buttons_of(asked)) == ["Bug B · 0%", "Bug C · 0%"]
    await press(alice, asked, "Bug B")
    post = await server.last_post()
    assert "**Bug B** (Bob) · **300%** · 💫 knocked out" in text_of(post)
    assert carol.mention in post.content
    assert "You are out" in privately(await press(bob, post, "Dust"))

    dice += [6, 1] * 5
    await press(carol, post, "Bonk")  # One opponent is left, so nothing is asked.
    assert "**Bug C** (Carol) wins!" in (await server.last_post()).content


async def test_a_lobby_needs_three_and_starts_by_itself_with_eight(server, dice):
    lobby = await free_for_all(server, dice, [server.alice, server.bob])
    assert "at least 3" in privately(await server.alice.click(lobby, label="Start"))
    for number in range(6):
        member = server.member(f"Guest {number}")
        menu = (await member.click(lobby, label="Join")).response
        await member.select(menu, ["ready:Nettle"], custom_id=components_of(menu)[0]["custom_id"])
    post = await server.last_post()
    asked = await press(server.alice, post, "Dust")
    assert list(buttons_of(asked.response))[1:] == [f"Nettle (P{n}) · 0%" for n in range(3, 9)]
    assert privately(await server.alice.click(post, label="Odds")).count("Against") == 7


@pytest.mark.parametrize("target", ["Bug C", "seat 2", "Bug C · 0%", "@carol", "mention"])
async def test_the_attack_command_takes_a_target_by_fighter_or_member(server, dice, target):
    lobby = await free_for_all(server, dice, [server.alice, server.bob, server.carol])
    await server.alice.click(lobby, label="Start")
    dice += [5, 1]
    target = target.replace("mention", server.carol.mention)
    await server.alice.slash(server.channel, "brawl attack", move="dust", target=target)
    assert await percents(server) == [0, 0, 50]


async def test_the_attack_command_suggests_your_moves_and_posts_narration_as_text(server, dice):
    board = await moths(server, dice)
    moves = await server.alice.autocomplete(board, "brawl attack", "move", "")
    targets = await server.alice.autocomplete(board, "brawl attack", "target", "")
    assert [choice["name"] for choice in [*moves, *targets]] == [
        "Dust · D8 counter attack",
        "Bonk · D6 combo",
        "Cocoon · D10 grapple",
        "Gnat · 0%",
    ]
    dice += [2, 1, 3, 1]
    await server.alice.slash(board, "brawl attack", move=moves[1]["value"], narration="*@everyone*")
    assert "> 💬 *@\u200beveryone*" in text_of(board.last_message)
    await server.bob.slash(board, "brawl attack", move=moves[0]["name"])
    assert await percents(server) == [30, 20]


async def test_a_refused_attack_hands_the_narration_back(server, dice):
    board = await moths(server, dice)
    said = privately(await server.alice.slash(board, "brawl attack", move="bnok", narration="Ha!"))
    assert "Did you mean Bonk?" in said
    assert "Your narration was: Ha!" in said


async def test_the_narrate_button_plays_a_turn_from_one_form(server, dice):
    board = await moths(server, dice)
    form = await server.alice.click(board.last_message, label="Narrate")
    dice += [5, 1]
    typed = {"move": ["attack 2"], "target": ["1"], "narration": "Lights out."}
    await server.alice.submit_modal(form, typed)
    assert "💬 Lights out.\n⚔️ **Moth** attacks **Gnat** with **Bonk**" in text_of(
        board.last_message
    )


async def test_narration_keeps_its_italics_emoji_and_spoilers_and_pings_nobody(server, dice):
    board, said = await moths(server, dice), "*Flaps* <:lamp:123456789012345678> ||hard||"
    dice += [5, 1]
    await server.alice.slash(server.channel, "brawl attack", move=f"Bonk: {said} @everyone")
    assert f"> 💬 {said} @\u200beveryone\n" in text_of(board.last_message)


async def renaming(server, name):
    """Alice's editor, with the new name typed and not yet saved."""
    panel = (await server.alice.slash(server.channel, "brawl edit")).response
    form = await server.alice.click(panel, label="Character")
    await server.alice.submit_modal(form, prefilled(form) | {"name": name})
    return panel


async def test_a_running_fight_shows_a_profiles_new_name(server, dice):
    board = await moths(server, dice)
    await server.alice.click(await renaming(server, "Luna"), label="Save")
    dice += [5, 1]
    await press(server.alice, board.last_message, "Bonk")
    assert "**Luna** attacks **Gnat**" in text_of(board.last_message)
    assert "Moth" not in text_of(board.last_message) + board.last_message.attachments[0].description


async def test_forms_opened_before_a_timeout_put_no_words_on_the_board(server, dice):
    alice, board = server.alice, await moths(server, dice)
    form = await alice.click(board.last_message, label="Narrate")
    panel = await renaming(server, "Rude")
    until = discord.utils.utcnow() + timedelta(hours=1)
    server.env.backend.get_member(server.guild.id, alice.id).timed_out_until = until.isoformat()
    typed = {"move": ["attack 2"], "target": ["1"], "narration": "Rude words."}
    assert "timed out" in privately(await alice.submit_modal(form, typed))
    assert "Your draft is kept" in privately(await alice.click(panel, label="Save"))
    match = await server.match()
    assert (match.turn, match.game.players[0].name) == (1, "Moth")


async def test_only_the_player_to_move_can_press_and_only_once(server, dice):
    post = (await moths(server, dice)).last_message
    assert "Moth's turn" in privately(await press(server.bob, post, "Dust"))
    assert "aren't playing" in privately(await press(server.carol, post, "Dust"))
    dice += [5, 1]
    await press(server.alice, post, "Dust")
    for member in (server.alice, server.bob):
        assert "earlier turn" in privately(await press(member, post, "Dust"))
    assert await percents(server) == [0, 50]


async def test_a_missed_turn_is_skipped_and_three_in_a_row_forfeit(server, dice):
    board = await moths(server, dice)
    for missed in [1, 1, 2, 2, 3]:
        await server.env.advance_time(DAY)
        assert f"({missed} in a row" in text_of(board.last_message)
    assert "**Gnat** (Bob) wins!" in board.last_message.content


async def test_editing_or_deleting_a_profile_leaves_its_matches_as_they_were(server, dice):
    alice, bob, board = server.alice, server.bob, await moths(server, dice)
    players = (await server.match()).game.players
    panel = (await alice.slash(server.channel, "brawl edit")).response
    form = await alice.click(panel, label="Attacks")
    await alice.submit_modal(form, prefilled(form) | {"attack 2 name": "Boop"})
    await alice.click(panel, label="Save")
    dice += [6, 1] * 5
    await press(alice, board.last_message, "Bonk")
    assert "with **Bonk**" in text_of(board.last_message)

    asked = await bob.slash(server.channel, "brawl delete", profile="Gnat")
    await bob.click(asked.response, label="Delete")
    match = await server.match()
    assert (match.over, match.game.players) == (True, players)
    assert "no longer there" in privately(await bob.click(board.last_message, label="Rematch"))


@pytest.mark.parametrize("level", ["easy", "hard"])
async def test_a_newcomer_can_fight_the_computer_at_once(server, level):
    await server.alice.slash(server.channel, "brawl practice", level=level, against="big tuba")
    while not (match := await server.match()).over:
        await press(server.alice, await server.last_post(), match.game.players[0].attacks[0].name)
    assert (match.game.players[1].name, match.terms.rated) == ("Big Tuba", False)
    assert match.seed in text_of(await server.last_post())
    await server.assert_replays()


async def test_the_longest_combo_with_the_longest_words_fits_discords_limits(server, dice):
    # Escaping doubles each of these characters. SimCord refuses a message that is too long.
    words = {"name": "_" * 80, "description": "*" * 200}
    await create(server, server.alice, "~" * 80, ("combo", "combo"), "4-10-8-6", words=words)
    await create(server, server.bob, "~" * 80, ("counter attack", "combo"), "10-8-6-4", words=words)
    dice.append(1)
    await server.duel("brawl challenge")
    board = await server.board()
    before = len(board.history())
    # The grapple holds, then eight hits of 40%. Each top dodge but the last brings a counter.
    dice += [8, 4, 1, *[4, 4, 1] * 7, 4, 4]
    await server.alice.slash(board, "brawl attack", move="grapple", narration="|" * 300)
    posts = board.history()[before:]
    assert await percents(server) == [80, 320]
    assert len(posts) > 1
    assert all(len(embed) <= 6000 for post in posts for embed in post.embeds)
    whole = "\n".join(map(text_of, posts))
    assert (whole.count("Combo!"), whole.count("counters with")) == (7, 8)
    assert whole.count("\\*" * 200) == 4
    assert posts[-1].attachments


@pytest.mark.parametrize("move", ["Dsut", "Dust: hi", "Dust at B"])
async def test_a_doubtful_move_with_a_target_gets_the_moves_own_name(server, dice, move):
    board = await moths(server, dice)
    said = privately(await server.alice.slash(board, "brawl attack", move=move, target="Gnat"))
    assert said.endswith("Choose Dust, Bonk or Cocoon. Did you mean Dust?")
    assert await percents(server) == [0, 0]


@pytest.mark.parametrize("config", [{"open_matches_per_member": 1}])
async def test_a_fighter_who_is_out_of_a_free_for_all_is_free_to_play_elsewhere(server, dice):
    lobby = await free_for_all(server, dice, [server.alice, server.bob, server.carol])
    await server.alice.click(lobby, label="Start")
    assert "the limit" in privately(await server.bob.slash(server.channel, "blob practice"))
    asked = await server.bob.slash(server.channel, "match forfeit")
    await server.bob.click(asked.response, label="Forfeit")
    assert "no open matches" in privately(await server.bob.slash(server.channel, "match list"))
    assert "#2 is starting" in privately(await server.bob.slash(server.channel, "blob practice"))


async def test_the_pointer_to_a_thread_leaves_the_note_on_a_lent_fighter_alone(server):
    answer = await server.alice.slash(server.channel, "brawl practice")
    assert f"<#{(await server.board()).id}>" in answer.response.content
    assert "You have no profile yet" in answer.followups[0].content
