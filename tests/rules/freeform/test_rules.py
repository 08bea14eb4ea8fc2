"""Free-form's engine: order, secrets and score."""

import pytest

from data.contents import load_content
from rules.dice import SeededDice
from rules.freeform import counters, reading
from rules.freeform.content import Options, RoundSettings
from rules.freeform.game import FreeForm
from rules.game import Player
from rules.inputs import Expiry, Forfeit, Move, Rewind, Ruling
from rules.run import Run, dump_state
from rules.values import Refused


def begin(count=2, **options):
    players = [Player(name=name) for name in "ABCD"[:count]]
    return Run.start(
        FreeForm(load_content(FreeForm), Options(**options), players), SeededDice("s")
    )[0]


def told(run, given):
    return "\n".join(run.apply(given).narrate(run.game))


def answer(run, seat, text):
    return told(run, Move(seat=seat, do=f"answer: {text}"))


def test_the_last_answer_counts_and_no_state_holds_its_words():
    run = begin(3)
    assert answer(run, 0, "first thought") == answer(run, 0, "second thought") == ""
    assert answer(run, 2, "quitter's plan") == ""
    assert "thought" not in dump_state(run.game, run.state)
    assert "plan" not in told(run, Forfeit(forfeit=2))
    assert answer(run, 1, "mine").splitlines()[1:] == ["A: second thought", "B: mine"]
    assert run.waiting == () and not run.game.is_timed(run.state)


def test_a_full_clock_round_waits_and_repeats_until_its_last_or_until_nobody_answers():
    run = begin(full_clock=True, repeat=True, rounds=2)
    assert answer(run, 0, "x") == answer(run, 1, "y") == ""
    assert "B: y" in told(run, Expiry()) and (run.state.round, run.waiting) == (2, (0, 1))
    answer(run, 0, "z")
    assert "B gave no answer" in told(run, Expiry()) and not run.state.is_open
    idle = begin(repeat=True)
    idle.apply(Expiry())
    assert (idle.state.round, idle.state.is_open) == (1, False)


def test_a_rewind_or_a_new_prompt_discards_pending_answers_unseen():
    for interruption in (Rewind(rewind=1), Ruling(judge="round 1")):
        run = begin()
        answer(run, 0, "secret")
        run.apply(interruption)
        answer(run, 1, "open")
        assert run.state.round == 1 and "secret" not in told(run, Expiry())


def test_misses_in_a_row_put_a_player_out_and_a_post_clears_them():
    run, post = begin(mode="ordered", misses=2), "post: I strike."
    with pytest.raises(Refused, match="A's turn"):
        run.apply(Move(seat=1, do=post))
    for given in (Expiry(), Move(seat=1, do=post), Move(seat=0, do=post), Move(seat=1, do=post)):
        run.apply(given)
    for given in (Expiry(), Move(seat=1, do=post), Expiry()):
        assert run.outcome is None
        run.apply(given)
    assert run.outcome.winners == (1,)
    deserted = begin(mode="ordered", misses=2)
    for _ in range(3):
        deserted.apply(Expiry())
    assert deserted.outcome.winners == ()


def test_allies_share_a_verdict_and_the_last_side_left_wins():
    run = begin(4, teams=(0, 1, 0, 1))
    run.apply(Ruling(judge="out 1"))
    assert run.waiting == (0, 2, 3)
    run.apply(Ruling(judge="out 3"))
    judged = begin(4, teams=(0, 1, 0, 1))
    judged.apply(Ruling(judge="verdict 3"))
    assert (run.outcome.winners, judged.outcome.winners) == ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("value", "typed", "after"),
    [
        *[(10, "+3", 13), (10, "− 3", 7), (10, "7", 7), (10, "=-5", -5), (0, "+1,000", 1000)],
        *[(50, "-20%", 40), (5, "- 10 %", 4), (5, "+10%", 6), (-50, "-20%", -60), (8, "+12.5%", 9)],
    ],
)
def test_a_counter_changes_by_an_amount_a_share_or_a_value(value, typed, after):
    assert counters.changed(value, counters.read_change(typed)) == after


@pytest.mark.parametrize("typed", ["20%", "lots", "+", "1.5", "+3 4", "+2 0%", "+" + "9" * 13])
def test_an_unclear_change_is_refused(typed):
    with pytest.raises(Refused):
        counters.read_change(typed)


def test_picks_are_the_whole_message_in_its_order():
    choices, two = ["Hit and Run", "Guard", "🔥", "+1", "-1"], RoundSettings(pick=2)
    assert reading.read_picks("hit and run!", choices, RoundSettings()) == "Hit and Run"
    assert reading.read_picks("-1", choices, RoundSettings()) == "-1"
    for typed in ("guard, hit and run", "1. Guard\n2. Hit and Run"):
        assert reading.read_picks(typed, choices, two) == "Guard, Hit and Run"
    assert reading.read_picks("🔥 then guard", choices, two) == "🔥, Guard"
    for typed in ("guard", "guard guard", "not guard, 🔥", "guard or 🔥", "1, guard"):
        with pytest.raises(Refused):
            reading.read_picks(typed, choices, two)


def test_a_hosts_lists_are_read_as_people_type_them():
    for typed in ("Rock, Paper, 1,000", "- Rock\n- Paper\n\n- 1,000\n", "Rock / Paper / 1,000"):
        assert reading.read_choices(typed) == ["Rock", "Paper", "1,000"]
    counted = reading.read_counters("HP: 1,000\nChips 20, Rounds won")
    assert counted == {"HP": 1000, "Chips": 20, "Rounds won": 0}
