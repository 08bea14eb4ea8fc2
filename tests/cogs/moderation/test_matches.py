import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.durations import now
from cogs.moderation.choices import pick
from rules.values import Refused
from tests.faults import at_once, wait
from tests.moderating import ask, confirm, logged, order
from tests.playing import start
from tests.server import privately, text_of

LABELS = {"hp:0": "Alice's HP: 10 (1 to 10)", "hp:1": "Bob's HP: 10 (1 to 10)"}


@pytest.fixture
async def match(server):
    return await start(server, "blob")


@pytest.mark.parametrize("typed", ["hp:1", "bob hp", " Bob’s HP ", "Bob's HP: 10 (1 to 10)", "BOB"])
def test_a_choice_can_be_typed(typed):
    assert pick(typed, LABELS, "value") == "hp:1"


@pytest.mark.parametrize("typed", ["hp", "", "carol hp"])
def test_an_unclear_choice_lists_what_there_is(typed):
    with pytest.raises(Refused, match="Alice's HP"):
        pick(typed, LABELS, "value")


@given(st.text())
def test_any_text_is_a_choice_or_is_refused(typed):
    try:
        assert pick(typed, LABELS, "value") in LABELS
    except Refused as refusal:
        assert len(str(refusal)) < 300


async def test_on_its_board_a_match_needs_no_naming(server, match):
    assert "Pick one with the match option" in privately(await ask(server, "pause"))
    await server.mod.slash(await server.board(), "mod pause", reason="@everyone **look**")
    assert (await server.match()).paused_by == "moderator"
    assert "@\u200beveryone \\*\\*look" in (await server.last_post()).content


async def test_bad_orders_are_refused_before_any_question(server, match):
    for act, options, refusal in [
        ("pause", {"reason": " \n"}, "Give a reason"),
        ("resume", {}, "isn't paused"),
        ("extend", {"by": "soon"}, "length of time"),
        ("adjust", {"value": "alice hp", "to": 0}, "must be from 1 to"),
        ("rewind", {"turn": "#7"}, "which turn"),
        ("end", {"result": "Carol"}, "which result"),
        ("replace", {"player": "Bob", "substitute": server.mod}, "can't seat yourself"),
        ("replace", {"player": "Bob", "substitute": server.alice}, "already plays"),
    ]:
        assert refusal in privately(await ask(server, act, match=match.id, **options))
    assert (await server.match()).input_count == 0
    assert await logged(server) == []


async def test_nothing_happens_until_it_is_confirmed_and_then_only_once(server, match):
    asked = await ask(server, "end", match=match.id, result="Alice")
    assert not (await server.match()).over
    await server.restart()
    async with at_once(server):
        for _ in range(2):
            await server.mod.click(asked.response, label="End")
    assert [act.detail for act in await logged(server)] == ["a win for Alice"]
    assert "1 won, 0 lost" in privately(await server.alice.slash(server.channel, "stats"))


async def test_a_skip_is_for_the_turn_in_which_it_was_asked(server, match):
    asked = await ask(server, "skip", match=match.id)
    await wait(server, 60)
    assert "Skip: Round 1, turn 2?" in privately(await confirm(server.mod, asked))
    assert (await server.match()).turn == 2


async def test_an_extended_clock_runs_out_later_even_if_extended_in_a_pause(server, match):
    await order(server, "extend", match=match.id, by="1m")
    await order(server, "pause", match=match.id)
    await order(server, "extend", match=match.id, by="1m")
    await order(server, "resume", match=match.id)
    await wait(server, 179)
    assert (await server.match()).turn == 1
    await wait(server, 2)
    assert (await server.match()).turn == 2


async def test_after_a_rewind_old_buttons_are_stale_and_new_ones_work(server, match):
    first = await server.last_post()
    await order(server, "skip", match=match.id)
    await order(server, "rewind", match=match.id, turn="1 back")
    assert "earlier turn" in privately(await server.alice.click(first, label="Block"))
    receipt = privately(await server.alice.click(await server.last_post(), label="Block"))
    assert "is in for match #1 (Round 1, turn 1)" in receipt


async def test_a_secret_choice_reaches_neither_a_moderator_nor_a_substitute(server, match):
    await server.bob.send_dm("heavy attack")
    await wait(server, 50)
    seen = [
        await server.mod.slash(server.channel, "match status", match=match.id),
        await server.mod.slash(server.channel, "match export", match=match.id),
        await server.mod.slash(server.channel, "match replay", match=match.id),
        await ask(server, "skip", match=match.id),
        await order(
            server, "replace", match=match.id, player=server.bob.mention, substitute=server.carol
        ),
        await server.mod.slash(server.channel, "mod log"),
        *server.carol.user.dm_channel.history(),
        *(await server.board()).history(),
    ]
    assert not any("heavy" in text_of(shown).lower() for shown in seen)
    after = await server.match()
    assert after.state.pending == (None, None)
    assert [player.name for player in after.game.players] == ["Alice", "Carol"]
    assert after.deadline == pytest.approx(now() + 60, abs=1)
    await server.assert_replays()


async def test_a_banned_member_cannot_be_a_substitute(server, match):
    await order(server, "ban", member=server.carol)
    answer = await ask(server, "replace", match=match.id, player="Bob", substitute=server.carol)
    assert "banned" in privately(answer)


@pytest.mark.parametrize(("typed", "meant"), [("round 1 turn 1", "#1"), ("Round 1, turn 2", "#2")])
def test_words_in_their_order_tell_similar_choices_apart(typed, meant):
    labels = {
        "#3": "Round 2, turn 1 (now)",
        "#2": "Round 1, turn 2 (1 back)",
        "#1": "Round 1, turn 1 (2 back)",
    }
    assert pick(typed, labels, "turn") == meant


async def test_a_winner_can_be_named_by_a_mention(server, match):
    await order(server, "end", match=match.id, result=server.bob.mention)
    assert (await server.match()).run.outcome.winners == (1,)


async def test_a_replacement_is_for_the_player_who_was_asked_about(server, match):
    asked = await ask(server, "replace", match=match.id, player="Bob", substitute=server.carol)
    assert "Blob Fighter: Alice vs Bob" in privately(asked)
    await order(server, "replace", match=match.id, player="Bob", substitute=server.member("Dave"))
    assert "Carol for Dave?" in privately(await confirm(server.mod, asked))
    assert (await server.match()).seats[1].name == "Dave"
