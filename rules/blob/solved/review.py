"""A match's turns against best play: where the chances moved, and whether by error or by luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, Self

from rules.blob.actions import Action
from rules.blob.content import Content
from rules.blob.events import Event, Revealed
from rules.blob.solved.chances import Choice, choice
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import covers
from rules.blob.state import State
from rules.game import Outcome, Step
from rules.values import Refused

MISTAKE = 0.02
"""An action that costs this much of a chance is a mistake. The table's errors are smaller."""
SWING = 0.03
"""A sound action that loses this much is a lost guess."""
KEY_TURNS = 5
_SELDOM = 0.005

Verdict = Literal["sound", "lost guess", "mistake"]


@dataclass(frozen=True, slots=True)
class Judged:
    """One seat's action on one turn."""

    action: Action
    verdict: Verdict
    cost: float
    """The chance that it gives up against best play, whatever happened this time."""
    best: dict[Action, float]
    timed_out: bool
    risk: Action
    """The reply against which the action falls furthest short of best play."""
    answers: dict[Action, Action]
    """For actions in `best`, the reply that each is there to meet."""


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    turn: int
    before: float
    """Seat 0's chance of the match, as is `after`."""
    after: float
    seats: tuple[Judged, ...]
    events: tuple[Event, ...]

    def chances(self, seat: int) -> tuple[float, float]:
        """That seat's chance before the turn and after it."""
        return (1 - self.before, 1 - self.after) if seat else (self.before, self.after)

    @property
    def had_mistake(self) -> bool:
        return any(judged.verdict == "mistake" for judged in self.seats)

    @property
    def weight(self) -> float:
        return max(abs(self.after - self.before), *(judged.cost for judged in self.seats))


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[Turn]
    chance: float
    """Seat 0's, in the position reached."""
    winner: int | None

    @classmethod
    def of(
        cls, content: Content, steps: Sequence[Step[State, Event]], outcome: Outcome | None
    ) -> Self:
        if not covers(content):
            raise Refused(
                "I can review only a match that is played with the rulebook's numbers. "
                "House rules change them, and so does the guided match."
            )
        played: list[tuple[State, tuple[Event, ...]]] = []
        for last, step in pairwise(steps):
            if any(isinstance(event, Revealed) for event in step.events):
                played.append((last.state, step.events))
            # A rewind takes turns back.
            played = [t for t in played if t[0].turns_played < step.state.turns_played]
        winner = outcome.winners[0] if outcome and len(outcome.winners) == 1 else None
        chance = choice(steps[-1].state, 0).chance if winner is None else float(winner == 0)
        return cls([_turn(*turn) for turn in played], min(max(chance, 0), 1), winner)

    @property
    def leader(self) -> int:
        """The winner, or else the seat with the better chance."""
        return int(self.chance < 0.5)

    def turning_point(self) -> int | None:
        """The index of the turn that did most for the leader, if any did much."""
        chances = (turn.chances(self.leader) for turn in self.turns)
        gains = [after - before for before, after in chances]
        return gains.index(max(gains)) if gains and max(gains) >= SWING else None

    def key_turns(self) -> list[int]:
        """The indexes of the turns that mattered most, in the order played."""
        turned = self.turning_point()
        marked = [
            index
            for index, turn in enumerate(self.turns)
            if index == turned or any(judged.verdict != "sound" for judged in turn.seats)
        ]
        marked.sort(key=lambda index: (index != turned, -self.turns[index].weight))
        return sorted(marked[:KEY_TURNS])


def best_mix(turn: Choice) -> dict[Action, float]:
    """The commonest action first, and without those that would show as 0%."""
    ranked = sorted(zip(turn.actions, turn.best, strict=True), key=lambda pair: -pair[1])
    return {action: round(share, 4) for action, share in ranked if share > _SELDOM}


def answers(turn: Choice) -> dict[Action, Action]:
    """For each action in best play, the likely reply against which it most outdoes the others."""
    usual = turn.playing(turn.best)
    likely = [index for index, share in enumerate(turn.best_reply) if share > _SELDOM]
    found = {}
    for action in best_mix(turn):
        row = turn.chances[turn.actions.index(action)]
        gain, index = max((row[index] - usual[index], index) for index in likely)
        if gain > _SELDOM:
            found[action] = turn.replies[index]
    return found


def _risk(turn: Choice, action: Action) -> Action:
    row = turn.chances[turn.actions.index(action)]
    shortfalls = [usual - own for usual, own in zip(turn.playing(turn.best), row, strict=True)]
    return turn.replies[shortfalls.index(max(shortfalls))]


def _turn(state: State, events: tuple[Event, ...]) -> Turn:
    revealed = next(event for event in events if isinstance(event, Revealed))
    left = choice(state, 0)
    after = left.chances[left.actions.index(revealed.actions[0])][
        left.replies.index(revealed.actions[1])
    ]
    seats = []
    for seat, turn in enumerate((left, left.for_opponent())):
        action, fall = revealed.actions[seat], turn.chance - (1 - after if seat else after)
        cost = _cost(turn, action)
        verdict: Verdict = (
            "mistake" if cost >= MISTAKE else "lost guess" if fall >= SWING else "sound"
        )
        late, risk = seat in revealed.timed_out, _risk(turn, action)
        seats.append(Judged(action, verdict, cost, best_mix(turn), late, risk, answers(turn)))
    before, after = (round(abs(chance), 4) for chance in (left.chance, after))
    return Turn(state.round, state.turn, before, after, tuple(seats), events)


def _cost(turn: Choice, action: Action) -> float:
    """What each use of an action costs a player who mixes in a little of it.

    Its chance against one best reply would not do: a beaten opponent has many, and some of them
    punish nothing.
    """
    index = turn.actions.index(action)
    if turn.best[index] > _SELDOM:
        return 0.0
    mixed = [
        [c + _SELDOM * (forced - c) for c, forced in zip(row, turn.chances[index], strict=True)]
        for row in turn.chances
    ]
    return round(max(0.0, turn.chance - solve(mixed).value) / _SELDOM, 4)
