"""Computer players. They are given a state without the opponent's pending choice."""

from random import Random

from rules.blob.actions import Action
from rules.blob.content import Content
from rules.blob.rounds import round_winners
from rules.blob.state import Fighters, State
from rules.blob.turn import resolve

STRATEGIES = ("hard", "easy", "random", *(action.value for action in Action))


def choose(content: Content, state: State, seat: int, strategy: str, rng: Random) -> Action:
    legal = state.fighters[seat].legal
    if strategy == "random":
        return rng.choice(legal)
    if strategy not in ("hard", "easy"):
        return Action(strategy) if strategy in legal else Action.NO_ACTION
    theirs = [
        rng.choice(state.fighters[1 - seat].legal) for _ in range(4 if strategy == "hard" else 1)
    ]

    def worth(mine: Action) -> float:
        pairs = [(other, mine) if seat else (mine, other) for other in theirs]
        return sum(_lead(resolve(content, state.fighters, pair)[0], seat) for pair in pairs)

    return max(legal, key=lambda action: (worth(action), rng.random()))


def _lead(fighters: Fighters, seat: int) -> float:
    winners = round_winners(fighters, False)
    return (
        fighters[seat].hp - fighters[1 - seat].hp + 20 * ((seat in winners) - (1 - seat in winners))
    )
