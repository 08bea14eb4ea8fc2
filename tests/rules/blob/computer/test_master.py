from operator import mul
from random import Random

import pytest

from rules.blob.computer.master import ALLOWANCE, master_mix, plan
from rules.blob.computer.tricks import TRICKS
from rules.blob.game import BlobFighter
from rules.blob.solved.chances import choice
from rules.blob.state import logged
from rules.dice import SeededDice
from rules.inputs import Adjust
from rules.run import Run, dump_state, load_state
from rules.simulation import play_out
from tests.rules.blob.ring import CONTENT, ring, submit, turn

HOUSE = CONTENT.model_copy(update={"hp": 6})


def opening(game=None):
    return Run.start(game or ring().game, SeededDice("unused"))[0]


@pytest.mark.parametrize("seat", [0, 1])
def test_no_reply_takes_master_under_its_floor_and_the_floor_is_a_fair_bet(seat):
    """The two steps of the proof that a best reply gains no more than the allowance."""
    log, rng = "", Random(seat)
    start = choice(ring().state, seat, wary=True)
    assert plan(log, seat).floor == pytest.approx(start.chance - ALLOWANCE)
    for _ in range(12):
        now = plan(log, seat)
        against = now.choice.playing(now.mix)
        assert sum(now.mix) == pytest.approx(1) and min(against) >= now.floor
        reply = now.choice.replies[against.index(min(against))]
        logs = [log + logged((reply, a) if seat else (a, reply)) for a in now.choice.actions]
        floors = [
            plan(after, seat).floor if share else 0
            for after, share in zip(logs, now.mix, strict=True)
        ]
        assert sum(map(mul, now.mix, floors)) == pytest.approx(now.floor)
        log = rng.choices(logs, now.mix)[0]


def test_master_punishes_a_habit_harder_than_safe_play_does():
    run = opening()
    turn(run, "walk forward", "no action")
    for _ in range(4):
        turn(run, "light", "light")
    faced = choice(run.state, 1, wary=True)
    light = faced.replies.index("light attack")
    assert faced.playing(master_mix(run.state, 1))[light] > faced.playing(faced.best)[light] + 0.01


def test_a_restart_and_the_pending_choice_make_no_difference_to_master():
    run = opening()
    for actions in [("wf", "block"), ("grab", "light"), ("medium", "wb")]:
        turn(run, *actions)
    before = master_mix(run.state, 1)
    submit(run, 0, "block")
    plan.cache_clear()
    assert master_mix(load_state(run.game, dump_state(run.game, run.state)), 1) == before


def test_after_a_moderator_moves_the_fighters_master_plays_the_new_position():
    run = opening()
    run.apply(Adjust(adjust="hp:1", to=2))
    turn(run, "wf", "block")
    assert master_mix(run.state, 1) == choice(run.state, 1, wary=True).best


def test_a_match_of_the_first_version_keeps_no_log():
    game = ring().game
    run = opening(BlobFighter.under(1, game.content, game.options, game.players))
    turn(run, "wf", "block")
    assert run.state.log is None


def test_under_house_rules_hard_plays_for_master_and_says_so():
    game = ring(content=HOUSE).game
    master, hard = (play_out(game, [level, "random"], "1").state for level in ("master", "hard"))
    assert master == hard
    assert "hard plays" in BlobFighter.caveat(HOUSE, "master")
    assert BlobFighter.caveat(CONTENT, "master") is None
    assert [BlobFighter.search_spaces(c)[0].top_level for c in (CONTENT, HOUSE)] == [
        "master",
        "hard",
    ]


@pytest.mark.parametrize("trick", [trick for trick in TRICKS if not trick.startswith("answer")])
def test_master_beats_a_script(trick):
    assert play_out(ring().game, [trick, "master"], "1").outcome.winners == (1,)
