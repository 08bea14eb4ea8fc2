"""What a player is told before a post is final. Goku and Gohan defend against Vegeta."""

from rules.ki.combat.preview import forecast, threats
from tests.rules.ki.bouts import Bout


def told(bout, seat, text):
    game = bout.run.game
    moves = forecast(game.setup, bout.state, seat, game.read_post(bout.state, seat, text))
    return {move.number: [*move.warnings, *move.outcomes] for move in moves}


def attacked():
    return Bout({"side": 1}, {"side": 0}, {"side": 1}).post(1, "1. Spark at Goku")


def test_an_interceptor_sees_what_they_take():
    assert told(attacked(), 2, "1. intercept for Goku\n2. wait")[1] == [
        "As the board stands, you take 50 damage.",
        "You intercept Vegeta's Spark (100 damage) for Goku.",
        "Your Block stops 50 of 100.",
    ]


def test_an_ally_who_is_covered_is_no_longer_threatened():
    bout = attacked()
    assert threats(bout.run.game.setup, bout.state, 0, 1) == {1: 100}
    bout.post(2, "1. intercept for Goku\n2. wait")
    assert threats(bout.run.game.setup, bout.state, 0, 1) == {}
    assert told(bout, 0, "wait")[1] == ["Gohan intercepts Vegeta's Spark (100 damage) for you."]


def test_an_attacker_is_warned_of_an_intercept_that_is_on_the_board():
    bout = attacked().post(0, "wait").post(2, "1. wait\n2. intercept for Goku")
    assert told(bout, 1, "2. kick at Goku\n3. wait")[2] == [
        "Gohan will intercept your attack, and block it."
    ]


def test_an_intercept_with_nothing_to_meet_is_warned_of():
    assert told(attacked(), 0, "1. intercept for Gohan\n2. intercept for Gohan") == {
        0: [],
        1: [
            "As the board stands, you take 50 damage.",
            "No attack is left to intercept for Gohan in this move.",
            "Your Block stops 50 of 100.",
        ],
        2: [],
    }


def test_a_transformation_and_healing_show_their_figures():
    assert told(Bout(), 0, "0. Giant\n1. Mend") == {
        0: ["From the next move you have 2,000 power, for 50 ki at the end of each round."],
        1: ["Heals you by 150 ki."],
    }


def test_the_weaker_side_of_a_struggle_is_warned():
    bout = Bout().post(0, "0. charge Kamehameha\n1. fire")
    warnings = told(bout, 1, "1. Spark, power struggle\n2. hold")
    assert warnings[1] == ["Their blast will overcome yours if you hold in the next move."]


def test_a_runner_is_warned_that_a_dodge_will_not_work():
    assert told(Bout(), 0, "0. flee\n1. dodge")[1] == [
        "You can't dodge while you are running away."
    ]
