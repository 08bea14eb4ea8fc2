import pytest

from rules.inputs import Adjust, Expiry, Forfeit, Move
from rules.values import Refused
from tests.rules.zomblobs.scenes import BITE, HIT, MISS, Scene, card, duel, will

FLARE = {"name": "Flare", "kind": "self", "time": 1, "heat": 3, "needs": "cool"}
QUENCH = {"name": "Quench", "kind": "self", "time": 1, "heat": -9, "needs": "warm"}
LATER = {"time": 15}


def test_the_unit_with_the_fewest_time_points_acts_even_twice_running():
    scene = duel(theirs={"time": 4})
    scene.do("bite", [MISS] * 3, [MISS] * 2)
    assert (scene[0].time, scene.run.waiting) == (3, (0,))
    with pytest.raises(Refused, match="isn't your turn"):
        scene.give(Move(seat=1, do="recover"))
    scene.do("recover")
    assert (scene[0].time, scene.run.waiting) == (5, (1,))


def test_ties_alternate_between_players_and_go_in_army_order_within_a_side():
    scene = Scene([("Pawn", "A9"), ("Dummy", "C9")], [("Pawn", "A1"), ("Dummy", "C1")])
    foretold = [unit.at for unit in scene.position.queue()]
    order = []
    for _ in range(6):
        order.append(scene.position.actor.at)
        scene.do("recover")
    # C1 was alone on 0, so its side still has the next tie.
    assert order == ["A9", "A1", "C9", "C1", "A1", "A9"]
    assert foretold == order[:4]


def test_a_delay_gives_time_points_and_can_cost_a_unit_its_place():
    scene = duel(card("Witch", will(delay=3)))
    scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert (scene[1].time, scene.run.waiting) == (3, (0,))


@pytest.mark.parametrize(
    ("heat", "allowed", "barred"), [(5, "Flare", "Quench"), (6, "Quench", "Flare")]
)
def test_a_unit_is_warm_from_its_fever_up(heat, allowed, barred):
    scene = duel(card("Moody", FLARE, QUENCH), mine={"heat": heat})
    with pytest.raises(Refused, match=f"{barred} needs a .* at Heat {heat}.*can use {allowed}"):
        scene.do(barred)
    scene.do(allowed)
    assert scene[0].heat == {"Flare": 8, "Quench": 1}[allowed]


def test_heat_stops_at_twelve():
    scene = duel(card("Witch", will(heat=11)))
    scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert scene[1].heat == 12


@pytest.mark.parametrize("order", ["bite", "move E6 recover", "face S recover", "absorb E4"])
def test_a_unit_in_a_coma_cannot_move_and_may_only_recover(order):
    scene = duel(mine={"heat": 10}, theirs=LATER)
    with pytest.raises(Refused, match="Coma"):
        scene.do(order)
    scene.do("recover")
    scene.do("move E6 recover")
    assert scene[0].at == "E6"


@pytest.mark.parametrize(("before", "after"), [(12, 8), (6, 4), (4, 4), (1, 4)])
def test_recover_moves_heat_towards_norm_and_not_past_it(before, after):
    scene = duel(mine={"heat": before})
    scene.do("recover")
    assert (scene[0].heat, scene[0].time) == (after, 2)


def test_a_missed_activation_recovers_on_the_spot():
    scene = duel(mine={"heat": 9})
    assert "Ann ran out of time, so the unit Recovers" in scene.give(Expiry())
    assert (scene[0].at, scene[0].facing, scene[0].heat, scene[0].time) == ("E5", "N", 5, 2)


def test_leaving_no_active_enemy_wins_whatever_the_score():
    mine = [("Pawn", "E5"), ("Pawn", "A9", {"health": 0}), ("Pawn", "C9", {"health": 0})]
    scene = Scene(mine, [("Dummy", "E4", {"health": 1})])
    scene.do("bite", [HIT] * 3, [MISS] * 2)
    assert (scene.position.scores(), scene.run.outcome.winners) == ((10, 20), (0,))


@pytest.mark.parametrize(("value", "winners"), [(9, (1,)), (10, ()), (11, (0,))])
def test_once_every_unit_has_passed_the_limit_the_score_decides(value, winners):
    mine = [("Pawn", "E5", {"time": 18}), ("Pawn", "A9", {"health": 0})]
    theirs = [("Dummy", "E1", {"time": 21}), ("Prize", "A1", {"health": 0})]
    scene = Scene(mine, theirs, [card("Prize", value=value)])
    scene.do("recover")
    assert (scene[0].time, scene.run.outcome) == (20, None)
    scene.do("recover")
    assert scene.run.outcome.winners == winners


def test_a_unit_that_makes_itself_inert_scores_for_the_other_side():
    bomb = card("Bomb", BITE | {"name": "Pop", "user": {"damage": 6}}, value=7)
    scene = Scene([("Bomb", "E5"), ("Pawn", "A9")], [("Dummy", "E4")], [bomb])
    scene.do("pop", [MISS] * 3, [MISS] * 2)
    assert (scene[0].inert, scene.position.scores()) == (True, (0, 7))


def test_when_both_last_units_fall_together_the_score_decides():
    bomb = card("Bomb", BITE | {"name": "Pop", "user": {"damage": 6}}, value=7)
    scene = duel(bomb, theirs={"health": 1})
    scene.do("pop", [HIT] * 3, [MISS] * 2)
    assert scene.run.outcome.winners == (0,)


def test_a_forfeit_loses_even_with_an_attack_waiting():
    scene = duel(defenders_roll=True)
    scene.do("bite", [HIT] * 3)
    scene.give(Forfeit(forfeit=0))
    assert scene.run.outcome.winners == (1,)


def test_a_moderator_who_takes_a_units_last_health_makes_it_inert():
    scene = duel()
    assert "Ann scores 10" in scene.give(Adjust(adjust="1.health", to=0))
    assert scene.run.outcome.winners == (0,)
