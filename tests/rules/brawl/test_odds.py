from fractions import Fraction
from random import Random
from statistics import fmean, pstdev

import pytest

from rules.brawl.content import Options
from rules.brawl.events import Paralysed
from rules.brawl.game import Brawl
from rules.brawl.odds import Matchup, odds
from rules.brawl.parse import Choice
from rules.dice import SeededDice
from rules.simulation import play_out
from tests.rules.brawl.tables import CONTENT, fight, fighter, random_fighter


def chances(attacker, target, move, mine=0, theirs=0):
    return odds(Matchup.of(CONTENT.numbers, attacker, target), move, mine, theirs)


def test_a_d8_against_a_d4_dodge():
    # Of 32 pairs, the dodge wins 3 + 2 + 1. The hits add up to 1 + 4 + 9 + 4 × (4 + ... + 8).
    found = chances(fighter("A"), fighter("B"), 0)
    assert (found.lands, found.dealt) == (Fraction(26, 32), Fraction(1340, 32))
    assert found.taken == found.knockout == found.paralysis == 0


def test_an_undodgeable_attack_always_lands_for_the_mean_of_its_die():
    found = chances(fighter("A", "undodgeable"), fighter("B", "counter attack"), 0)
    assert (found.lands, found.dealt, found.taken) == (1, 45, 0)


def test_a_counter_costs_its_mean_once_in_as_many_turns_as_the_dodge_has_sides():
    assert chances(fighter("A"), fighter("B", "counter attack"), 0).taken == Fraction(45, 4)


def test_a_critical_adds_its_knockout_only_over_a_hundred():
    assert chances(fighter("A"), fighter("B"), 0, theirs=100).knockout == 0
    assert chances(fighter("A"), fighter("B"), 0, theirs=110).knockout == Fraction(1, 8)


def test_a_combo_can_knock_out_from_zero():
    # Three 8s, then a 6, 7 or 8. A D4 dodges none of them.
    assert chances(fighter("A", "combo"), fighter("B"), 0).knockout == Fraction(3, 8**4)


def test_a_grapple_is_worth_both_attacks_when_it_holds():
    found = chances(fighter("A", "undodgeable", "undodgeable"), fighter("B"), 2)
    assert (found.lands, found.dealt) == (Fraction(34, 40), Fraction(34, 40) * (45 + 35))


@pytest.mark.parametrize("move", range(3))
@pytest.mark.parametrize(
    ("attacker", "target", "start"),
    [
        (fighter("A", "combo", "critical", (4, 6, 10, 8)), fighter("B", "counter attack"), (0, 70)),
        (fighter("A", "paralysis", "combo"), fighter("B", "counter attack"), (260, 200)),
        (fighter("A", "undodgeable", "critical"), fighter("B", dice=(4, 6, 8, 10)), (0, 110)),
    ],
)
def test_the_odds_agree_with_simulation(attacker, target, start, move):
    run, dice, turns = fight(attacker, target, percents=start), SeededDice("odds"), 2000
    steps = [run.game.play(run.state, 0, Choice(move, 1).do, dice) for _ in range(turns)]
    seen = {
        "lands": [step.events[0].landed for step in steps],
        "taken": [step.state.meters[0].percent - start[0] for step in steps],
        "dealt": [step.state.meters[1].percent - start[1] for step in steps],
        "knockout": [bool(step.state.meters[1].out) for step in steps],
        "paralysis": [Paralysed(1) in s.events and not s.state.meters[1].out for s in steps],
    }
    exact = chances(attacker, target, move, *start)
    for name, values in seen.items():
        margin = 4 * pstdev(values) / turns**0.5 + 1 / turns
        assert fmean(values) == pytest.approx(float(getattr(exact, name)), abs=margin), name


def test_the_computer_finishes_off_a_fighter_when_it_can():
    run = fight(fighter("A", second="undodgeable"), *map(fighter, "BC"), percents=[0, 0, 290])
    assert run.computer_move(0, "hard", Random(0)).do == "attack 2 at seat 2"


def test_the_hard_computer_beats_the_random_one():
    wins = 0
    for number in range(200):
        twin = random_fighter("A", Random(number % 10))
        run = play_out(Brawl(CONTENT, Options(), [twin, twin]), ["hard", "random"], str(number))
        wins += run.outcome.winners == (0,)
    assert wins > 120
