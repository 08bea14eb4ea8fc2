import pytest

from rules.dice import SeededDice


@pytest.fixture
def dice(monkeypatch):
    """A list of the rolls to come. The first of a match is the lot: 1 lets the challenger start."""
    rolls = []

    def roll(self, sides):
        assert 1 <= rolls[0] <= sides
        return rolls.pop(0)

    monkeypatch.setattr(SeededDice, "roll", roll)
    return rolls
