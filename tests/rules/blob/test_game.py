import pytest
from pydantic import ValidationError

from rules.blob.actions import Action
from rules.blob.content import Content
from rules.blob.state import HISTORY_LIMIT
from rules.inputs import Adjust, Expiry, Forfeit
from rules.values import Refused
from tests.rules.blob.ring import CONTENT, ring, seen, spaces, submit, turn


def test_a_first_submission_is_silent_and_keeps_the_turn_open():
    run = ring()
    step = submit(run, 1, "grab").step
    assert (step.events, step.new_turn, run.waiting) == ((), False, (0,))


def test_only_its_owner_sees_a_pending_choice():
    run = ring()
    submit(run, 1, "grab")
    game, state = run.game, run.state
    assert game.chosen(state, 1) is Action.GRAB_ATTACK
    assert game.view(state, 1)["chosen"] == "grab attack"
    for viewer in (0, None):
        assert "grab" not in f"{game.view(state, viewer)}{game.conceal(state, viewer)}"


def test_the_last_valid_submission_counts():
    run = ring(shield=(0, 8))
    submit(run, 0, "wf")
    submit(run, 0, "wb")
    with pytest.raises(Refused):
        submit(run, 0, "block")
    submit(run, 1, "no action")
    assert spaces(run) == "DG"


def test_with_the_full_clock_both_may_change_until_it_runs_out():
    run = ring(full_clock=True)
    assert not turn(run, "wf", "wf").step.new_turn
    assert run.waiting == ()
    turn(run, "wb", "wb")
    assert spaces(run) == "EG"
    run.apply(Expiry())
    assert spaces(run) == "DH"


def test_a_player_who_runs_out_of_time_plays_no_action():
    run = ring()
    submit(run, 0, "da")
    run.apply(Expiry())
    assert (spaces(run), seen(run, "hp")) == ("FH", (15, 13))


def test_a_player_who_missed_a_heavy_attack_is_not_waited_for():
    run = ring()
    turn(run, "heavy", "no action")
    assert run.waiting == (1,)
    assert submit(run, 1, "da").step.new_turn
    assert (seen(run, "hp"), run.waiting) == ((13, 15), (0, 1))


@pytest.mark.parametrize("action", list(Action)[1:])
def test_a_player_who_may_not_act_can_submit_only_no_action(action):
    run = ring(shield=(0, 8))
    turn(run, "heavy", "no action")
    with pytest.raises(Refused, match="You missed a Heavy Attack, so you can't act this turn"):
        submit(run, 0, action)
    assert not submit(run, 0, "no action").step.new_turn


def test_the_penalty_in_force_is_named_with_its_cause():
    run = ring("DH")
    turn(run, "no action", "da")
    assert run.game.penalty(run.state, 0) is None
    assert (
        run.game.penalty(run.state, 1)
        == "Bob missed a Dash Attack, so they can't attack this turn."
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_a_forfeit_gives_the_match_to_the_opponent(seat):
    run = ring(wins=(1, 0))
    run.apply(Forfeit(forfeit=seat))
    assert run.outcome.winners == (1 - seat,)


def test_a_moderator_can_set_hp_shield_space_and_rounds():
    run = ring()
    for key, value in {"hp:0": 3, "shield:1": 0, "space:1": 11, "wins:1": 1}.items():
        run.apply(Adjust(adjust=key, to=value))
    assert (seen(run, "hp"), seen(run, "shield")) == ((3, 15), (8, 0))
    assert (spaces(run), run.state.wins) == ("EK", (0, 1))


@pytest.mark.parametrize(
    ("key", "value"), [("hp:0", 0), ("space:0", 7), ("space:1", 5), ("space:1", 12), ("wins:0", 2)]
)
def test_an_adjustment_cannot_end_a_round_or_cross_the_fighters(key, value):
    with pytest.raises(Refused, match="must be from"):
        ring().apply(Adjust(adjust=key, to=value))


def test_an_adjustment_asks_both_players_again():
    run = ring()
    submit(run, 0, "block")
    run.apply(Adjust(adjust="shield:0", to=0))
    assert run.waiting == (0, 1)


def test_the_state_does_not_grow_with_the_match():
    run = ring()
    for _ in range(HISTORY_LIMIT + 5):
        run.apply(Expiry())
    assert len(run.state.history) == HISTORY_LIMIT


def test_content_must_describe_all_five_attacks():
    written = CONTENT.model_dump(mode="json")
    del written["attacks"]["grab attack"]
    with pytest.raises(ValidationError, match="grab attack"):
        Content.model_validate(written)
