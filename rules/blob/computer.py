"""Computer players. They are given a state without the opponent's pending choice."""

from operator import mul
from random import Random

from rules.blob.actions import Action
from rules.blob.content import Content
from rules.blob.habits import forecast, predictability
from rules.blob.prospects import equilibrium, payoffs
from rules.blob.state import State, distance

STRATEGIES = ("hard", "easy", "random", *(action.value for action in Action))

_EASY_BY_DISTANCE: dict[int, dict[Action, float]] = {
    1: {
        Action.LIGHT_ATTACK: 2,
        Action.MEDIUM_ATTACK: 2,
        Action.GRAB_ATTACK: 3,
        Action.HEAVY_ATTACK: 2,
        Action.BLOCK: 1,
        Action.WALK_BACKWARD: 1,
        Action.WALK_FORWARD: 1,
    },
    2: {Action.WALK_FORWARD: 5, Action.DASH_ATTACK: 2, Action.DASH_FORWARD: 1, Action.BLOCK: 1},
    3: {Action.WALK_FORWARD: 2, Action.DASH_FORWARD: 1},
}
_EASY_CARE = 0.35
"""How often easy thinks a turn through. Otherwise it picks something that suits the range."""
_EAGERNESS = 0.004
"""Hard's small taste for closing in, without which two careful players would stand and wait."""


def choose(content: Content, state: State, seat: int, strategy: str, rng: Random) -> Action:
    legal = state.fighters[seat].legal
    if len(legal) == 1:
        return legal[0]
    match strategy:
        case "hard":
            return rng.choices(legal, _hard(content, state, seat))[0]
        case "easy" if rng.random() < _EASY_CARE:
            return rng.choices(legal, equilibrium(payoffs(content, state, seat)))[0]
        case "easy":
            tastes = _EASY_BY_DISTANCE[min(distance(state.fighters), 3)]
            return rng.choices(legal, [tastes.get(action, 0) for action in legal])[0]
        case "random":
            return rng.choice(legal)
        case repeated:
            return Action(repeated) if repeated in legal else Action.NO_ACTION


def _hard(content: Content, state: State, seat: int) -> list[float]:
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
    return equilibrium(matrix)
