from itertools import count
from types import SimpleNamespace

import pytest

from rules.dice import SeededDice


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    """Fix each match's seed, so that every run draws the same fields."""
    chosen, usual = [], (f"seed-{number}" for number in count())
    source = SimpleNamespace(token_hex=lambda _: chosen.pop() if chosen else next(usual))
    monkeypatch.setattr("bot.referee.referee.secrets", source)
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
