"""Fighters who run, players who stop posting, and what a victor is offered."""

import pytest

from rules.game import PLAIN
from rules.inputs import Expiry
from rules.ki.combat import aftermath
from rules.ki.narrator import Narrator
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED, Bout

ABSENCE = {"absence": SHIPPED.absence}
MERCIFUL = {"absence": {"forfeit_after": 3, "never_killed": True}}


def test_a_flight_at_move_0_is_answered_by_move_1():
    assert Bout().round({0: "flee"}).state.ending.how == "escape"
    assert Bout().round({0: "flee"}, {1: "kick"}).state.ending is None


@pytest.mark.parametrize(
    ("runner", "answer", "damage"),
    [
        ({3: "afterimage + flee"}, "kick", 60 + 60),
        ({3: "speed dodge + flee"}, "kick", 60),
        ({2: "flee", 3: "dodge"}, "kick", 60),
        ({2: "flee", 3: "Energy Barrier"}, "Spark", 60 + 50),
        ({2: "flee", 3: "Slam"}, "kick", 60),
    ],
)
def test_a_pursuer_gets_through_where_in_version_1_the_runner_got_away(runner, answer, damage):
    bout = Bout({"speed": 2400}).round(runner, {3: answer})
    assert (bout.state.ending, bout.ki[0]) == (None, 1000 - damage)
    before = Bout({"speed": 2400}, house={"fleeing": {}}).round(runner, {3: answer})
    assert before.state.ending.how == "escape"


def test_a_runner_who_blocks_a_blow_gets_away():
    assert Bout().round({2: "flee", 3: "block"}, {3: "kick"}).state.ending.how == "escape"


def alone(bout, seat):
    """One seat posts, and the other never does. Returns the deadlines that passed."""
    deadlines = 0
    while not bout.state.ending:
        if seat in bout.run.waiting:
            bout.post(seat, "wait")
        else:
            bout.apply(Expiry())
            deadlines += 1
    return deadlines


@pytest.mark.parametrize("present", [0, 1])
def test_a_player_who_has_gone_is_beaten_in_three_deadlines(present):
    bout = Bout(house=ABSENCE)
    assert (alone(bout, present), bout.state.winners) == (3, (present,))
    assert "forfeits on missing the next deadline too." in bout.text


def test_a_post_starts_the_count_again():
    bout = Bout(house=ABSENCE)
    for _ in range(2):
        bout.apply(Expiry()).post(1, "wait")
    assert alone(bout.post(0, "wait"), 1) == 3


def test_when_both_have_gone_nobody_wins():
    bout = Bout(house=ABSENCE)
    for _ in range(6):
        bout.apply(Expiry())
    assert (bout.state.ending.how, bout.run.outcome.winners) == ("deserted", ())


def test_the_house_can_keep_an_absent_players_character_alive():
    plain, merciful = Bout(house=ABSENCE), Bout(house=MERCIFUL)
    alone(plain, 0), alone(merciful, 0)
    assert plain.post(0, "kill").state.fighters[1].status == "killed"
    with pytest.raises(Refused, match="player is away"):
        merciful.post(0, "kill")
    assert "Kill" not in mercy(merciful)
    assert Bout(house=MERCIFUL).round({1: "Finisher"}).post(0, "kill").run.outcome


def test_nor_does_a_struggle_kill_an_absent_players_character():
    bout = Bout({}, {"wounds": 990}, house=MERCIFUL).post(0, "1. Spark")
    bout.post(1, "1. Spark, power struggle\n2. hold")
    assert alone(bout, 0) == 2
    assert bout.state.fighters[1].status == "down"


def test_nobody_joins_a_closed_battle():
    with pytest.raises(Refused, match="closed to joiners"):
        Bout(spar=True, closed=True).join(0)


def mercy(bout):
    return "\n".join(Narrator(bout.run.game.setup, PLAIN).mercy(bout.state))


def test_spoils_are_not_promised_when_there_are_none():
    assert "spoils" not in mercy(Bout().round({1: "Finisher"}))


def test_spoils_are_named_with_their_amounts():
    rich = {"money": 1200, "dragonballs": 1, "items": ["Senzu Bean"]}
    bout = Bout({"moves": ["Finisher"]}, rich).round({2: "Finisher"}, {1: "Jab"})
    assert "learn Jab; or steal Senzu Bean; or take 1,200 zeni and 1 dragonball." in mercy(bout)
    assert bout.post(0, "take money").told[-1] == "Goku takes Vegeta's 1,200 zeni and 1 dragonball."


def test_a_spared_loser_can_no_longer_be_killed():
    bout = Bout({}, {"money": 5}).round({1: "Finisher"}).post(0, "spare")
    assert "Kill" not in mercy(bout)
    kinds = {choice.kind for choice in aftermath.choices(bout.run.game.setup, bout.state, 0)}
    assert kinds == {"rob", "nothing"}
    with pytest.raises(Refused, match="has been spared"):
        bout.post(0, "kill")
