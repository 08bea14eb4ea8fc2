"""Computer players. The default one tries each move on the board as it stands."""

from random import Random

from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.combat.order import owed
from rules.ki.combat.rounds import Round
from rules.ki.combat.setup import BattleSetup
from rules.ki.computer import lookahead
from rules.ki.computer.judging import candidates, lead
from rules.ki.computer.tricks import TRICKS, scripted
from rules.ki.state import WAIT, Action, State
from rules.ki.text.parse import Post, canonical_choice

STRATEGIES = (
    "fighter",
    "random",
    "defence",
    "repeat-kick",
    "repeat-blast",
    "easy",
    "normal",
    "hard",
)
"""`normal` is another name for `fighter`."""

_WHIM = 0.035
"""The most that chance adds to a move's worth, as a fraction of a power level."""
_EASY_WHIM = 0.2
_MOST_AT_RANDOM = 30


def computer_move(setup: BattleSetup, state: State, seat: int, strategy: str, rng: Random) -> str:
    if state.ending:
        choices = aftermath.choices(setup, state, seat)
        return canonical_choice(rng.choice(choices) if strategy == "random" else choices[0])
    turn, numbers = NextMove(setup, state, seat), owed(state)[seat]
    duel = strategy == "hard" and len(state.standing()) == 2
    moves = []
    for number in numbers:
        action = lookahead.best(turn, rng) if duel else _pick(turn, strategy, rng)
        moves.append((number, action))
        turn = turn.then(action)
    return Post(tuple(moves), {}).do


def _pick(turn: NextMove, strategy: str, rng: Random) -> Action:
    if strategy in TRICKS:
        return scripted(turn, strategy)
    if strategy == "random":
        choices = turn.choices(rng.sample(turn.usable, min(len(turn.usable), _MOST_AT_RANDOM)))
        # Fleeing ends most random battles in round 1 unless it is rare.
        return rng.choices(choices, [_oddness(action) for action in choices])[0]
    return _best(turn, _EASY_WHIM if strategy == "easy" else _WHIM, rng)


def _oddness(action: Action) -> float:
    if action.struggle or action.verb in ("hold", "intercept"):
        return 8
    return 0.1 if action.verb == "flee" else 1


def _best(turn: NextMove, whim: float, rng: Random) -> Action:
    ahead = Round(turn.setup, turn.state).figure_until(turn.number)
    if ahead.decided:
        return WAIT
    posted = ahead.posted(turn.number)
    guesses = {
        other: _guess(turn, ahead, other, rng)
        for other in turn.opponents
        if other not in posted and 0 < turn.number <= turn.state.fighters[other].moves
    }

    def worth(action: Action) -> float:
        trial = ahead.fork()
        trial.figure(turn.number, {**guesses, **posted, turn.seat: action})
        return lead(trial, turn.fighter.side) + rng.random() * whim

    return max(candidates(turn), key=worth)


def _guess(turn: NextMove, ahead: Round, other: int, rng: Random) -> Action:
    """An answer that an opponent might give to a move that leads, going by their habits."""
    setup, fighter = turn.setup, ahead.fighters[other]
    if other in ahead.locked:
        return Action("hold")
    if fighter.charge:
        return Action("use", fighter.charge.move, turn.seat)

    def answers(names: tuple[str, ...]) -> list[str]:
        moves = map(setup.moves.__getitem__, names)
        return [m.name for m in moves if m.offensive or (m.kind == "defence" and not m.free)]

    name = rng.choice(answers(fighter.used) or answers(setup.learnt[other]))
    return Action("use", name, turn.seat if setup.moves[name].aim == "enemy" else None)
