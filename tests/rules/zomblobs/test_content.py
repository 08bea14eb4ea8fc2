import pytest

from data.contents import released_content
from data.files.documents import BadDocument, validate
from rules.zomblobs.builds import complete_armies
from rules.zomblobs.content import SIZES, Content
from rules.zomblobs.game import Zomblobs
from tests.rules.zomblobs.scenes import BITE, SHOOT, card, will
from tests.rules.zomblobs.tables import CONTENT

AURA = {"name": "Hum", "radius": 1, "affects": "all", "gives": {"speed": -1}}


def changed(*cards, **ground):
    values = CONTENT.model_dump(mode="json")
    values["breeds"][0]["units"] += cards
    values["maps"][0] |= ground
    return validate(values, Content, "mine.yaml")


def test_three_breeds_of_six_each_field_a_whole_team_at_both_sizes():
    assert [len(breed.units) for breed in CONTENT.breeds] == [6, 6, 6]
    for size in map(CONTENT.muster, SIZES):
        spent = {sum(c.value for c in breed.units[: size.units]) for breed in CONTENT.breeds}
        assert spent <= {size.budget - 1, size.budget}


@pytest.mark.parametrize(
    ("breed", "home", "drift"), [("Zomblob", "warm", -1), ("Aspirant", "cool", 1)]
)
def test_zomblobs_work_best_hot_and_aspirants_cool_and_both_drift_away(breed, home, drift):
    for unit in CONTENT.breed_named(breed).units:
        special = [action for action in unit.actions if action.needs]
        assert unit.temper(unit.norm) == home
        assert special
        assert all(action.needs == home and action.heat * drift > 0 for action in special)


def test_every_feral_has_actions_for_each_temper_that_swing_it_to_the_other():
    for unit in CONTENT.breed_named("Feral").units:
        assert {(a.needs, a.heat > 0) for a in unit.actions} == {("cool", True), ("warm", False)}


def test_each_of_the_three_maps_is_the_same_from_both_ends():
    assert len(CONTENT.maps) == 3
    for ground in CONTENT.maps:
        hexes = list(ground.grid.cubes)
        opposite = dict(zip(hexes, reversed(hexes), strict=True))
        assert {opposite[at] for at in ground.walls} == set(ground.walls)
        assert tuple(opposite[at] for at in ground.starts[0]) == ground.starts[1]


@pytest.mark.parametrize(
    ("unit", "why"),
    [
        (card("Odd", mdef=7), r"\(Odd\) > mdef: can be at most 6"),
        (card("Odd", health=0), r"\(Odd\) > health"),
        (card("Odd", coma=6), "coma must be above"),
        (card("Odd", quirks=[]), "quirks"),
        (card("Odd", quirks=[{"when": "warm"}]), "needs an effect"),
        (card("Odd", quirks=[{"pow": 1, "against": "Robot"}]), "names no breed"),
        (card("Odd", BITE, SHOOT, will(heat=1), auras=[AURA]), "aura takes the place"),
        (card("Odd", BITE | {"pow": None}), "need a pow"),
        (card("Odd", will(dellay=1)), 'did you mean "delay"'),
        (card("Odd", BITE | {"name": "Gore"}), 'called "gore"'),
        (card("Odd", BITE | {"name": "Face"}), "typed order"),
        (card("C4"), "typed order"),
    ],
)
def test_a_bad_card_is_refused_with_the_reason(unit, why):
    with pytest.raises(BadDocument, match=why):
        changed(unit)


@pytest.mark.parametrize(
    ("walls", "why"), [(["Z1"], "not a hex"), (["e8"], "listed twice"), (["A2", "B1"], "cut off")]
)
def test_a_bad_map_is_refused_with_the_reason(walls, why):
    with pytest.raises(BadDocument, match=why):
        changed(walls=walls)


@pytest.mark.parametrize("size", SIZES)
def test_every_army_that_fitted_the_first_versions_budget_still_fits(size):
    first = released_content(Zomblobs, 1)
    armies = complete_armies(first, first.muster(size))
    dearest = max(sum(CONTENT.cards[name].value for name in army) for army in armies)
    assert dearest == CONTENT.muster(size).budget
