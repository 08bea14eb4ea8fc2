"""Reading an opponent from the turns that have been revealed."""

from collections.abc import Sequence

from rules.blob.actions import Action
from rules.blob.state import Exchange, State, distance


def forecast(state: State, seat: int) -> list[float]:
    """The chance of each of this seat's legal actions."""
    fighter = state.fighters[seat]
    odds = _odds(state.history, seat, distance(state.fighters), bool(fighter.missed))
    total = sum(odds[action] for action in fighter.legal)
    return [odds[action] / total for action in fighter.legal]


def predictability(state: State, seat: int) -> float:
    """From 0 to 1: the chance that recent forecasts gave to what this seat then did."""
    history, score = state.history, 0.3
    for index in range(max(0, len(history) - 10), len(history)):
        turn = history[index]
        if not turn.penalised[seat]:
            odds = _odds(history[:index], seat, turn.distance, False)
            score += 0.25 * (odds[turn.actions[seat]] / sum(odds.values()) - score)
    return score


def _odds(
    history: Sequence[Exchange], seat: int, apart: int, penalised: bool
) -> dict[Action, float]:
    """Past actions count for more when recent, at this range, and after the same action."""
    odds = dict.fromkeys(Action, 0.02)
    for index, turn in enumerate(history):
        weight = 0.92 ** (len(history) - index)
        if min(turn.distance, 3) != min(apart, 3):
            weight *= 0.1
        if turn.penalised[seat] != penalised:
            weight *= 0.05
        if index and history[index - 1].actions[seat] is history[-1].actions[seat]:
            weight *= 4
        odds[turn.actions[seat]] += weight
    return odds
