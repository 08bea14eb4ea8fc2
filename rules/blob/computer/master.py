"""The `master` level: best play, bent towards the opponent's habits as far as it can afford.

It keeps a *floor*, which starts `ALLOWANCE` under its chance, and plays only mixes that hold its
chance above the floor whatever the reply. After a turn, the floor moves by the luck of master's
own draw, which averages nothing. So no opponent, even one who knows all this, holds it under its
first floor on average. What an opponent gives away widens the gap, and can be staked again.
The idea is Ganzfried and Sandholm's "Safe Opponent Exploitation" (2015).

The table is not quite exact, so the gap can close. Master then plays the table's mixes for the
rest of the match, and the solver has computed the most that this can cost.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import log as logarithm
from operator import mul

from rules.blob.computer.habits import forecast
from rules.blob.computer.hard import hard_matrix
from rules.blob.rounds import fresh_fighters, reveal
from rules.blob.solved.chances import Choice, Mix, choice
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import SOLVED
from rules.blob.state import State, last_logged

ALLOWANCE = 0.0035
DECIDING_MARGIN = 0.004
"""Kept above the floor in the deciding round, where the table's errors count for more."""
_RESERVE = 0.002
"""The part of the gap that is never staked, so that the table's errors seldom close it."""
_TRUSTS = (0.1, 0.25, 0.5, 0.75, 0.97)
_STAKES = (0.1, 0.25, 0.45, 0.7, 0.9)
_CUSHION = 0.01
_DOUBT = 0.02
"""The chance, each turn, that the opponent changes style or does something outside it."""

_choice = partial(choice, wary=True)


@dataclass(frozen=True, slots=True)
class Plan:
    """Master's thinking on one turn."""

    state: State
    choice: Choice
    mix: Mix
    floor: float | None
    """None once the gap has closed."""
    styles: list[Mix]
    """The opponent's mix if they play best, weigh turns as hard does, or keep to their habits."""
    beliefs: list[float]
    """The chance of each style, from how well it has foretold their revealed actions."""


def master_mix(state: State, seat: int) -> Mix:
    return _choice(state, seat).best if state.log is None else plan(state.log, seat).mix


@lru_cache(1024)  # Each turn builds on the last. After a restart, the log is gone through again.
def plan(log: str, seat: int) -> Plan:
    if not log:
        state = State(fresh_fighters(SOLVED))
        turn = _choice(state, seat)
        return _plan(state, seat, turn, turn.chance - ALLOWANCE, [1 / 3] * 3)
    last, actions = plan(log[:-2], seat), last_logged(log)
    state = reveal(SOLVED, replace(last.state, pending=actions)).state
    mine = last.choice.actions.index(actions[seat])
    theirs = last.choice.replies.index(actions[1 - seat])
    luck = last.choice.chances[mine][theirs] - last.choice.playing(last.mix)[theirs]
    floor = None if last.floor is None else last.floor + luck
    fits = [b * style[theirs] for b, style in zip(last.beliefs, last.styles, strict=True)]
    beliefs = _doubted([fit / sum(fits) for fit in fits]) if fits else []
    return _plan(state, seat, _choice(state, seat), floor, beliefs)


def _plan(state: State, seat: int, turn: Choice, floor: float | None, beliefs: list[float]) -> Plan:
    margin = DECIDING_MARGIN if state.wins == (1, 1) else 0.0
    if floor is None or turn.chance < floor + margin:
        return Plan(state, turn, turn.best, None, [], [])
    shortsighted = solve(hard_matrix(SOLVED, state, 1 - seat)).rows
    guesses = turn.best_reply, shortsighted, forecast(state, 1 - seat)
    styles = [_doubted(guess) for guess in guesses]
    expected = [sum(map(mul, beliefs, odds)) for odds in zip(*styles, strict=True)]
    mix = _bent(turn, expected, turn.chance - floor - margin - _RESERVE)
    return Plan(state, turn, mix, floor, styles, beliefs)


def _bent(turn: Choice, expected: Mix, spare: float) -> Mix:
    """A mix that does well against `expected`, and loses under `spare` to any reply."""
    if spare <= 0:
        return turn.best
    gains, mixes = turn.against(expected), [turn.best]
    for trust in _TRUSTS:
        rows = zip(gains, turn.chances, strict=True)
        bold = solve([[trust * gain + (1 - trust) * c for c in row] for gain, row in rows]).rows
        risk = max(turn.chance - min(turn.playing(bold)), 1e-9)
        for share in {min(1.0, stake * spare / risk) for stake in _STAKES}:
            mixes.append([a + share * (b - a) for a, b in zip(turn.best, bold, strict=True)])

    def growth(mix: Mix) -> float:
        """Staking to make the gap grow fastest leaves something for the next turn."""
        gaps = (_CUSHION + spare + chance - turn.chance for chance in turn.playing(mix))
        return sum(odds * logarithm(gap) for odds, gap in zip(expected, gaps, strict=True))

    return max(mixes, key=growth)


def _doubted(odds: list[float]) -> list[float]:
    return [(1 - _DOUBT) * chance + _DOUBT / len(odds) for chance in odds]
