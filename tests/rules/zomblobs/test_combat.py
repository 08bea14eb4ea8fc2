from fractions import Fraction
from itertools import product

import pytest

from rules.inputs import Expiry, Move
from rules.values import Refused
from rules.zomblobs.pools import odds, successes
from rules.zomblobs.wording import odds_text, percent
from tests.rules.zomblobs.scenes import BITE, HIT, MISS, SHOOT, Scene, card, duel, will


def test_a_die_succeeds_on_three_to_six():
    assert [successes((face,)) for face in range(1, 7)] == [0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(("hits", "saves", "damage"), [(3, 0, 3), (3, 2, 1), (2, 2, 0), (0, 2, 0)])
def test_a_pow_attack_deals_the_difference_and_never_less_than_nothing(hits, saves, damage):
    scene = duel()
    scene.do("bite", [HIT] * hits + [MISS] * (3 - hits), [HIT] * saves + [MISS] * (2 - saves))
    assert (scene[0].health, scene[1].health) == (5, 5 - damage)


def test_melee_meets_mdef_ranged_meets_rdef_and_will_meets_will():
    scene = duel(card("Witch", BITE, SHOOT, will(delay=1), will=6))
    assert [scene.pools(name) for name in ("Bite", "Shoot", "Curse")] == [(3, 2), (3, 3), (6, 4)]


@pytest.mark.parametrize(("saves", "time"), [(0, 2), (2, 2), (3, 0), (4, 0)])
def test_a_will_attack_is_all_or_nothing_and_a_tie_fails(saves, time):
    scene = duel(card("Witch", will(delay=2)))
    scene.do("curse", [HIT, HIT, HIT, MISS], [HIT] * saves + [MISS] * (4 - saves))
    assert (scene[1].time, scene[1].health) == (time, 5)


def test_an_action_on_your_own_unit_rolls_no_dice():
    mine = [("Witch", "E5"), ("Pawn", "E7", {"health": 4})]
    scene = Scene(mine, [("Dummy", "A1")], [card("Witch", will(heal=3, heat=2))])
    scene.do("curse pawn")
    assert (scene[1].health, scene[1].heat) == (5, 6)


def test_a_pow_attack_cannot_be_aimed_at_an_ally():
    with pytest.raises(Refused, match="needs an active enemy"):
        Scene([("Pawn", "E5"), ("Dummy", "E4")], [("Dummy", "A1")]).do("bite E4")


@pytest.mark.parametrize(
    ("facing", "lost"), [("S", 0), ("SE", 0), ("SW", 0), ("N", 1), ("NE", 1), ("NW", 1)]
)
def test_an_attack_on_the_three_rear_hexsides_takes_one_from_mdef_and_rdef_only(facing, lost):
    scene = duel(card("Witch", BITE, SHOOT, will(delay=1)), theirs={"facing": facing})
    assert [scene.pools(name)[1] for name in ("Bite", "Shoot", "Curse")] == [2 - lost, 3 - lost, 4]


@pytest.mark.parametrize(("at", "rdef"), [("G4", 3), ("G3", 2), ("G5", 3)])
def test_a_shot_from_the_exact_border_of_the_arcs_does_not_flank(at, rdef):
    assert Scene([("Pawn", at)], [("Dummy", "E4")]).pools("Shoot") == (3, rdef)


def test_flanking_is_judged_from_where_the_move_ends():
    scene = duel()
    assert "MDEF 2 −1 flanked" in scene.do("move D3 bite", [HIT] * 3, [HIT])


def test_a_pool_never_drops_below_no_dice():
    frail = card("Frail", mdef=1, quirks=[{"mdef": -2}])
    scene = duel(card("Biter"), frail, theirs={"facing": "N"})
    scene.do("bite", [HIT, HIT, MISS])
    assert scene[1].health == 3


@pytest.mark.parametrize(("saves", "after"), [(0, (3, True)), (1, (5, False))])
def test_a_pow_attacks_effects_need_it_to_do_damage(saves, after):
    grip = BITE | {"name": "Grip", "effects": {"lockdown": True, "damage": 1}}
    scene = duel(card("Gripper", grip))
    scene.do("grip", [HIT, MISS, MISS], [HIT if saves else MISS, MISS])
    assert (scene[1].health, scene[1].locked) == after


@pytest.mark.parametrize(("walls", "ends"), [((), "E2"), (("E2",), "E3"), (("E3",), "E4")])
def test_a_push_goes_straight_back_until_something_is_in_the_way(walls, ends):
    scene = duel(card("Witch", will(push=2)), walls=walls)
    scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert (scene[1].at, scene[1].facing) == (ends, "S")


def test_a_defender_who_rolls_for_themselves_sees_the_attack_first():
    scene = duel(defenders_roll=True)
    assert "[6] [6] [6] → 3 successes" in scene.do("bite", [HIT] * 3)
    assert (scene.run.waiting, scene[1].health) == ((1,), 5)
    with pytest.raises(Refused, match="waiting for the defender"):
        scene.give(Move(seat=0, do="roll defence"))
    with pytest.raises(Refused, match="roll your defence first"):
        scene.do("recover")
    scene.do("Roll defense!", [HIT, MISS])
    assert (scene[1].health, scene[0].time, scene.run.state.activations) == (3, 3, 1)


def test_the_clock_rolls_for_a_late_defender():
    scene = duel(defenders_roll=True)
    scene.do("bite", [HIT] * 3)
    assert "Bob ran out of time" in scene.give(Expiry(), [HIT, HIT])
    assert (scene[1].health, scene[1].time) == (4, 0)


def test_a_defender_with_no_dice_is_not_waited_for():
    scene = duel(card("Biter"), card("Frail", mdef=1), theirs={"facing": "N"}, defenders_roll=True)
    scene.do("bite", [HIT] * 3)
    assert (scene.run.state.attack, scene[1].health) == (None, 2)


@pytest.mark.parametrize(("attack", "defence"), [(0, 2), (1, 1), (3, 0), (3, 2), (2, 3)])
def test_the_odds_agree_with_counting_every_roll(attack, defence):
    counts = [0] * (attack + 1)
    for roll in product(range(1, 7), repeat=attack + defence):
        through = sum(d > 2 for d in roll[:attack]) - sum(d > 2 for d in roll[attack:])
        counts[max(0, through)] += 1
    assert odds(attack, defence).margins == tuple(Fraction(n, sum(counts)) for n in counts)


def test_the_odds_of_going_inert_count_the_targets_health():
    scene = duel(card("Biter"), card("Frail", mdef=1), theirs={"facing": "N", "health": 3})
    position = scene.position
    bite = position.known(scene[0])["Bite"]
    # Three dice unopposed: 26/27 for any success, 8/27 for all three.
    assert odds_text(position.contest(scene[0], bite, scene[1]), bite, scene[1]) == (
        "3 v 0 dice: 96.3% to hit, 2.00 damage on average, 29.6% Inert"
    )


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = (0, Fraction(1, 10**5), 1 - Fraction(1, 10**5), 1)
    assert [percent(Fraction(c)) for c in chances] == ["0%", "<0.1%", ">99.9%", "100%"]
