"""The stages, the strike order and the forecast."""

from random import Random

import pytest

from rules.dice import ScriptedDice, SeededDice
from rules.foes.content import Options
from rules.foes.fight import forecast
from rules.foes.game import Foes
from rules.game import Player
from rules.inputs import Expiry
from rules.run import Run
from rules.simulation import Simulation
from rules.values import Refused
from tests.rules.foes.tables import CONTENT, arena, do, healths, interruption, roll


def test_a_strike_costs_the_strikers_strength_plus_both_dice():
    run = arena((20, 100), (30, 100))
    assert "Bo will lose 27 health, then Ada will lose 37." in roll(run, 3, 4)
    assert "Nobody is eliminated." in do(run, "fight")
    assert healths(run) == [63, 73]


def test_one_roll_serves_every_pair():
    run = arena((10, 90), (20, 90), (30, 90), (40, 90))
    roll(run, 6, 5)
    do(run, "fight")
    assert healths(run) == [59, 69, 39, 49]


@pytest.mark.parametrize(("lot", "left"), [(1, [50, 0]), (2, [0, 50])])
def test_between_equals_who_kill_in_one_blow_the_first_striker_wins_unhurt(lot, left):
    run = arena((80, 50), (80, 50))
    assert "before it can reply" in do(run, "roll", 1, 2, lot)
    do(run, "fight")
    assert healths(run) == left


@pytest.mark.parametrize(("health", "left"), [(23, [50, 0]), (24, [37, 1])])
def test_only_a_creature_left_above_zero_replies(health, left):
    run = arena((20, 50), (10, health))
    roll(run, 1, 2)
    do(run, "fight")
    assert healths(run) == left


def test_the_reply_can_eliminate_the_first_striker():
    run = arena((10, 20), (60, 50), (1, 1))
    assert "Ada will lose all 20 to a reply of 63 and fall" in roll(run, 1, 2)
    assert "Eliminated: Ada." in do(run, "fight")
    assert healths(run) == [0, 37, 1]


def test_without_doubles_the_fight_follows_the_roll_and_then_a_new_round():
    run = arena((10, 90), (10, 90))
    roll(run, 1, 2)
    assert run.game.turn_label(run.state) == "Round 1, Fight"
    do(run, "fight")
    assert run.game.turn_label(run.state) == "Round 2, Roll the Dice"


@pytest.mark.parametrize(
    ("dice", "before", "asked", "reason"),
    [
        (None, [], "fight", "not been rolled yet. The next stage is Roll the Dice"),
        (None, [], "power", "not been rolled yet"),
        ((1, 2), [], "roll", "already rolled. The next stage is Fight"),
        ((1, 2), [], "power", "Only doubles"),
        ((1, 1, [1]), [], "fight", "before the fight. The next stage is Process Power"),
        ((1, 1, [1]), ["power"], "power", "already processed"),
    ],
)
def test_a_stage_out_of_order_is_refused(dice, before, asked, reason):
    run = arena((10, 90), (10, 90))
    if dice:
        roll(run, *dice)
    for text in before:
        do(run, text)
    with pytest.raises(Refused, match=reason):
        do(run, asked)


def test_the_clock_takes_the_next_stage_whichever_it_is():
    run = arena((10, 90), (10, 90))
    run.dice = ScriptedDice([1, 1, 1, 2])
    stages = []
    for _ in range(3):
        run.apply(Expiry())
        stages.append(run.state.stage)
    assert stages == ["power", "fight", "roll"]
    assert healths(run) == [78, 178]


def test_the_last_creature_gets_the_trophy_the_medal_and_its_path():
    run = arena((10, 20), (60, 50), (5, 100))
    roll(run, 1, 2)
    do(run, "fight")
    roll(run, 1, 1, [2])
    do(run, "power")
    do(run, "fight")
    roll(run, 6, 5)
    assert do(run, "fight").splitlines()[-5:] == [
        "Bo the witch wins the trophy and the medal, with strength 60 and health 130!",
        "Its path:",
        "Round 1: beat Ada the witch, losing 13 health.",
        "Round 2: used Heal and traded blows with Cy the witch, losing 7 health.",
        "Round 3: beat Cy the witch.",
    ]
    assert run.outcome
    assert run.game.view(run.state)["champion"] == 2


def test_a_long_path_is_told_by_its_last_rounds():
    run = arena((1, 200), (1, 200))
    while not run.outcome:
        roll(run, 1, 2)
        told = do(run, "fight").splitlines()
    assert told[-15] == "Rounds 1 to 36: survived."
    assert told[-1] == "Round 50: beat Bo the witch."


def by_the_rulebook(state):
    """Everyone's health after the fight, worked out blow by blow without the engine."""
    health = {creature.number: creature.health for creature in state.creatures}
    hiders = {g.holder for g in state.draw.grants if g.power == 5 and g.status == "applied"}
    for pair in state.draw.pairs:
        for striker, struck in (pair, pair[::-1]):
            if health[striker] and health[struck] and not hiders & set(pair):
                blow = state.creature(striker).strength + sum(state.draw.dice)
                health[struck] = max(0, health[struck] - blow)
    return list(health.values())


def test_the_forecast_always_equals_what_the_fight_then_does():
    courses = set()
    for seed in range(150):
        rng = Random(seed)
        game = Foes(CONTENT, Options(creatures=rng.choice([2, 5, 24])), [Player(name="Host")])
        run, _ = Run.start(game, SeededDice(str(seed)))
        while not run.outcome:
            if edit := interruption(run, rng):
                run.apply(*edit)
                continue
            before = run.state
            run.apply(Expiry())
            if before.stage != "fight":
                continue
            foretold = [creature.health for creature in before.creatures]
            for bout in forecast(before).bouts:
                courses.add(bout.course)
                foretold[bout.first - 1] -= bout.first_loses
                foretold[bout.second - 1] -= bout.second_loses
            assert healths(run) == foretold == by_the_rulebook(before)
    assert courses == {"exchange", "first strike", "hidden", "cursed", "walkover"}


def test_a_simulation_credits_each_win_to_a_creature_type():
    simulation = Simulation(Foes, CONTENT, "types")
    for _ in range(20):
        simulation.play_one()
    assert simulation.wins.total() == 20
    assert set(simulation.wins) <= {"witch", "dragon", "snake", "river troll"}


def test_a_fight_that_is_over_is_told_in_the_past_tense():
    run = arena((90, 50), (30, 10))
    roll(run, 1, 2)
    assert "fell before it could reply" in do(run, "fight")
