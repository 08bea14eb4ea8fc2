"""Computer players. They know the odds, as anyone can, and nothing of the dice to come."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.brawl.content import Numbers
from rules.brawl.duel import best_move
from rules.brawl.odds import Matchup, odds
from rules.brawl.parse import Choice
from rules.brawl.profile import DODGE, SLOTS, Fighter
from rules.brawl.state import State

STRATEGIES = ("hard", "random")
TRICKS = {f"repeat-{slot.replace(' ', '-')}": move for move, slot in enumerate(SLOTS[:DODGE])}
"""For the search: one button, pressed every turn."""

_PARALYSIS_POINTS = 2
"""Paralysis costs a turn half the time, and a turn is worth about four points of damage."""


def choose(
    numbers: Numbers,
    fighters: Sequence[Fighter],
    state: State,
    seat: int,
    strategy: str,
    rng: Random,
) -> Choice:
    choices = [Choice(m, target) for target in state.opponents(seat) for m in range(DODGE)]
    if strategy == "random":
        return rng.choice(choices)
    target, *others = state.opponents(seat)
    if strategy in TRICKS:
        return Choice(TRICKS[strategy], target)
    if not others:
        percents = state.meters[seat].percent, state.meters[target].percent
        return Choice(best_move(numbers, fighters[seat], fighters[target], *percents), target)

    def worth(choice: Choice) -> float:
        matchup = Matchup.of(numbers, fighters[seat], fighters[choice.target])
        # Counters multiply the cases to weigh, so their cost is worked out once, at 0%.
        risk = odds(matchup, choice.move).taken
        percent = state.meters[choice.target].percent
        gain = odds(replace(matchup, counter=None), choice.move, 0, percent)
        return (
            float(gain.dealt)
            - float(risk)
            + float(gain.knockout) * numbers.knockout_at / 2
            + float(gain.paralysis) * _PARALYSIS_POINTS * numbers.percent_per_point
        )

    rng.shuffle(choices)  # So that equal targets are not picked on by seat.
    return max(choices, key=worth)
