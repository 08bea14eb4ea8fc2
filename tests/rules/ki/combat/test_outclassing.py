"""Leads in power, speed and wits. Vegeta always has 1,000 power and 2,000 speed."""

import pytest

from rules.values import Refused
from tests.rules.ki.bouts import Bout


def lost(bout, seat):
    return bout.run.game.players[seat].power - bout.ki[seat]


@pytest.mark.parametrize(("power", "damage"), [(1999, 100), (2000, 0)])
def test_twice_the_power_makes_all_their_moves_blockable(power, damage):
    assert lost(Bout({"power": power}).round({1: "block"}, {1: "Hook"}), 0) == damage


@pytest.mark.parametrize(("power", "damage"), [(2999, 0), (3000, 300)])
def test_three_times_the_power_makes_all_your_moves_unblockable(power, damage):
    assert lost(Bout({"power": power}).round({1: "Jab"}, {1: "block"}), 1) == damage


def test_outclassing_goes_by_full_stats():
    assert Bout({"power": 3000, "wounds": 2900}).round({1: "Jab"}, {1: "block"}).ki == [100, 700]


@pytest.mark.parametrize(("speed", "damage"), [(3999, 100), (4000, 0)])
def test_twice_the_speed_makes_all_their_moves_dodgeable(speed, damage):
    assert lost(Bout({"speed": speed}).round({1: "dodge"}, {1: "Homing Fist"}), 0) == damage


@pytest.mark.parametrize(("speed", "damage"), [(5999, 0), (6000, 100)])
def test_three_times_the_speed_makes_all_your_moves_undodgeable(speed, damage):
    assert lost(Bout({"speed": speed}).round({1: "Jab"}, {1: "dodge"}), 1) == damage


@pytest.mark.parametrize(
    ("stance", "attack", "damage"),
    [("wait", "Jab", 0), ("wait", "Homing Fist", 100), ("dodge", "Homing Fist", 0)],
)
def test_at_a_third_of_the_speed_only_undodgeable_attacks_hit(stance, attack, damage):
    assert lost(Bout({"speed": 6000}).round({1: stance}, {1: attack}), 0) == damage


@pytest.mark.parametrize("number", [0, 1])
def test_a_fighter_who_charges_or_holds_a_blast_can_be_hit_by_anyone(number):
    assert lost(Bout({"speed": 6000}).round({number: "charge Spark"}, {1: "Jab"}), 0) == 100 + 50


def test_a_blast_that_was_held_can_be_dodged_by_the_slow():
    bout = Bout({"speed": 6000}).round({0: "charge Twenty", 1: "fire"}, {1: "dodge"})
    assert lost(bout, 1) == 0


def test_immune_moves_ignore_outclassing():
    assert lost(Bout({"speed": 6000}).round({}, {1: "Needle"}), 0) == 100
    assert lost(Bout({"power": 2000}).round({1: "block"}, {1: "Saw"}), 0) == 100
    assert lost(Bout({"power": 3000}).round({1: "Jab"}, {1: "Energy Barrier"}), 1) == 60
    assert lost(Bout({"speed": 6000}).round({1: "Jab"}, {1: "Instant Transmission"}), 1) == 30


@pytest.mark.parametrize(("lead", "dodges"), [(399, 0), (400, 1), (799, 1), (800, 2), (1900, 2)])
def test_every_400_of_speed_gives_a_speed_dodge_up_to_2_a_round(lead, dodges):
    plan = dict.fromkeys(range(1, dodges + 1), "speed dodge")
    bout = Bout({"speed": 2000 + lead}).round(plan, {1: "Jab", 2: "Jab"})
    assert lost(bout, 0) == 100 * (2 - dodges)
    with pytest.raises(Refused, match="speed dodge"):
        bout.round({**plan, 5: "speed dodge"})


def test_speed_dodge_and_kick_avoids_the_blow_and_lands_the_kick():
    assert Bout({"speed": 2400}).round({1: "speed dodge + kick"}, {1: "Slam"}).ki == [1000, 940]


def test_a_speed_dodge_covers_only_the_attackers_who_are_slow_enough():
    bout = Bout({"speed": 1600}, {}, {}).round({1: "Jab"}, {1: "speed dodge"}, {1: "Slam"})
    assert lost(bout, 1) == 250


@pytest.mark.parametrize(
    ("lead", "move", "each", "most"),
    [
        (499, "punch", 50, 1),
        (500, "punch", 50, 2),
        (1500, "punch", 50, 4),
        (1999, "kick", 60, 3),
        (9000, "punch", 50, 4),
    ],
)
def test_every_500_of_speed_adds_a_blow_up_to_4_punches_or_3_kicks(lead, move, each, most):
    assert lost(Bout({"speed": 2000 + lead}).round({1: f"{move} x{most}"}), 1) == each * most
    with pytest.raises(Refused, match=f"x{most}"):
        Bout({"speed": 2000 + lead}).round({1: f"{move} x{most + 1}"})


def test_after_a_speed_attack_there_is_no_punching_or_kicking_that_round():
    bout = Bout({"speed": 2500}).round({1: "kick", 2: "punch x2", 3: "Jab"}).round({1: "kick"})
    assert lost(bout, 1) == 60 + 100 + 100 + 60
    with pytest.raises(Refused, match="may not punch or kick again"):
        bout.round({1: "punch x2", 4: "kick"})


@pytest.mark.parametrize(
    ("mine", "theirs", "copies"),
    [
        ((200, 6), (100, 3), True),
        ((200, 4), (100, 2), False),
        ((200, 3), (100, 2), False),
        ((300, 0), (100, 2), True),
        ((50, 6), (100, 2), True),
        ((299, 0), (100, 0), False),
        ((100, 2), (100, 0), False),
        ((100, 3), (100, 0), True),
    ],
)
def test_copying_takes_twice_intelligence_and_exp_or_three_times_either(mine, theirs, copies):
    wits = [{"intelligence": intelligence, "exp": exp} for intelligence, exp in (mine, theirs)]
    bout = Bout({**wits[0], "moves": ()}, wits[1])
    if copies:
        assert bout.round({3: "copy Slam"}, {1: "Slam"}).ki == [750, 750]
        assert bout.state.fighters[0].copied == ("Slam",)
    else:
        with pytest.raises(Refused, match="don't know Slam"):
            bout.round({3: "copy Slam"}, {1: "Slam"})


def test_only_a_move_that_was_performed_can_be_copied():
    clever = {"intelligence": 300, "moves": ()}
    assert Bout({}, clever).round({1: "Slam"}, {1: "copy"}).ki == [1000, 1000]
    with pytest.raises(Refused, match="don't know Slam"):
        Bout({}, clever).round({1: "Jab"}, {1: "copy Slam"})


def test_the_opening_says_who_outclasses_whom_and_what_that_allows():
    assert Bout({"power": 2000, "speed": 2500}).told[0] == (
        "Goku against Vegeta: outclasses in power (OC1): can block any move; "
        "1 speed dodge a round; speed attacks up to punch x2 or kick x2."
    )
