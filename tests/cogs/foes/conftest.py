from itertools import count

import pytest

from rules.dice import SeededDice


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Fix each match's seed, so that every run draws the same fields."""
    chosen, usual = [], (f"seed-{number}" for number in count())
    monkeypatch.setattr("bot.chance.new_seed", lambda: chosen.pop() if chosen else next(usual))
    return chosen


@pytest.fixture
def first_roll(seeds):
    """Make the next tournament open with these dice. Drawing a creature takes three."""

    def choose(creatures, *faces):
        for seed in map(str, count()):
            dice = SeededDice(seed, used=3 * creatures)
            if (dice.roll(6), dice.roll(6)) == faces:
                return seeds.append(seed)
        return None

    return choose
