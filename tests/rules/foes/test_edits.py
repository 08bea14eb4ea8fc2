"""Deleting a creature, adding health and removing health, at every stage."""

import pytest

from rules.foes.fight import forecast
from rules.inputs import Adjust, Move
from rules.values import Refused
from tests.rules.foes.tables import arena, back, do, healths, roll

STAGES = ["before the first roll", "powers drawn", "powers processed", "no doubles", "next round"]


def at(stage):
    """Ada strikes Bo for 20 and Bo replies for 30, each plus the dice. Cy v Di holds any power."""
    run = arena((20, 100), (30, 100), (1, 500), (1, 500))
    if stage == "next round":
        do(run, "roll", 1, 2, 1, 2, 1)
        do(run, "fight")
        do(run, "add 4 health to Ada")
        do(run, "add 4 health to Bo")
    elif stage == "no doubles":
        roll(run, 1, 2)
    elif stage != "before the first roll":
        roll(run, 1, 1, [3])
    if stage == "powers processed":
        do(run, "power")
    return run


def finish_round(run):
    """Fight the round out, and return the total of its dice."""
    if run.state.stage == "roll":
        roll(run, 1, 2)
    if run.state.stage == "power":
        do(run, "power")
    do(run, "fight")
    return sum(run.state.past[-1].dice)


@pytest.mark.parametrize("stage", STAGES)
class TestAtEveryStage:
    @pytest.mark.parametrize(
        ("text", "health", "said"),
        [
            ("add health Bo", 101, "Bo gains 1 health and now has 101."),
            ("add 25 health to Bo", 125, "Bo gains 25 health and now has 125."),
            ("remove health Bo", 99, "Bo loses 1 health and now has 99."),
            ("remove 25 health from Bo", 75, "Bo loses 25 health and now has 75."),
        ],
    )
    def test_health_changes_by_one_or_by_the_amount_given(self, stage, text, health, said):
        run = at(stage)
        assert said in do(run, text)
        dice = finish_round(run)
        assert healths(run)[:2] == [100 - 30 - dice, health - 20 - dice]

    @pytest.mark.parametrize(
        ("text", "said"),
        [
            ("delete Bo", "Bo is deleted."),
            ("remove 100 health from Bo", "Bo loses its last 100 health and is eliminated."),
            ("remove 999 health from Bo", "Bo loses its last 100 health and is eliminated."),
        ],
    )
    def test_a_creature_taken_out_strikes_nobody(self, stage, text, said):
        run = at(stage)
        paired = run.state.draw is not None
        assert said in do(run, text)
        finish_round(run)
        # Paired already, Ada has a walkover. Otherwise she meets Cy, who strikes for 1 + 3.
        assert healths(run)[:2] == [100 if paired else 96, 0]

    def test_an_edit_leaves_the_stage_and_the_clock_alone(self, stage):
        run = at(stage)
        before = (run.turn, run.state.stage)
        for text in ("add health Ada", "remove health Ada", "delete Ada"):
            do(run, text)
            assert (run.turn, run.state.stage) == before

    def test_deleting_down_to_one_creature_ends_the_tournament(self, stage):
        run = at(stage)
        do(run, "delete Bo")
        do(run, "remove 9999 health from Cy")
        assert "Ada the witch wins the trophy" in do(run, "delete Di")
        assert healths(run) == [100, 0, 0, 0]
        assert run.outcome

    def test_an_eliminated_creature_cannot_be_edited(self, stage):
        run = at(stage)
        do(run, "delete Bo")
        for text in ("add health Bo", "remove health Bo", "delete Bo"):
            with pytest.raises(Refused, match="Bo has already been eliminated"):
                do(run, text)

    def test_a_moderators_adjustment_sets_health(self, stage):
        run = at(stage)
        run.apply(Adjust(adjust="health #1", to=7))
        run.apply(Adjust(adjust="health #2", to=0))
        assert healths(run)[:2] == [7, 0]
        assert [dial.key for dial in run.game.adjustables(run.state)][1:] == [
            "health #3",
            "health #4",
        ]


def test_an_edit_announces_the_forecast_that_it_changed():
    run = at("no doubles")
    assert "Bo will lose all 23 health to a strike of 23" in do(run, "remove 77 health from Bo")
    assert "Bo will lose 23 health, then Ada will lose 33." in do(run, "add health Bo")
    assert "Ada will lose no health: an edit eliminated Bo." in do(run, "delete Bo")


def test_a_pair_that_is_wholly_deleted_leaves_the_matchups():
    run = at("no doubles")
    do(run, "delete Ada")
    do(run, "delete Bo")
    assert [bout[:2] for bout in forecast(run.state).bouts] == [(3, 4)]


def test_a_deleted_sitter_no_longer_sits_out():
    run = arena((1, 50), (1, 50), (1, 50))
    roll(run, 1, 2)
    do(run, "delete Cy")
    assert forecast(run.state).sitter is None


@pytest.mark.parametrize(("deleted", "why"), [("Cy", "it was"), ("Di", "its opponent was")])
def test_a_power_is_wasted_once_either_of_its_pair_is_deleted(deleted, why):
    run = at("powers drawn")
    do(run, f"delete {deleted}")
    assert f"Cy wastes Heal: {why} eliminated first." in do(run, "power")
    assert sorted(healths(run)[2:]) == [0, 500]


def test_health_cannot_be_raised_past_the_limit():
    run = at("before the first roll")
    do(run, "add 9,899 health to Ada")
    with pytest.raises(Refused, match="past 9,999"):
        do(run, "add health Ada")


@pytest.mark.parametrize("text", ["add health Ada", "remove health Ada", "delete Ada", "roll"])
def test_nothing_can_be_done_once_there_is_a_winner(text):
    run = arena((1, 50), (1, 50))
    do(run, "delete Bo")
    with pytest.raises(Refused, match="over"):
        do(run, text)


@pytest.mark.parametrize("text", ["add health Ada", "remove health Ada", "delete Ada", "roll"])
def test_a_backer_has_none_of_the_hosts_controls(text):
    run = at("before the first roll")
    back(run, "Kim", "Ada")
    with pytest.raises(Refused, match="Only the host"):
        run.apply(Move(seat=1, do=text))
