"""A match's turns against best play: where the chances moved, and whether by error or by luck."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, Literal, Self

from rules.blob.actions import Action
from rules.blob.content import Content
from rules.blob.events import Event, Revealed
from rules.blob.solved.chances import Choice, choice
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import covers
from rules.blob.state import SEATS, State
from rules.game import PLAIN, Outcome, Step, Voice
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


@dataclass(frozen=True, slots=True)
class Turn:
    round: int
    turn: int
    before: float
    """Seat 0's chance of the match, as is `after`."""
    after: float
    seats: tuple[Judged, ...]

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

    @classmethod
    def of(
        cls, content: Content, steps: Sequence[Step[State, Event]], outcome: Outcome | None
    ) -> Self:
        if not covers(content):
            raise Refused(
                "This match has house rules, and I can review only the rulebook's numbers."
            )
        played: list[tuple[State, Revealed]] = []
        for last, step in pairwise(steps):
            played += [(last.state, e) for e in step.events if isinstance(e, Revealed)]
            # A rewind takes turns back.
            played = [t for t in played if t[0].turns_played < step.state.turns_played]
        won = outcome and len(outcome.winners) == 1
        chance = (
            float(0 in outcome.winners) if outcome and won else choice(steps[-1].state, 0).chance
        )
        return cls([_turn(state, revealed) for state, revealed in played], min(max(chance, 0), 1))

    def key_turns(self) -> list[int]:
        """The indexes of the turns that mattered most, in the order played."""
        marked = [
            index
            for index, turn in enumerate(self.turns)
            if any(judged.verdict != "sound" for judged in turn.seats)
        ]
        return sorted(sorted(marked, key=lambda index: -self.turns[index].weight)[:KEY_TURNS])

    def tally(self, seat: int) -> str:
        verdicts = [turn.seats[seat].verdict for turn in self.turns]
        mistakes, guesses = verdicts.count("mistake"), verdicts.count("lost guess")
        return (
            f"{mistakes} mistake{'s' * (mistakes != 1)}, "
            f"{guesses} lost guess{'es' * (guesses != 1)}"
        )

    def values(self, names: Sequence[str]) -> dict[str, Any]:
        summary = [f"== Review: {names[0]}'s chance with best play is {self.chance:.0%}"]
        summary += [f"{names[seat]}: {self.tally(seat)}" for seat in SEATS]
        for turn in (self.turns[index] for index in self.key_turns()):
            summary += ["", f"Round {turn.round}, turn {turn.turn}", *told(turn, names)]
        return {
            "chance": round(self.chance, 4),
            "turns": [asdict(turn) for turn in self.turns],
            "key_turns": self.key_turns(),
            "summary": summary,
        }


def best_mix(turn: Choice) -> dict[Action, float]:
    """The commonest action first, and without those that would show as 0%."""
    ranked = sorted(zip(turn.actions, turn.best, strict=True), key=lambda pair: -pair[1])
    return {action: round(share, 4) for action, share in ranked if share > _SELDOM}


def told(turn: Turn, names: Sequence[str], voice: Voice = PLAIN) -> list[str]:
    """What was played, then a verdict and the best mix for each seat that went wrong."""
    names = [voice.text(name) for name in names]
    lines = [" vs ".join(f"{names[s]}: {turn.seats[s].action.label}" for s in SEATS)]
    for seat, judged in enumerate(turn.seats):
        if judged.verdict == "sound":
            continue
        before, after = (1 - c if seat else c for c in (turn.before, turn.after))
        if judged.verdict == "lost guess":
            near = "part of" if judged.action in judged.best else "nearly as good as"
            why = f"{judged.action.label} is {near} the best mix"
        else:
            what = "Running out of time" if judged.timed_out else judged.action.label
            why = f"{what} gives up {judged.cost * 100:.0f} points against best play"
            why += ", but went unpunished" if after > before - MISTAKE / 2 else ""
        mix = ", ".join(f"{action.label} {share:.0%}" for action, share in judged.best.items())
        verdict = voice.strong(judged.verdict.capitalize())
        lines += [
            f"{verdict} by {names[seat]}, {before:.0%} → {after:.0%}. {why}.",
            f"Best mix: {mix}",
        ]
    return lines


def _turn(state: State, revealed: Revealed) -> Turn:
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
        seats.append(Judged(action, verdict, cost, best_mix(turn), seat in revealed.timed_out))
    before, after = (round(abs(chance), 4) for chance in (left.chance, after))
    return Turn(state.round, state.turn, before, after, tuple(seats))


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
