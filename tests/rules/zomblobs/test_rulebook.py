"""The rulebook's three examples and its four named units, on the shipped cards."""

import pytest

from rules.values import Refused
from tests.rules.zomblobs.scenes import Scene
from tests.rules.zomblobs.tables import CONTENT

CARDS = CONTENT.cards


def test_example_1_three_successes_against_one_deal_two_damage():
    scene = Scene([("Banshee", "E6")], [("Murmurer", "E3")])
    told = scene.do("wail at murmurer", [3, 6, 2, 4], [1, 5, 2, 2])
    assert scene[1].health == CARDS["Murmurer"].health - 2
    assert "Attack, POW 4: [3] [6] 2 [4] → 3 successes" in told
    assert "Defence, RDEF 4: 1 [5] 2 2 → 1 success\n" in told


def test_example_2_four_successes_each_leave_the_murmurer_free():
    scene = Scene([("Interceptor", "E6")], [("Murmurer", "E3")])
    before = scene[1]
    told = scene.do("pin murmurer", [3, 4, 5, 6, 1, 2], [3, 4, 5, 6, 2])
    assert scene[1] == before
    assert "A tie, so the WILL attack fails." in told


def test_example_3_four_successes_against_two_lock_the_rhino_and_do_nothing_else():
    scene = Scene([("Murmurer", "E6")], [("Rhino", "E3")])
    second = CARDS["Murmurer"].actions[1].name
    scene.do(f"{second} rhino", [3, 3, 5, 6, 1], [4, 4, 1, 2, 2])
    rhino = scene[1]
    assert (rhino.health, rhino.heat, rhino.time) == (CARDS["Rhino"].health, CARDS["Rhino"].norm, 0)
    with pytest.raises(Refused, match="locked down"):
        scene.do("move E4 recover")


def test_the_named_units_keep_the_rulebooks_numbers():
    murmurer, rhino, interceptor = CARDS["Murmurer"], CARDS["Rhino"], CARDS["Interceptor"]
    assert (murmurer.rdef, murmurer.mdef, murmurer.will) == (4, 2, 5)
    assert {quirk.may_not_be for quirk in murmurer.quirks} == {"delayed", "flanked"}
    assert murmurer.last_action.effects.delay > 0 < murmurer.last_action.effects.heat
    assert rhino.will == 5
    assert [action.pow for action in rhino.actions if action.kind == "melee"] == [5, 6]
    assert interceptor.will == 6
    assert [(a.affects, a.gives.speed) for a in interceptor.auras] == [("all", -1)]
    named = ("Murmurer", "Banshee", "Rhino", "Interceptor")
    assert [(CONTENT.breed_of[name], CARDS[name].role) for name in named] == [
        ("Zomblob", "support"),
        ("Feral", "ranged"),
        ("Feral", "melee"),
        ("Aspirant", "melee"),
    ]


def test_a_rhino_that_absorbs_the_murmurer_can_delay_and_heat():
    theirs = [("Murmurer", "E4", {"health": 0}), ("Spitter", "E2", {"time": 9, "heat": 5})]
    scene = Scene([("Rhino", "E5", {"heat": 8})], theirs)
    scene.do("absorb")
    scene.do("fever dream at spitter", [6] * 5, [1] * CARDS["Spitter"].will)
    effects = CARDS["Murmurer"].last_action.effects
    assert (scene[2].time, scene[2].heat) == (9 + effects.delay, 5 + effects.heat)
