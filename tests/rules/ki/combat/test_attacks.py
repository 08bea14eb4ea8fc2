"""Charging, costs, counters, defences, and free and solitary moves."""

import pytest

from rules.values import Refused
from tests.rules.ki.bouts import Bout

ULTIMATE = {0: "charge Ultimate Blast", 1: "charge", 2: "fire"}


def test_a_physical_attack_costs_nothing_and_amounts_round_down():
    assert Bout({"power": 1019}).round({1: "Jab"}).ki == [1019, 899]


def test_percents_are_of_the_full_power_level_despite_old_wounds():
    assert Bout({"wounds": 600}).round({1: "Spark"}).ki == [350, 900]


def test_a_move_is_dealt_with_only_by_its_corresponding_move():
    assert Bout().round({1: "Jab", 2: "Jab"}, {2: "block", 3: "dodge"}).ki == [1000, 900]


def test_the_rulebooks_two_move_charge_fires_at_30_percent():
    plan = {1: "Charge Ultimate Blast", 2: "Charge Ultimate Blast and Fire."}
    assert Bout().round(plan).ki == [850, 700]


@pytest.mark.parametrize(
    "words", ["Ultimate Blast", "fire Ultimate Blast", "charge and fire Ultimate Blast"]
)
def test_a_blast_fired_at_once_has_one_moves_charge(words):
    assert Bout().round({1: words}).ki == [925, 850]


@pytest.mark.parametrize(
    ("endurance", "cost"), [(0, 200), (199, 200), (200, 190), (2000, 100), (9000, 100)]
)
def test_a_40_percent_blast_costs_20_less_1_per_200_endurance_down_to_10(endurance, cost):
    assert Bout({"endurance": endurance}).round(ULTIMATE).ki == [1000 - cost, 600]


def test_a_noted_cost_replaces_half_the_damage():
    assert Bout().round({1: "Dodon Ray"}).ki == [940, 850]


def test_a_blast_charged_to_20_and_interrupted_still_costs_10_and_starts_over():
    bout = Bout().round({1: "charge Twenty", 2: "charge Twenty", 4: "Twenty"}, {3: "Jab"})
    assert bout.ki == [1000 - 100 - 100 - 75, 850]


def test_damage_in_the_move_of_charging_loses_that_moves_charge_too():
    assert Bout().round({1: "charge Twenty"}, {1: "Jab"}).ki == [1000 - 100 - 75, 1000]


def test_damage_does_not_stop_a_blast_fired_in_the_same_move():
    bout = Bout({}, {}, {}).round({1: "Jab"}, {0: "charge Twenty", 1: "Twenty at Gohan"})
    assert bout.ki == [1000, 800, 800]


def test_a_charge_is_held_across_moves_and_rounds_and_paid_on_firing():
    bout = Bout().round({1: "charge Ultimate Blast", 2: "Jab"})
    assert bout.ki == [1000, 900]
    assert bout.round({3: "fire"}).ki == [850, 600]


def test_starting_another_blast_loses_the_first():
    assert Bout().round({1: "charge Twenty", 2: "Spark"}).ki == [1000 - 75 - 50, 900]


def test_a_fighter_who_cannot_pay_still_fires_and_drops_to_0():
    bout = Bout({"wounds": 990}).round({1: "Twenty"})
    assert (bout.ki, bout.state.winners) == ([0, 850], (1,))


def test_a_double_knockout_is_a_draw():
    assert Bout({"wounds": 990}, {"wounds": 990}).round({1: "Twenty"}).run.outcome.winners == ()


def test_only_ki_attacks_are_charged():
    with pytest.raises(Refused, match="Only ki attacks"):
        Bout().round({1: "charge kick"})


def test_a_special_feature_works_only_at_full_charge():
    assert Bout().round({1: "Drill"}, {1: "block"}).ki[1] == 925
    assert Bout().round({0: "charge Drill", 1: "Drill"}, {1: "block"}).ki[1] == 700


@pytest.mark.parametrize(
    ("attack", "answer", "ki"),
    [
        ("Slam", "Jab", [1000, 850]),
        ("Jab", "Slam", [850, 1000]),
        ("Jab", "Jab", [1000, 1000]),
        ("Jab", "Twenty", [850, 925]),
        ("Slam", "Twenty", [1000, 925]),
        ("Twenty", "Jab", [925, 850]),
        ("Twenty", "Slam", [925, 1000]),
        ("Spark", "Jab", [950, 1000]),
        ("Twenty", "Spark", [925, 900]),
        ("Spark", "Twenty", [900, 925]),
        ("Spark", "Spark", [950, 950]),
    ],
)
def test_counters(attack, answer, ki):
    assert Bout().round({1: attack}, {1: answer}).ki == ki


def test_counters_compare_damage_and_not_percents():
    assert Bout({"power": 1500}).round({1: "Jab"}, {1: "Jab"}).ki == [1500, 950]


def test_only_a_damaging_move_can_be_countered():
    assert Bout().round({1: "Focus", 2: "Jab"}, {1: "Jab"}).ki == [1000 - 10 - 100, 880]


def test_block_stops_physical_damage_and_halves_ki_damage():
    assert Bout().round({1: "Slam", 2: "Twenty"}, {1: "block", 2: "block"}).ki[1] == 925


def test_a_dodge_avoids_all_but_the_undodgeable():
    assert Bout().round({1: "Twenty"}, {1: "dodge"}).ki == [925, 1000]
    assert Bout().round({1: "Homing Fist"}, {1: "dodge"}).ki == [1000, 900]


@pytest.mark.parametrize(("move", "times"), [("block", 2), ("dodge", 1)])
def test_block_works_twice_a_round_and_dodge_once(move, times):
    allowed = dict.fromkeys(range(1, times + 1), move)
    assert Bout().round(allowed).round(allowed).state.round == 3
    with pytest.raises(Refused, match="a round"):
        Bout().round({**allowed, 5: move})


def test_a_free_move_alters_the_move_that_it_joins():
    assert Bout().round({1: "Jump + Jab", 2: "Jab"}).ki[1] == 1000 - 130 - 100
    assert Bout().round({1: "Feint + Jab"}, {1: "dodge"}).ki[1] == 900
    assert Bout().round({1: "Slam"}, {1: "Brace + Jab"}).ki[1] == 925


def test_move_0_takes_two_free_moves_which_last_the_round():
    bout = Bout().round({0: "Focus + Kaioken", 5: "Jab"}).round({1: "Jab"})
    assert bout.ki == [910, 1000 - 200 - 100]


def test_move_0_takes_one_solitary_move():
    assert Bout().round({1: "Jab"}, {0: "Iron Skin"}).ki[1] == 1000 - 40 - 50


@pytest.mark.parametrize(
    ("plan", "rule"),
    [
        ({0: "punch"}, "can't be an attack"),
        ({0: "Masenko"}, "may charge Masenko"),
        ({0: "block"}, "two free moves or one solitary"),
        ({0: "Focus + Iron Skin"}, "solitary"),
        ({1: "Jump + charge Ki Blast"}, "Charging is a solitary move"),
        ({1: "Jump + Wolf Fang Fist"}, "solitary"),
        ({1: "Jump + Masenko"}, "solitary"),
        ({1: "Jump + dodge"}, "whole move"),
        ({1: "Jump + Focus + kick"}, "one free move and one regular"),
        ({1: "punch + kick"}, "can't share one move"),
    ],
)
def test_illegal_combinations(plan, rule):
    with pytest.raises(Refused, match=rule):
        Bout().round(plan)


def test_a_created_move_overrides_the_list_and_is_always_solitary():
    created = [{"name": "jab", "kind": "Physical", "damage": 33}]
    assert Bout(created_moves=created).round({1: "Jab"}).ki[1] == 670
    with pytest.raises(Refused, match="solitary"):
        Bout(created_moves=created).round({1: "Jump + Jab"})


def test_everyone_knows_the_four_basic_moves_and_no_others():
    plan = {1: "punch", 2: "kick", 3: "block", 4: "dodge"}
    assert Bout({"moves": ()}).round(plan).ki[1] == 1000 - 50 - 60
    with pytest.raises(Refused, match="don't know Masenko"):
        Bout({"moves": ()}).round({1: "Masenko"})


def test_an_attack_on_several_opponents_misses_unless_it_names_one():
    assert Bout({}, {}, {}).round({}, {1: "Spark", 7: "Jab at Gohan"}).ki == [1000, 950, 900]


def test_an_ally_cannot_be_attacked():
    with pytest.raises(Refused, match="can't attack Gohan"):
        Bout({}, {}, {}).round({1: "Jab at Gohan"})


@pytest.mark.parametrize(
    ("answer", "ki"),
    [("block", [1000] * 3), ("dodge", [1000] * 3), ("Slam at Goku", [850, 900, 1000])],
)
def test_a_defence_covers_two_attacks_and_a_counter_only_its_target(answer, ki):
    assert Bout({}, {}, {}).round({1: "Jab"}, {1: answer}, {1: "Jab"}).ki == ki


def test_the_defender_who_is_not_attacked_still_attacks():
    bout = Bout({}, {}, {}, {}).round({1: "Jab at Vegeta"}, {1: "block"}, {}, {1: "Jab at Goku"})
    assert bout.ki == [900, 1000, 1000, 1000]


def test_an_intercept_takes_the_allys_attack_as_a_block():
    bout = Bout({}, {}, {}).round({2: "intercept for Gohan"}, {2: "Twenty at Gohan"})
    assert bout.ki == [925, 925, 1000]


def test_an_intercept_for_nobody_is_a_block_for_yourself():
    bout = Bout({}, {}, {}).round(
        {2: "intercept", 4: "intercept"}, {2: "Jab at Gohan", 4: "Jab at Goku"}
    )
    assert bout.ki == [1000, 1000, 900]


def test_nobody_intercepts_an_attacker_who_outclasses_them_in_speed():
    slow = {"speed": 1000}
    with pytest.raises(Refused, match="outclasses you in speed"):
        Bout(slow, {}, {}).round({2: "intercept for Gohan"}, {2: "Jab at Gohan"})
    posted_blind = Bout(slow, {}, {}).round({1: "intercept for Gohan"}, {1: "Jab at Gohan"})
    assert posted_blind.ki == [1000, 1000, 900]


def test_a_faster_attacker_who_stood_charging_can_be_intercepted():
    vegeta = {1: "charge Twenty", 2: "fire at Gohan"}
    bout = Bout({"speed": 1000}, {}, {}).round({2: "intercept for Gohan"}, vegeta)
    assert bout.ki == [900, 900, 1000]


def test_the_manuals_worked_round():
    goku = [
        "charge Kamehameha",
        "fire",
        "speed dodge + kick",
        "jump + kick",
        "Masenko, POWER STRUGGLE",
        "hold",
    ]
    vegeta = ["wait", "block", "kick", "punch", "Ki Blast", "hold"]
    bout = Bout({"endurance": 400, "speed": 2400}, {"endurance": 400})
    assert bout.round(dict(enumerate(goku)), dict(enumerate(vegeta))).ki == [672, 577]
    assert "Goku's Kick beats Vegeta's Punch: 90 − 50 = 40 gets through." in bout.told
    assert "Goku pays 13% of 1,000 = 130: 870 left." in bout.told
