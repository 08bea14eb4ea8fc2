"""Drawing the creatures, the pairs and the one who sits out."""

from collections import Counter

import pytest
from pydantic import ValidationError

from data.files.documents import BadDocument, validate
from rules.dice import ScriptedDice, SeededDice
from rules.foes.content import Content, Options
from rules.foes.field import draw_creatures, draw_round
from rules.foes.game import Foes
from rules.game import Player
from rules.run import Run
from rules.words import fold
from tests.rules.foes.tables import CONTENT, arena, do, healths, roll

RULEBOOK = {
    "witch": ((60, 80), (50, 60)),
    "dragon": ((80, 90), (80, 90)),
    "snake": ((30, 60), (30, 90)),
    "river troll": ((22, 65), (60, 92)),
}


def content_with(**changes):
    values = CONTENT.model_dump(mode="json")
    values["types"][0].update(changes)
    return validate(values, Content, "foes.yaml")


def test_a_tournament_has_a_hundred_creatures_unless_told_otherwise():
    run, applied = Run.start(Foes(CONTENT, Options(), [Player(name="Host")]), SeededDice("a"))
    assert len(run.state.survivors) == 100
    assert applied.narrate(run.game)[0].startswith("100 creatures enter")


@pytest.mark.parametrize("count", [1, 1001])
def test_a_field_holds_from_two_to_a_thousand(count):
    with pytest.raises(ValidationError):
        Options(creatures=count)


@pytest.mark.parametrize(("face", "name"), list(enumerate(RULEBOOK, 1)))
def test_each_type_is_one_face_of_a_d4_and_its_ranges_include_both_ends(face, name):
    (weakest, strongest), (frailest, fittest) = RULEBOOK[name]
    highest = [strongest - weakest + 1, fittest - frailest + 1]
    low, high = draw_creatures(CONTENT, 2, ScriptedDice([face, 1, 1, face, *highest]))
    assert CONTENT.types[low.kind].name == name
    assert (low.strength, low.health) == (weakest, frailest)
    assert (high.strength, high.health) == (strongest, fittest)


def test_no_creature_is_drawn_outside_its_ranges():
    creatures = draw_creatures(CONTENT, 1000, SeededDice("ranges"))
    for creature in creatures:
        strength, health = RULEBOOK[CONTENT.types[creature.kind].name]
        assert strength[0] <= creature.strength <= strength[1]
        assert health[0] <= creature.health <= health[1]
    assert all(200 < count < 300 for count in Counter(c.kind for c in creatures).values())


def test_a_thousand_creatures_have_different_names_even_from_a_list_of_one():
    creatures = draw_creatures(content_with(names=["Meg"]), 1000, ScriptedDice([1] * 3000))
    names = [creature.name for creature in creatures]
    assert len({fold(name) for name in names}) == 1000
    assert [names[n - 1] for n in (1, 2, 49, 1000)] == ["Meg", "Meg II", "Meg XLIX", "Meg M"]


@pytest.mark.parametrize("count", [2, 3, 100, 101])
def test_every_survivor_is_in_one_pair_and_only_an_odd_field_has_a_sitter(count):
    draw = draw_round(range(1, count + 1), SeededDice("pairs"))
    paired = [number for pair in draw.pairs for number in pair]
    assert (draw.sitter is not None) == (count % 2 == 1)
    assert sorted([*paired, *filter(None, [draw.sitter])]) == list(range(1, count + 1))


def test_the_sitter_and_the_first_striker_are_drawn_by_lot():
    draws = [draw_round([1, 2, 3], ScriptedDice([1, 2, a, b])) for a in (1, 2, 3) for b in (1, 2)]
    assert Counter(draw.sitter for draw in draws) == {1: 2, 2: 2, 3: 2}
    assert len({draw.pairs for draw in draws}) == 6


def test_the_odd_creature_out_neither_strikes_nor_is_struck():
    run = arena((10, 50), (10, 50), (90, 1))
    assert "Cy sits out." in roll(run, 1, 2)
    do(run, "fight")
    assert healths(run) == [37, 37, 1]


def test_pairs_are_drawn_anew_each_round_from_the_survivors():
    run = arena((90, 50), (10, 50), (10, 50), (10, 50))
    roll(run, 1, 2)
    do(run, "fight")
    do(run, "roll", 1, 2, 3, 1)
    assert (run.state.draw.pairs, run.state.draw.sitter) == (((4, 1),), 3)


@pytest.mark.parametrize("written", [[60, 80], "60-80", "60 – 80", "60 to 80", ["60", "80"]])
def test_a_range_can_be_written_in_the_usual_ways(written):
    assert content_with(strength=written).types[0].strength == (60, 80)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"health": [60, 50]}, r"entry 1 \(witch\) > health: should have the lowest number first"),
        ({"health": [0, 50]}, "must be at least 1"),
        ({"health": [1, 2, 3]}, "the lowest and the highest"),
        ({"names": ["R2"]}, "may not hold digits"),
        ({"names": ["Meg", "meg"]}, "there twice"),
        ({"names": ["x" * 21]}, "limit of 20 characters"),
        ({"names": []}, "at least 1"),
    ],
)
def test_unusable_content_is_refused_with_the_reason(change, reason):
    with pytest.raises(BadDocument, match=reason):
        content_with(**change)
