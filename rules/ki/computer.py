"""Computer players. The default one tries each move on the board as it stands."""

from random import Random

from rules.ki import aftermath
from rules.ki.legality import NextMove
from rules.ki.order import owed
from rules.ki.parse import Post, canonical_choice
from rules.ki.rounds import Round
from rules.ki.state import WAIT, Action, State
from rules.ki.table import Table

STRATEGIES = ("fighter", "random", "defence", "repeat-kick", "repeat-blast")

_WHIM = 0.035
"""The most that chance adds to a move's worth, as a fraction of a power level."""
_CHARGE_WORTH = 0.3
_LASTING_WORTH = 0.02


def computer_move(table: Table, state: State, seat: int, strategy: str, rng: Random) -> str:
    if state.ending:
        choices = aftermath.choices(table, state, seat)
        return canonical_choice(rng.choice(choices) if strategy == "random" else choices[0])
    turn = NextMove(table, state, seat)
    moves = []
    for number in owed(state)[seat]:
        action = _pick(turn, strategy, rng)
        moves.append((number, action))
        turn = turn.then(action)
    return Post(tuple(moves), {}).do


def _pick(turn: NextMove, strategy: str, rng: Random) -> Action:
    table = turn.table
    if strategy == "defence":
        names = [name for name in turn.usable if table.moves[name].kind == "defence"]
        defences = [Action("use", name) for name in names if not table.moves[name].free]
        return next(filter(turn.allows, defences), WAIT)
    if strategy.startswith("repeat"):
        name = _best_blast(table, turn.usable) if strategy == "repeat-blast" else None
        action = Action("use", name or table.spelt["kick"].name, turn.opponents[0])
        return action if turn.allows(action) else WAIT
    choices = turn.choices()
    if strategy == "random":
        # Fleeing ends most random battles in round 1 unless it is rare.
        return rng.choices(choices, [_oddness(action) for action in choices])[0]
    return _best(turn, [action for action in choices if action.verb != "flee"], rng)


def _oddness(action: Action) -> float:
    if action.struggle or action.verb in ("hold", "intercept"):
        return 8
    return 0.1 if action.verb == "flee" else 1


def _best_blast(table: Table, names: tuple[str, ...]) -> str | None:
    blasts = [move for move in map(table.moves.__getitem__, names) if move.kind == "ki"]
    return max(blasts, key=lambda move: move.damage).name if blasts else None


def _best(turn: NextMove, choices: list[Action], rng: Random) -> Action:
    ahead = Round(turn.table, turn.state).figure_until(turn.number)
    if ahead.decided:
        return choices[0]
    posted = ahead.posted(turn.number)
    guesses = {
        other: _guess(turn, ahead, other, rng)
        for other in turn.opponents
        if other not in posted and 0 < turn.number <= turn.state.fighters[other].moves
    }

    def worth(action: Action) -> float:
        trial = ahead.fork()
        trial.figure(turn.number, {**guesses, **posted, turn.seat: action})
        return _standing(trial, turn.fighter.side) + rng.random() * _WHIM

    return max(choices, key=worth)


def _guess(turn: NextMove, ahead: Round, other: int, rng: Random) -> Action:
    """An answer that an opponent might give to a move that leads, going by their habits."""
    table, body = turn.table, ahead.bodies[other]
    if body.locked:
        return Action("hold")
    if body.charge:
        return Action("use", body.charge.move, turn.seat)
    habits = [name for name in body.used if not table.moves[name].free]
    name = rng.choice(habits or [n for n in table.learnt[other] if not table.moves[n].free])
    return Action("use", name, turn.seat)


def _standing(trial: Round, side: int) -> float:
    """How far a side is ahead, counting each fighter's ki as a fraction of their power."""
    lead = 0.0
    for seat, body in enumerate(trial.bodies):
        if body.status != "fighting":
            continue
        ki = body.ki
        if body.locked and body.locked.target is not None:
            against = trial.bodies[body.locked.target].locked
            ki -= (body.locked.amount + (against.amount if against else 0)) // 2
        worth = 0.5 + ki / trial.table.players[seat].power
        worth += _CHARGE_WORTH * body.charge.percent / 100 if body.charge else 0
        worth += _LASTING_WORTH * len(body.lasting)
        lead += worth if trial.state.fighters[seat].side == side else -worth
    return lead
