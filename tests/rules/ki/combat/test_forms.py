"""Transformations, healing and harmless created moves.

Giant doubles power for 10%, and 5% a round. Blur is free, and adds half to speed. Mend heals 20%
for 5%, twice a battle. Jab is 10% and Slam 25%.
"""

import pytest
from pydantic import ValidationError

from rules.ki.characters import downtime
from rules.ki.moves import CreatedMove
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED, Bout


def test_a_transformation_raises_damage_but_neither_ki_nor_costs():
    bout = Bout().round({0: "Giant", 1: "Jab", 2: "Spark"})
    assert bout.ki == [1000 - 100 - 50 - 50, 1000 - 200 - 200]
    assert "Goku transforms: power 2,000." in bout.told
    assert "Goku aims Jab at Vegeta: 10% of 2,000 = 200." in bout.told


def test_it_lasts_into_later_rounds_and_is_paid_for_in_each():
    bout = Bout().round({0: "Giant"}).round({1: "Jab"})
    assert bout.ki == [1000 - 100 - 2 * 50, 800]
    assert bout.run.game.view(bout.state)["fighters"][0]["form"] == "Giant"


def test_it_works_from_the_next_move():
    bout = Bout().round({1: "Giant", 2: "block"}, {1: "Hook", 2: "Hook"})
    assert bout.ki[0] == 1000 - 100 - 100 - 50  # Twice their power blocks the second Hook.


def test_a_fighter_who_cannot_pay_the_upkeep_drops_out_and_stays_standing():
    bout = Bout({"wounds": 850}).round({0: "Giant"})
    assert (bout.ki[0], bout.state.fighters[0].form) == (50, None)
    assert bout.round({1: "Jab"}).ki == [50, 900]


def test_a_new_transformation_replaces_the_last_and_the_same_one_is_refused():
    assert Bout().round({0: "Giant", 1: "Blur", 2: "Jab"}).ki == [900, 900]
    with pytest.raises(Refused, match="already transformed by Giant"):
        Bout().round({0: "Giant"}).round({3: "Giant"})


def test_raised_speed_gives_speed_attacks_within_the_same_post():
    assert Bout().round({0: "Blur", 1: "kick x3"}).ki == [1000, 820]


def test_a_speed_attack_loses_the_blows_that_the_target_has_since_caught_up_with():
    assert Bout().round({0: "Blur", 1: "kick x3"}, {0: "Blur"}).ki == [1000, 940]


def test_healing_comes_after_the_damage_of_its_move():
    assert Bout().round({1: "Mend"}, {1: "Slam"}).ki[0] == 1000 - 50 - 250 + 200
    assert Bout({"wounds": 700}).round({1: "Mend"}, {1: "Slam"}).ki[0] == 0


def test_old_wounds_stay():
    assert Bout({"wounds": 300}).round({2: "Mend"}, {1: "Jab"}).ki[0] == 700


def test_an_ally_is_healed_by_a_share_of_the_healers_power():
    bout = Bout({"power": 500}, {}, {}).round({2: "Mend for Gohan"}, {1: "Slam at Gohan"})
    assert bout.ki == [475, 1000, 850]
    assert "Mend heals Gohan by 100: 750 + 100 = 850." in bout.told


def test_an_opponent_cannot_be_healed():
    with pytest.raises(Refused, match="only yourself, or an ally"):
        Bout().round({1: "Mend at Vegeta"})


def test_a_limit_for_the_battle_counts_across_rounds():
    bout = Bout().round({1: "Mend"})
    with pytest.raises(Refused, match="only twice a battle"):
        bout.round({1: "Mend", 2: "Mend"})


SIDESTEP = {"name": "Sidestep", "kind": "defence", "dodges": True, "free": True, "cost": 2}
BLUFF = {"name": "Bluff", "kind": "support", "undodgeable": True, "free": True}


def test_a_harmless_created_move_may_be_free_and_works_once_a_round():
    own = {"moves": ["Sidestep", "Bluff"], "created_moves": [SIDESTEP, BLUFF]}
    bout = Bout(own).round({1: "Sidestep + kick", 2: "Bluff + kick"}, {1: "Slam", 2: "dodge"})
    assert bout.ki == [980, 880]
    with pytest.raises(Refused, match="only once a round"):
        bout.round({1: "Sidestep", 2: "Sidestep"})


def test_a_created_move_that_does_damage_is_never_free():
    with pytest.raises(ValidationError, match="a free move can't"):
        CreatedMove(name="Nova", kind="ki", damage=5, free=True)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ({"kind": "support", "bonus": 6}, "at most 5%"),
        ({"kind": "healing", "heals": 16}, "at most 15%"),
        ({"kind": "transformation", "raises": {"speed": 26}}, "at most 25%"),
    ],
)
def test_a_proposal_is_held_to_the_house_limits(move, why):
    downtime.check_proposal(SHIPPED, CreatedMove(**SIDESTEP), [])
    with pytest.raises(Refused, match=why):
        downtime.check_proposal(SHIPPED, CreatedMove(name="Gift", **move), [])
