"""How `hard` weighs a turn."""

from operator import mul

from rules.blob.actions import Action
from rules.blob.computer.habits import forecast, predictability
from rules.blob.computer.prospects import Matrix, equilibrium, payoffs
from rules.blob.content import Content
from rules.blob.state import State, distance

_EAGERNESS = 0.004
"""A small taste for closing in, without which two careful players would stand and wait."""


def hard_mix(content: Content, state: State, seat: int) -> list[float]:
    return equilibrium(hard_matrix(content, state, seat))


def hard_matrix(content: Content, state: State, seat: int) -> Matrix:
    """Play safe against a clever opponent, and punish a habit as far as it has proved reliable.

    The turn is solved as a matrix game in which the opponent follows the forecast with the
    chance `trust`, and otherwise finds the best reply.
    """
    expected = forecast(state, 1 - seat)
    trust = predictability(state, 1 - seat) ** 2
    legal, far = state.fighters[seat].legal, distance(state.fighters) > 2
    matrix = []
    for action, row in zip(legal, payoffs(content, state, seat), strict=True):
        closing = far and action in (Action.WALK_FORWARD, Action.DASH_FORWARD)
        assumed = trust * sum(map(mul, row, expected)) + _EAGERNESS * closing
        matrix.append([assumed + (1 - trust) * payoff for payoff in row])
    return matrix
