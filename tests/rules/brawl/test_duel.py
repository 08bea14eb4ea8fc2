"""The solved duel, against sums done by hand and against turns that the engine plays."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.brawl.duel import chances, solve
from rules.brawl.state import Meter, State
from rules.brawl.turn import Turn
from rules.dice import Dice
from tests.rules.brawl.tables import CONTENT, fighter, random_fighter


def numbers(**changes):
    return CONTENT.numbers.model_copy(update=changes)


def test_when_one_hit_decides_the_odds_are_those_of_the_first_hit():
    sure = fighter("Sure", "undodgeable", dice=(4, 6, 8, 10))
    # Its best is the D10, which a D10 dodge avoids 45 times in 100. It needs the first turn too.
    hopeful = fighter("Hopeful", dice=(10, 8, 6, 4))
    assert solve(numbers(knockout_at=10), hopeful, sure).chance == pytest.approx(0.55 / 2)


class _Unrolled(Exception):
    pass


class _Prefix(Dice):
    def __init__(self, rolls):
        self.rolls = list(rolls)

    def roll(self, sides):
        if not self.rolls:
            raise _Unrolled(sides)
        return self.rolls.pop(0)


def best_play_by_engine(rules, fighters):
    """Seat 0's chance, by trying every roll in the engine and repeating until it settles."""

    @cache
    def results(percents, seat, move):
        found, todo = Counter(), [((), 1.0)]
        while todo:
            rolls, chance = todo.pop()
            turn = Turn(rules, fighters, State(tuple(map(Meter, percents)), seat), _Prefix(rolls))
            try:
                turn.act(seat, move, 1 - seat)
                after = turn.finish(spent=True).state
            except _Unrolled as needed:
                (sides,) = needed.args
                todo += [((*rolls, face + 1), chance / sides) for face in range(sides)]
            else:
                meters = tuple(meter.percent for meter in after.meters)
                found[after.standing[0] if after.over else (meters, after.active)] += chance
        return found

    steps = range(0, rules.knockout_at, rules.percent_per_point)
    places = [((a, b), seat) for a in steps for b in steps for seat in (0, 1)]
    worth = dict.fromkeys(places, 0.5) | {0: 1.0, 1: 0.0}
    for _ in range(60):
        for place in reversed(places):
            moves = (results(*place, move) for move in range(3))
            best = min if place[1] else max
            worth[place] = best(sum(worth[to] * p for to, p in m.items()) for m in moves)
    return (worth[(0, 0), 0] + worth[(0, 0), 1]) / 2


def small(built, *dice):
    """With dice of few sides, since the check tries every roll."""
    first, second, grapple, dodge = (
        move.model_copy(update={"die": die}) for move, die in zip(built.moves, dice, strict=True)
    )
    return built.model_copy(update={"attacks": (first, second), "grapple": grapple, "dodge": dodge})


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (("paralysis", "counter attack"), ("combo", "undodgeable")),
        (("critical", "paralysis"), ("undodgeable", "counter attack")),
    ],
)
def test_the_solution_is_that_of_the_engines_own_turns(ours, theirs):
    rules = numbers(knockout_at=40, critical_over=0)
    pair = small(fighter("A", *ours), 2, 3, 2, 2), small(fighter("B", *theirs), 2, 2, 3, 2)
    assert solve(rules, *pair).chance == pytest.approx(best_play_by_engine(rules, pair))


def test_two_fighters_chances_add_up_to_one():
    one, other = (random_fighter(name, Random(name)) for name in "AB")
    both = (solve(CONTENT.numbers, *pair).chance for pair in ((one, other), (other, one)))
    assert sum(both) == pytest.approx(1)


def test_no_ready_made_fighter_is_much_better_than_the_rest():
    for ready in CONTENT.fighters:
        found = chances(CONTENT.numbers, ready, CONTENT.fighters)
        assert len(found) == 5 and 0.44 < sum(found.values()) / 5 < 0.56
