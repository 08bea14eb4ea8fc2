"""Computer players. They are given a state without the opponent's pending choice."""

from random import Random

from rules.blob.actions import Action
from rules.blob.computer.hard import hard_mix
from rules.blob.computer.master import master_mix
from rules.blob.computer.prospects import equilibrium, payoffs
from rules.blob.computer.tricks import TRICKS
from rules.blob.content import Content
from rules.blob.solved.table import covers
from rules.blob.state import State, distance

STRATEGIES = ("hard", "easy", "master", "random", *(action.value for action in Action))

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
_EASY_NOTICES = 3
"""After one action this many times running, easy plays as hard does."""


def choose(content: Content, state: State, seat: int, strategy: str, rng: Random) -> Action:
    legal = state.fighters[seat].legal
    if len(legal) == 1:
        return legal[0]
    match strategy:
        case "master" if covers(content):
            return rng.choices(legal, master_mix(state, seat))[0]
        case "master" | "hard":
            return rng.choices(legal, hard_mix(content, state, seat))[0]
        case "easy" if _repeats(state, 1 - seat):
            return rng.choices(legal, hard_mix(content, state, seat))[0]
        case "easy" if rng.random() < _EASY_CARE:
            return rng.choices(legal, equilibrium(payoffs(content, state, seat)))[0]
        case "easy":
            tastes = _EASY_BY_DISTANCE[min(distance(state.fighters), 3)]
            return rng.choices(legal, [tastes.get(action, 0) for action in legal])[0]
        case "random":
            return rng.choice(legal)
        case trick if trick in TRICKS:
            wishes = TRICKS[trick](content, state, seat)
            return next((action for action in wishes if action in legal), Action.NO_ACTION)
        case repeated:
            return Action(repeated) if repeated in legal else Action.NO_ACTION


def _repeats(state: State, seat: int) -> bool:
    """Whether this seat's last free choices were all the same."""
    free = [turn.actions[seat] for turn in state.history if not turn.penalised[seat]]
    return len(free) >= _EASY_NOTICES and len(set(free[-_EASY_NOTICES:])) == 1
