"""Goku's 30% blast (cost 150) meets Vegeta's 15% (cost 75). Each hold costs 3.75%, or 37."""

from functools import partial

import pytest

from rules.values import Refused
from tests.rules.ki import bouts

# As in the first rules version, where no lead in damage ends a struggle.
Bout = partial(bouts.Bout, house={"overcome_percent": 0})
HELD_TO_THE_END = [1000 - 150 - 4 * 37 - 225, 1000 - 75 - 4 * 37 - 225]
HOLDS = dict.fromkeys(range(2, 6), "hold")
GOKU = {0: "charge Kamehameha", 1: "Kamehameha at Vegeta", **HOLDS}
VEGETA = {1: "Masenko at Goku, POWER STRUGGLE", **HOLDS}


def until(last, plan, then="wait"):
    return {n: move for n, move in plan.items() if n <= last} | {last + 1: then}


def test_at_the_rounds_end_each_takes_half_the_total_which_holding_never_raised():
    assert Bout().round(GOKU, VEGETA).ki == HELD_TO_THE_END


def test_endurance_lowers_the_cost_of_holding():
    assert Bout({"endurance": 2000}).round(GOKU, VEGETA).ki[0] == 1000 - 75 - 4 * 18 - 225


def test_a_struggle_declared_at_the_last_move_detonates_at_once():
    assert Bout().round({5: "Spark"}, {5: "Spark, power struggle"}).ki == [850, 850]


def test_to_continue_charging_is_to_hold():
    charging = {**VEGETA, 2: "continue to charge", 3: "Charge Masenko"}
    assert Bout().round(GOKU, charging).ki == HELD_TO_THE_END


def test_a_fighter_who_runs_out_of_ki_is_killed():
    bout = Bout({}, {"wounds": 1000 - 75 - 2 * 37}).round(GOKU, VEGETA)
    assert bout.ki == [1000 - 150 - 2 * 37, 0]
    assert (bout.state.fighters[1].status, bout.run.outcome.winners) == ("killed", (0,))


def test_if_both_run_out_both_are_killed_and_it_is_a_draw():
    bout = Bout({"wounds": 840}, {"wounds": 915}).round(GOKU, VEGETA)
    assert [fighter.status for fighter in bout.state.fighters] == ["killed", "killed"]
    assert bout.run.outcome.winners == ()


@pytest.mark.parametrize(
    ("move", "damage"),
    [("disperse", 300), ("wait", 300), ("disperse + block", 150), ("disperse + dodge", 0)],
)
def test_whoever_disperses_must_avoid_the_oncoming_blast(move, damage):
    bout = Bout().round(until(2, GOKU), until(1, VEGETA, then=move))
    assert bout.ki == [1000 - 150 - 37, 1000 - 75 - damage]


def test_when_both_disperse_no_blast_is_left():
    assert Bout().round(until(1, GOKU), until(1, VEGETA)).ki == [850, 925]


def test_a_fighter_hurt_by_a_third_party_is_overcome_and_takes_both_blasts():
    bout = Bout({}, {}, {}).round(until(2, GOKU), until(2, VEGETA), {2: "Jab"})
    assert bout.ki == [1000 - 150 - 37, 1000 - 75 - 37 - 100 - 450, 1000]


def test_twice_the_damage_overcomes_at_the_end_of_the_next_move():
    bout = bouts.Bout().round(GOKU, VEGETA)
    assert bout.ki == [1000 - 150 - 37, 1000 - 75 - 37 - 450]
    assert "Vegeta is overcome, and takes both blasts: 150 + 300." in bout.told


def test_less_than_twice_the_damage_overcomes_nothing():
    # Vegeta's 15% of 1,010 is 151, and Goku's 300 is short of 302.
    bout = bouts.Bout({}, {"power": 1010}).round(GOKU, VEGETA)
    assert bout.ki == [1000 - 150 - 4 * 37 - 225, 1010 - 75 - 4 * 37 - 225]


def test_the_weaker_side_escapes_being_overcome_by_dispersing():
    bout = bouts.Bout().round(until(2, GOKU), until(1, VEGETA, then="disperse + block"))
    assert bout.ki == [1000 - 150 - 37, 1000 - 75 - 150]


@pytest.mark.parametrize(
    ("fired", "ki"), [(3, [1000 - 150 - 37, 1000 - 75 - 37 - 450]), (5, [625, 700])]
)
def test_overcoming_needs_a_next_move(fired, ki):
    goku = {0: "charge Kamehameha", fired: "Kamehameha", fired + 1: "hold"}
    vegeta = {fired: "Masenko, power struggle", fired + 1: "hold"}
    assert bouts.Bout().round(goku, vegeta).ki == ki


def test_a_struggle_detonates_when_either_fighter_has_no_moves_left():
    assert Bout({}, {}, {}).round(GOKU, VEGETA).ki[:2] == HELD_TO_THE_END


def test_a_new_blast_in_a_struggle_can_be_met_with_a_new_struggle():
    goku = {1: "Spark", 2: "Spark, power struggle", 3: "hold", 4: "hold", 5: "hold"}
    vegeta = {1: "Spark, power struggle", 2: "Spark", 3: "hold", 4: "hold", 5: "hold"}
    assert Bout().round(goku, vegeta).ki == [1000 - 2 * 50 - 3 * 37 - 100] * 2


def test_a_runner_who_escapes_leaves_a_struggle_behind():
    goku, vegeta = {2: "flee", 3: "Spark"}, {3: "Spark at Goku, power struggle", 4: "hold"}
    assert Bout({}, {}, {}).round(goku, vegeta).ki == [950, 950, 1000]


@pytest.mark.parametrize(
    ("goku", "vegeta", "rule"),
    [
        ({1: "Masenko, power struggle"}, {}, "already posted"),
        ({1: "kick"}, {1: "Masenko, power struggle"}, "already posted"),
        ({1: "charge Masenko"}, {1: "Masenko, power struggle"}, "already posted"),
        ({1: "Masenko"}, {1: "kick, power struggle"}, "needs a ki blast"),
        ({1: "hold"}, {}, "not in a power struggle"),
        ({1: "disperse"}, {}, "not in a power struggle"),
    ],
)
def test_a_struggle_answers_a_posted_blast_with_a_blast(goku, vegeta, rule):
    with pytest.raises(Refused, match=rule):
        Bout().round(goku, vegeta)
