"""From the draw to the trophy, by buttons and by clock."""

import re

import pytest

from bot.durations import now
from tests.cogs.foes.hosting import advance, start, state_of
from tests.server import buttons_of, privately, text_of


async def assert_trophy(server):
    final, match = await server.last_post(), await server.match()
    (champion,) = match.state.survivors
    assert f"**{champion.name}** is the champion!" in final.content
    assert "wins the trophy and the medal" in text_of(final)
    assert all(f"Round {n}: " in text_of(final) for n in range(1, len(match.state.past) + 1))
    assert final.attachments[0].description.startswith("A gold trophy and a medal")
    assert match.seed in text_of(final)
    assert match.deadline is None
    await server.assert_replays()


async def test_a_hundred_creatures_reach_the_trophy_by_buttons_across_a_restart(server, first_roll):
    first_roll(100, 3, 3)
    board = await start(server)
    assert "100 creatures enter" in text_of(board.last_message)
    pressed = []
    while not (await server.match()).over:
        if len(pressed) in (1, 6):
            await server.restart()
        before = len(server.counted_requests())
        pressed.append(await advance(server))
        assert len(server.counted_requests()) - before == 1
        assert board.last_message.attachments
    rounds = (await state_of(server)).past
    assert pressed[:4] == ["Roll the Dice", "Process Power", "Fight", "Roll the Dice"]
    assert pressed.count("Process Power") == sum(r.dice[0] == r.dice[1] for r in rounds)
    await assert_trophy(server)


@pytest.mark.parametrize("config", [{"threads": False}])
async def test_a_hundred_creatures_reach_the_trophy_by_clock_across_a_restart(server):
    board = await start(server, pace="1m")
    assert "Roll the Dice" not in buttons_of(board.last_message)
    assert "Next: **Roll the Dice**, <t:" in board.last_message.content
    while not (match := await server.match()).over:
        if match.turn == 4:
            async with server.offline(3600):
                pass
            match = await server.match()
        assert match.deadline - now() == pytest.approx(60, abs=1)
        await server.env.advance_time(match.deadline - now() - 1)
        assert (await server.match()).turn == match.turn
        await server.env.advance_time(1.1)
        assert (await server.match()).turn == match.turn + 1
    await assert_trophy(server)


async def test_without_a_pace_the_tournament_waits_for_its_host(server):
    await start(server, creatures=4)
    await server.env.advance_time(2 * 86400)
    assert (await server.match()).turn == 1


async def test_a_thousand_creatures_get_one_short_message_a_stage(server, first_roll):
    first_roll(1000, 6, 6)
    board = await start(server, creatures=1000)
    while not (await server.match()).over:
        before = len(board.history())
        await advance(server)
        assert len(board.history()) == before + 1
        assert len(text_of(board.last_message)) < 1500
    await assert_trophy(server)


async def test_each_stage_shows_what_the_rulebook_lists(server, first_roll):
    first_roll(7, 3, 3)
    board = await start(server, creatures=7)
    await advance(server)
    state = await state_of(server)
    rolled = text_of(board.last_message)
    assert "double 3, so every strike is strength + 6" in rolled
    assert f"**{state.creature(state.draw.sitter).name}** sits out" in rolled
    assert "draws Surge (gains 1 to 100 strength)" in rolled
    assert rolled.count(" v ") == 3
    await advance(server)
    assert len(re.findall(r"(uses|wastes) (Heal|Curse|Surge)", text_of(board.last_message))) == 3
    assert text_of(board.last_message).count("will lose") >= 3
    await advance(server)
    eliminated = text_of(board.last_message).partition("Eliminated: ")[2].partition(".")[0]
    fallen = [c.name for c in (await state_of(server)).creatures if not c.health]
    assert re.split(", | and ", eliminated) == fallen


@pytest.mark.parametrize("who", ["bob", "mod"])
async def test_anyone_else_pressing_a_stage_is_told_so_privately(server, who):
    board = await start(server, creatures=4)
    answer = await getattr(server, who).click(board.last_message, label="Roll the Dice")
    assert privately(answer) == "Only the host, Alice, can press that."
    assert (await server.match()).turn == 1


async def test_a_double_click_advances_one_stage(server):
    post = (await start(server, creatures=20)).last_message
    clicks = [await server.alice.click(post, label="Roll the Dice") for _ in range(2)]
    assert ["earlier turn" in text_of(click) for click in clicks] == [False, True]
    assert (await server.match()).turn == 2
    while (await state_of(server)).draw:
        await advance(server)
    assert "earlier turn" in privately(await server.alice.click(post, label="Roll the Dice"))
    assert (await state_of(server)).draw is None


async def test_the_private_status_recaps_any_stage_and_its_button_works(server, first_roll):
    first_roll(20, 1, 1)
    board = await start(server, creatures=20)
    for label in ("Roll the Dice", "Process Power", "Fight", "Roll the Dice"):
        status = await server.alice.slash(board, "match status")
        assert status.response.embeds[0].description == board.last_message.embeds[0].description
        await server.alice.click(status.response, label=label)
    assert (await server.match()).turn == 5


async def test_a_host_who_forfeits_ends_it_without_a_champion(server):
    board = await start(server, creatures=4)
    asked = await server.alice.slash(board, "match forfeit")
    await server.alice.click(asked.response, label="Forfeit")
    assert "called the tournament off" in text_of(board.last_message)
    assert "without a champion" in board.last_message.content


async def test_an_unreadable_pace_starts_nothing(server):
    answer = await server.alice.slash(server.channel, "foes start", pace="30")
    assert "needs a unit" in privately(answer)
    assert await server.latest_id() is None


async def test_the_rules_fit_one_screen_with_the_ranges_and_powers(server):
    answer = await server.bob.slash(server.channel, "foes rules")
    assert "**River trolls**: strength 22 to 65, health 60 to 92" in privately(answer)
    assert "`6` Steal" in privately(answer)
    assert not answer.followups
