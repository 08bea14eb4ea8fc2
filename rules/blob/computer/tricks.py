"""Scripts that a player might find in an evening, for `battleboard simulate --search`.

Each gives actions in order of preference, and the first that is legal is played.
"""

from collections.abc import Callable, Sequence
from operator import mul

from rules.blob.actions import Action
from rules.blob.computer.hard import hard_mix
from rules.blob.computer.prospects import payoffs
from rules.blob.content import Content
from rules.blob.state import State, distance

Trick = Callable[[Content, State, int], Sequence[Action]]

_CYCLE = (Action.LIGHT_ATTACK, Action.GRAB_ATTACK, Action.BLOCK, Action.MEDIUM_ATTACK)


def _closing_in(state: State, *adjacent: Action) -> Sequence[Action]:
    return {
        1: (*adjacent, Action.BLOCK, Action.WALK_BACKWARD),
        2: (Action.DASH_ATTACK, Action.BLOCK, Action.WALK_BACKWARD),
    }.get(distance(state.fighters), (Action.WALK_FORWARD,))


def _jab(content: Content, state: State, seat: int) -> Sequence[Action]:
    return _closing_in(state, Action.LIGHT_ATTACK)


def _shove(content: Content, state: State, seat: int) -> Sequence[Action]:
    return (Action.GRAB_ATTACK,) if distance(state.fighters) == 1 else (Action.DASH_FORWARD,)


def _cycle(content: Content, state: State, seat: int) -> Sequence[Action]:
    return _closing_in(state, _CYCLE[state.turn % len(_CYCLE)])


def _turtle(content: Content, state: State, seat: int) -> Sequence[Action]:
    near = (Action.BLOCK, Action.LIGHT_ATTACK)
    return near if distance(state.fighters) <= 2 else (Action.NO_ACTION,)


def _lead_and_stall(content: Content, state: State, seat: int) -> Sequence[Action]:
    ahead = state.fighters[seat].hp > state.fighters[1 - seat].hp
    return (_turtle if ahead else _jab)(content, state, seat)


def _copycat(content: Content, state: State, seat: int) -> Sequence[Action]:
    return (*(turn.actions[1 - seat] for turn in state.history[-1:]), Action.WALK_FORWARD)


def _answer_the_last(content: Content, state: State, seat: int) -> Sequence[Action]:
    last = [turn.actions[1 - seat] for turn in state.history[-1:]]
    odds = [1.0 if action in last else 0.01 for action in state.fighters[1 - seat].legal]
    return _best_against(content, state, seat, odds)


def _answer_hard(content: Content, state: State, seat: int) -> Sequence[Action]:
    return _best_against(content, state, seat, hard_mix(content, state, 1 - seat))


def _best_against(content: Content, state: State, seat: int, odds: list[float]) -> Sequence[Action]:
    gains = [sum(map(mul, row, odds)) for row in payoffs(content, state, seat)]
    return (state.fighters[seat].legal[gains.index(max(gains))],)


TRICKS: dict[str, Trick] = {
    "jab": _jab,
    "shove": _shove,
    "cycle": _cycle,
    "turtle": _turtle,
    "lead and stall": _lead_and_stall,
    "copycat": _copycat,
    "answer the last": _answer_the_last,
    "answer hard": _answer_hard,
}
