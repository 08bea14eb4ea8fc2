import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import ScriptedDice
from rules.values import Refused
from rules.zomblobs.armies import read_army, with_lessons
from rules.zomblobs.content import Army, Options, Player, Recruit
from rules.zomblobs.game import Zomblobs
from tests.rules.zomblobs.scenes import card, content_with
from tests.rules.zomblobs.tables import CONTENT

# The Test breed: Pawn 10, Dummy 10, Giant 14, Mite 5.
PRICED = content_with([card("Giant", value=14), card("Mite", value=5)])


def fielded(mine, theirs=None, dice=(1,), **options):
    players = [Player(name="Ann", **mine), Player(name="Bob", **(theirs or {"breed": "Test"}))]
    return Zomblobs(PRICED, Options(**options), players).start(ScriptedDice(dice)).state


def names(state, seat):
    return [unit.name for unit in state.units if unit.seat == seat]


def test_units_start_whole_at_their_norm_facing_the_enemy():
    state = fielded({"units": ["pawn", "PAWN", "Mite"]}, {"units": ["Giant"]})
    assert names(state, 0) == ["Pawn 1", "Pawn 2", "Mite"]
    assert {(unit.health, unit.heat) for unit in state.units} == {(5, 4)}
    assert [unit.time for unit in state.units] == [0, 0, 0, 1]  # The second side's last unit.
    assert [unit.facing for unit in state.units] == ["N", "N", "N", "S"]


def test_who_acts_first_is_drawn_by_lot_unless_given():
    assert [fielded({}, dice=[die]).next_tie for die in (1, 2)] == [0, 1]
    assert fielded({}, dice=[], first=1).next_tie == 1


@pytest.mark.parametrize(
    ("units", "options", "why"),
    [
        (["Giant", "Pawn", "Dummy"], {}, "Value is 34, over the budget of 30"),
        (["Pawn", "Pawn", "Dummy"], {"handicap": 1}, "Value is 30, over the budget of 29"),
        (["Mite", "Mite", "Mite"], {}, "at most 2 of Mite"),
        (["Mite", "Mite", "Pawn", "Pawn"], {}, "quick match takes at most 3"),
        (["Pawn", "Rhino"], {}, "all of one breed"),
        (["Rino"], {}, "Did you mean Rhino"),
        ([], {"handicap": 29}, "budget of 1 buys no"),
    ],
)
def test_an_army_must_keep_to_its_breed_size_and_budget(units, options, why):
    with pytest.raises(Refused, match=why):
        fielded({"units": units}, **options)


@pytest.mark.parametrize(("handicap", "seat"), [(10, 0), (-10, 1)])
def test_a_handicap_cuts_one_side_to_the_most_value_that_it_can_afford(handicap, seat):
    state = fielded({"breed": "test"}, budget=34, handicap=handicap)
    assert names(state, seat) == ["Pawn", "Giant"]
    assert names(state, 1 - seat) == ["Pawn", "Dummy", "Giant"]


@pytest.mark.parametrize(("campaign", "kept"), [(True, ("Murmurer",)), (False, ())])
def test_absorbed_actions_come_along_only_in_a_campaign(campaign, kept):
    veteran = {"units": [{"unit": "Rhino", "absorbed": ["murmurer"]}]}
    assert fielded(veteran, campaign=campaign).units[0].absorbed == kept


def test_lessons_go_to_the_same_copy_of_the_same_unit_and_add_up():
    army = Army(units=[Recruit(unit="Jackal", absorbed=["Prism"]), "Rhino", "Jackal"])
    learned = [
        Recruit(unit="Jackal", absorbed=["Prism", "Lobber"]),
        Recruit(unit="Banshee", absorbed=["Tender"]),
        Recruit(unit="Jackal", absorbed=["Stoker"]),
    ]
    kept = [recruit.absorbed for recruit in with_lessons(army, learned).units]
    assert kept == [("Prism", "Lobber"), (), ("Stoker",)]


@pytest.mark.parametrize(
    "text",
    [
        "Rhino, Jackal, Jackal",
        " rhino  JACKAL jackal.",
        "1 Rhino and 2 Jackals",
        "rhino + 2x jackal",
        "rhino; jackal x2",
        "rhino, jackal ×2",
        "rhino 2 jackals",
        "Rhino 1. Jackal 2.",
        "rhino, jackal 2x",
        "Rhino (1), Jackal (2).",
        "a rhino and two jackals",
        "1. Rhino 2. Jackal 3) Jackal",
    ],
)
def test_an_army_can_be_listed_the_way_people_list_things(text):
    assert [r.unit for r in read_army(CONTENT, text).units] == ["Rhino", "Jackal", "Jackal"]


def test_a_name_that_ends_in_s_has_a_plural_too():
    assert [r.unit for r in read_army(CONTENT, "2 mantises").units] == ["Mantis", "Mantis"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*CONTENT.cards, "2", "x9", "0", ","]) | st.text(max_size=4)))
def test_any_list_gives_real_units_or_a_refusal(words):
    try:
        army = read_army(CONTENT, " ".join(words))
    except Refused:
        return
    assert {recruit.unit for recruit in army.units} <= CONTENT.cards.keys()
