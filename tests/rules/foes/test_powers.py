"""Doubles and the six powers. Spare creatures hold the powers that a test is not about."""

import pytest

from rules.foes.fight import forecast
from tests.rules.foes.tables import arena, do, healths, roll, strengths

ADA, BO = 1, 2
SPARES = [(10, 500)] * 6


def given(power, holder, ada, bo, *dice):
    """Ada strikes Bo first. One of them gets `power`, which is then processed."""
    run = arena(ada, bo, *SPARES)
    roll(run, power, power, [*range(3, power + 2), holder])
    spare_dice = [1 for lower in (3, 4) if lower < power]
    return run, do(run, "power", *dice, *spare_dice)


@pytest.mark.parametrize("double", range(1, 7))
def test_a_double_hands_out_the_powers_up_to_its_number_to_different_survivors(double):
    run = arena(*[(10, 500)] * 8)
    told = do(run, "roll", double, double, *[1] * 7, *[1] * double)
    assert [(g.holder, g.power) for g in run.state.draw.grants] == [
        (n, n) for n in range(1, double + 1)
    ]
    assert told.count(" draws ") == double
    assert run.state.stage == "power"


def test_with_fewer_survivors_than_powers_the_highest_are_handed_out():
    run = arena((10, 50), (10, 50), (10, 50))
    roll(run, 5, 5, [1, 2, 3])
    assert [grant.power for grant in run.state.draw.grants] == [3, 4, 5]


def test_a_drawn_power_changes_nothing_and_its_pair_has_no_forecast_yet():
    run = arena((10, 50), (10, 50), (10, 50), (10, 50))
    told = roll(run, 1, 1, [BO])
    assert "Bo draws Heal (gains 100 health)." in told
    assert healths(run) == [50] * 4
    assert [bout.course for bout in forecast(run.state).bouts] == ["undecided", "exchange"]


def test_heal_adds_a_hundred_health():
    run, told = given(1, BO, (20, 50), (30, 60))
    assert healths(run)[:2] == [50, 160]
    assert "Bo uses Heal: gains 100 health." in told


def test_curse_takes_a_hundred_health_from_the_opponent_who_then_fights_on():
    run, told = given(2, BO, (20, 150), (30, 60))
    assert "Bo uses Curse: Ada loses 100 health." in told
    do(run, "fight")
    assert healths(run)[:2] == [150 - 100 - 34, 60 - 24]


def test_a_creature_eliminated_by_a_power_does_not_strike():
    run, told = given(2, BO, (90, 100), (30, 60))
    assert "Ada is eliminated." in told
    assert "Bo will lose no health: a power eliminated Ada." in told
    assert "Eliminated: Ada." in do(run, "fight")
    assert healths(run)[:2] == [0, 60]


def test_a_curse_on_the_last_opponent_wins_at_once():
    run = arena((20, 50), (30, 60))
    roll(run, 2, 2, [BO, ADA])
    told = do(run, "power")
    assert "Ada the witch wins the trophy" in told
    assert "Round 1: used Curse and beat Bo the witch." in told
    assert run.outcome


@pytest.mark.parametrize("rolled", [1, 56, 100])
def test_surge_adds_from_one_to_a_hundred_strength_and_shows_the_value(rolled):
    run, told = given(3, ADA, (20, 200), (30, 200), rolled)
    assert f"Ada uses Surge: gains {rolled} strength." in told
    do(run, "fight")
    assert healths(run)[1] == 200 - (20 + rolled + 6)


@pytest.mark.parametrize(
    ("rolled", "left", "said"),
    [
        (1, 39, "loses 1 strength."),
        (40, 0, "loses 40 strength."),
        (100, 0, "loses 40 strength, all it had (the power was worth 100)."),
    ],
)
def test_weaken_takes_from_one_to_a_hundred_strength_but_not_below_zero(rolled, left, said):
    run, told = given(4, ADA, (40, 200), (30, 200), rolled)
    assert f"Ada uses Weaken: {said}" in told
    do(run, "fight")
    assert healths(run)[1] == 200 - (left + 8)


@pytest.mark.parametrize(("hider", "name"), [(ADA, "Ada"), (BO, "Bo")])
def test_when_either_hides_neither_strikes(hider, name):
    run, told = given(5, hider, (90, 5), (90, 6))
    assert f"Neither will lose health: {name} hides." in told
    do(run, "fight")
    assert healths(run)[:2] == [5, 6]


def test_steal_moves_half_the_opponents_strength_rounded_down():
    run, told = given(6, BO, (45, 200), (30, 200))
    assert strengths(run)[:2] == [23, 52]
    assert "Bo uses Steal: takes 22 strength from Ada." in told


def test_powers_still_affect_a_hider():
    run = arena((40, 50), (30, 50))
    roll(run, 6, 6, [ADA, BO])
    do(run, "power")
    do(run, "fight")
    assert (strengths(run), healths(run)) == ([20, 50], [50, 50])


@pytest.mark.parametrize(("healer", "curser", "left"), [(ADA, BO, [50, 50]), (BO, ADA, [50, 0])])
def test_the_first_strikers_power_comes_first_and_an_elimination_skips_the_rest(
    healer, curser, left
):
    run = arena((10, 50), (10, 50), (10, 50))
    roll(run, 2, 2, [healer, curser])
    told = do(run, "power")
    assert healths(run)[:2] == left
    assert ("Bo wastes Heal: it was eliminated first." in told) == (healer == BO)


@pytest.mark.parametrize(("surger", "thief", "after"), [(ADA, BO, [30, 70]), (BO, ADA, [40, 60])])
def test_steal_sees_a_surge_only_if_the_surge_came_first(surger, thief, after):
    run = arena((20, 50), (40, 50), *SPARES)
    roll(run, 6, 6, [3, 4, surger, 5, 6, thief])
    do(run, "power", 40, 1)
    assert strengths(run)[:2] == after


def test_a_creature_sitting_out_wastes_its_power():
    run = arena((10, 50), (10, 50), (10, 50))
    roll(run, 1, 1, [3])
    assert "Cy wastes Heal: it sits out." in do(run, "power")
    assert healths(run) == [50, 50, 50]


def test_a_power_is_gone_after_its_round_but_what_it_did_stays():
    run = arena((40, 100), (30, 100))
    roll(run, 6, 6, [ADA, BO])
    do(run, "power")
    do(run, "fight")
    roll(run, 1, 2)
    assert run.state.draw.grants == ()
    do(run, "fight")
    assert healths(run) == [100 - 53, 100 - 23]
