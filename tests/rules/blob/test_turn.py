"""Every row is played twice: as written, and mirrored with the seats swapped."""

import pytest

from rules.values import Refused
from tests.rules.blob.ring import CONTENT, LETTERS, ring, seen, spaces, submit, turn

ATTACKS = ["light", "dash attack", "medium", "grab", "heavy"]


def mirrored(pair):
    return "".join(LETTERS[10 - LETTERS.index(letter)] for letter in reversed(pair))


def check(start, ann, bob, end, hp=(15, 15), penalty=(None, None)):
    run = ring(start)
    turn(run, ann, bob)
    assert (spaces(run), seen(run, "hp"), seen(run, "penalty")) == (end, hp, penalty)
    run = ring(mirrored(start))
    turn(run, bob, ann)
    assert spaces(run) == mirrored(end)
    assert (seen(run, "hp"), seen(run, "penalty")) == (hp[::-1], penalty[::-1])


@pytest.mark.parametrize(
    ("action", "end"),
    [("no action", "DH"), ("walk backward", "CH"), ("walk forward", "EH"), ("dash forward", "FH")],
)
def test_a_walk_is_one_space_and_a_dash_two(action, end):
    check("DH", action, "no action", end)


def test_both_can_walk_backward_at_once():
    check("EG", "wb", "wb", "DH")


def test_walking_backward_stops_at_the_edge():
    check("AC", "wb", "no action", "AC")


@pytest.mark.parametrize(
    ("start", "action", "end"), [("EF", "wf", "FG"), ("EG", "df", "GH"), ("EF", "df", "GH")]
)
def test_moving_into_the_opponent_pushes_them(start, action, end):
    check(start, action, "no action", end)


@pytest.mark.parametrize(
    ("start", "action", "end"), [("JK", "wf", "JK"), ("IJ", "df", "JK"), ("IK", "df", "JK")]
)
def test_nobody_is_pushed_off_the_stage(start, action, end):
    check(start, action, "no action", end)


@pytest.mark.parametrize(
    ("start", "action", "end"), [("EF", "wf", "EF"), ("EF", "df", "EF"), ("EG", "df", "FG")]
)
def test_a_blocker_cannot_be_pushed(start, action, end):
    check(start, action, "block", end)


@pytest.mark.parametrize(("start", "end"), [("EF", "EF"), ("EG", "EG"), ("EH", "FG")])
def test_two_walks_forward_move_nobody_within_two_spaces(start, end):
    check(start, "wf", "wf", end)


@pytest.mark.parametrize(
    ("start", "end"),
    [("EF", "EF"), ("EG", "EG"), ("EH", "FG"), ("DH", "EG"), ("DI", "FG"), ("AK", "CI")],
)
def test_two_dashes_stop_once_within_two_spaces(start, end):
    check(start, "df", "df", end)


def test_a_walk_is_processed_before_a_dash():
    # Ann steps to F, then Bob's two steps each push her.
    check("EG", "wf", "df", "DE")


def test_walking_backward_comes_before_walking_forward():
    check("EF", "wf", "wb", "FG")


@pytest.mark.parametrize(
    ("attack", "end", "hp"),
    [("light", "EF", 14), ("medium", "EG", 13), ("grab", "EH", 13), ("heavy", "EH", 11)],
)
def test_an_attack_deals_its_damage_and_knockback_when_adjacent(attack, end, hp):
    check("EF", attack, "no action", end, (15, hp))


def test_dash_attack_steps_then_strikes():
    check("EG", "da", "no action", "FH", (15, 13))


def test_the_step_of_dash_attack_pushes():
    check("EF", "da", "no action", "FH", (15, 13))


def test_walking_backward_escapes_an_attack():
    check("EF", "grab", "wb", "EG")


def test_dash_attack_catches_an_adjacent_retreat():
    check("EF", "da", "wb", "FH", (15, 13))


def test_there_is_no_retreat_from_the_last_space():
    check("JK", "light", "wb", "JK", (15, 14))


def test_walking_into_range_gets_you_hit():
    check("EG", "wf", "medium", "EG", (13, 15))


def test_dash_forward_arrives_after_medium_attack_but_before_grab():
    check("EG", "df", "medium", "GH", penalty=(None, "no attack"))
    check("EG", "df", "grab", "EH", (13, 15))


@pytest.mark.parametrize("slower", ["da", "medium", "df", "grab"])
def test_light_attack_cancels_slower_actions_without_penalty(slower):
    check("EF", "light", slower, "EF", (15, 14))


@pytest.mark.parametrize("slower", ["df", "grab", "heavy"])
def test_medium_attack_cancels_slower_actions_without_penalty(slower):
    check("EF", "medium", slower, "EG", (15, 13))


def test_grab_cancels_heavy_attack():
    check("EF", "grab", "heavy", "EH", (15, 13))


def test_medium_attack_lands_between_the_two_parts_of_dash_attack():
    check("EG", "da", "medium", "EG", (13, 15))


def test_dash_attack_outwaits_a_light_attack_at_two_spaces():
    check("EG", "da", "light", "FH", (15, 13))


def test_heavy_attack_lands_through_light_attack():
    check("EF", "heavy", "light", "EH", (14, 11))


@pytest.mark.parametrize(
    ("attack", "end", "hp"),
    [
        ("light", "EF", 14),
        ("da", "DG", 13),
        ("medium", "DG", 13),
        ("grab", "CH", 13),
        ("heavy", "CH", 11),
    ],
)
def test_the_same_attack_trades(attack, end, hp):
    check("EF", attack, attack, end, (hp, hp))


def test_two_dash_attacks_miss_at_two_spaces_and_trade_at_three():
    check("EG", "da", "da", "EG")
    check("EH", "da", "da", "EH", (13, 13))


@pytest.mark.parametrize("attack", ["light", "da", "medium", "heavy"])
def test_a_blocked_attack_costs_the_attacker_2_and_is_not_a_miss(attack):
    check("EF", attack, "block", "EF", (13, 15))


def test_grab_beats_block():
    check("EF", "grab", "block", "EH", (15, 13))


def test_an_attack_out_of_range_of_a_block_just_misses():
    check("EG", "medium", "block", "EG", penalty=("no attack", None))


@pytest.mark.parametrize(
    ("start", "ann", "before", "after"),
    [
        ("EG", "no action", 8, 7),
        ("EF", "light", 8, 7),
        ("EF", "grab", 8, 7),
        ("EF", "heavy", 8, 6),
        ("EG", "heavy", 8, 7),
        ("EF", "heavy", 1, 0),
    ],
)
def test_block_costs_1_shield_and_1_more_against_a_heavy_hit(start, ann, before, after):
    run = ring(start, shield=(8, before))
    turn(run, ann, "block")
    assert seen(run, "shield") == (8, after)


def test_block_needs_shield():
    with pytest.raises(Refused, match="no Shield left"):
        submit(ring(shield=(0, 8)), 0, "block")


@pytest.mark.parametrize(
    ("attack", "end", "penalty"),
    [
        ("light", "DH", None),
        ("da", "EH", "no attack"),
        ("medium", "DH", "no attack"),
        ("grab", "DH", None),
        ("heavy", "DH", "no action"),
    ],
)
def test_each_miss_has_its_penalty(attack, end, penalty):
    check("DH", attack, "no action", end, penalty=(penalty, None))


@pytest.mark.parametrize("attack", ["medium", "heavy"])
def test_the_same_miss_by_both_has_no_penalty(attack):
    check("EG", attack, attack, "EG")


def test_different_misses_are_both_penalised():
    check("EG", "medium", "heavy", "EG", penalty=("no attack", "no action"))


@pytest.mark.parametrize("attack", ATTACKS)
def test_a_missed_medium_attack_bars_every_attack_for_one_turn(attack):
    run = ring()
    turn(run, "medium", "no action")
    with pytest.raises(Refused, match="You missed a Medium Attack, so you can't attack this turn"):
        submit(run, 0, attack)
    turn(run, "block", "no action")
    submit(run, 0, attack)
    assert run.waiting == (1,)


def test_a_host_s_numbers_are_the_ones_played():
    written = CONTENT.model_dump(mode="json")
    written["attacks"]["light attack"] = {"damage": 5, "knockback": 3}
    run = ring("EF", content=type(CONTENT).model_validate(written))
    turn(run, "light", "heavy")
    # The Heavy Attack still goes ahead, and now misses.
    assert (spaces(run), seen(run, "hp")) == ("EI", (15, 10))
    assert seen(run, "penalty") == (None, "no action")
