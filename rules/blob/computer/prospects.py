"""How good a position is, and how to play one turn for the best of it."""

import math
from collections.abc import Sequence
from functools import cache
from operator import mul

from rules.blob.actions import Action, Penalty
from rules.blob.computer.outcomes import outcomes
from rules.blob.content import Content
from rules.blob.rounds import match_winner, round_winners
from rules.blob.state import SEATS, SPACES, Fighters, State, distance

Matrix = Sequence[Sequence[float]]


def payoffs(content: Content, state: State, seat: int) -> list[list[float]]:
    """This seat's chance of the round, for each of its legal actions against each reply."""
    shared = match_winner(content, (state.wins[0] + 1, state.wins[1] + 1))
    outcome = outcomes(content)

    def after(fighters: Fighters, mine: Action, theirs: Action) -> Fighters:
        return outcome(fighters, (theirs, mine) if seat else (mine, theirs))

    @cache
    def chance(fighters: Fighters, turns_left: int, look_ahead: bool) -> float:
        winners = round_winners(fighters, turns_left <= 0)
        if winners == SEATS:
            return 0.5 if shared is None else float(shared == seat)
        if winners:
            return float(seat in winners)
        me, foe = fighters[seat], fighters[1 - seat]
        if look_ahead and Penalty.NO_ACTION in (me.penalty, foe.penalty):
            # A free turn has no guesswork in it, so it is played out.
            return max(
                min(chance(after(fighters, a, b), turns_left - 1, False) for b in foe.legal)
                for a in me.legal
            )
        lead = _strength(fighters, seat) - _strength(fighters, 1 - seat)
        lead += 3 * math.tanh(me.hp - foe.hp) / turns_left
        return 1 / (1 + math.exp(-lead))

    turns_left = content.turns - state.turn
    replies = state.fighters[1 - seat].legal
    return [
        [chance(after(state.fighters, mine, theirs), turns_left, True) for theirs in replies]
        for mine in state.fighters[seat].legal
    ]


def _strength(fighters: Fighters, seat: int) -> float:
    """In log odds. The weights are tuned for the rulebook's numbers."""
    fighter, apart = fighters[seat], distance(fighters)
    room = len(SPACES) - 1 - fighter.space if seat else fighter.space
    cornered = 0.5**room
    # The more HP there is to lose, the more the edge and an empty Shield can throw away.
    stamina = 2.2 - 0.13 * cornered * (1 + 3 / apart) - 0.46 * 0.73**fighter.shield
    disarmed = (0.65 if apart == 1 else 0.11) * (1 + 0.75 * cornered) if fighter.missed else 0
    return stamina * math.sqrt(fighter.hp) - disarmed


def equilibrium(matrix: Matrix, rounds: int = 150) -> list[float]:
    """Weights for the rows that no choice of column can exploit, by regret matching plus."""
    losses = [[-payoff for payoff in column] for column in zip(*matrix, strict=True)]
    row_regrets, column_regrets = [0.0] * len(matrix), [0.0] * len(losses)
    weights = [0.0] * len(matrix)
    for number in range(rounds):
        row_regrets = _regrets(matrix, row_regrets, _mix(column_regrets))
        rows = _mix(row_regrets)
        column_regrets = _regrets(losses, column_regrets, rows)
        weights = [weight + number**2 * share for weight, share in zip(weights, rows, strict=True)]
    return _mix(weights)


def _regrets(matrix: Matrix, regrets: list[float], against: list[float]) -> list[float]:
    gains = [sum(map(mul, row, against)) for row in matrix]
    usual = sum(map(mul, gains, _mix(regrets)))
    return [max(0.0, regret + gain - usual) for regret, gain in zip(regrets, gains, strict=True)]


def _mix(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights] if total else [1 / len(weights)] * len(weights)
