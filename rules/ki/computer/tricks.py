"""Scripted players, each of which repeats one idea. The hard computer must beat them all."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.ki.combat.legality import NextMove
from rules.ki.combat.rounds import Round
from rules.ki.combat.stats import CHARGE_RATE
from rules.ki.moves import Move
from rules.ki.state import WAIT, Action
from rules.ki.text.vocabulary import SPEED_DODGE

Script = Callable[[NextMove], Iterator[Action]]
"""What a trick would like to post, best first."""


def scripted(turn: NextMove, trick: str) -> Action:
    return next(filter(turn.allows, TRICKS[trick](turn)), WAIT)


def _known(turn: NextMove, kind: str) -> list[Move]:
    moves = (move for move in map(turn.setup.moves.__getitem__, turn.usable) if move.kind == kind)
    return sorted(moves, key=lambda move: -(move.damage + move.bonus + move.heals))


def _alone(move: Move) -> Action:
    return Action(free=(move.name,)) if move.free else Action("use", move.name)


def _defence(turn: NextMove) -> Iterator[Action]:
    return (_alone(move) for move in _known(turn, "defence") if not move.free)


def _kick(turn: NextMove) -> Iterator[Action]:
    yield Action("use", turn.setup.spelt["kick"].name, turn.opponents[0])


def _blast(turn: NextMove) -> Iterator[Action]:
    blasts = _known(turn, "ki")
    return iter([Action("use", blasts[0].name, turn.opponents[0])]) if blasts else _kick(turn)


def _flurry(turn: NextMove) -> Iterator[Action]:
    """Kicks with every free move going, and a speed attack to end the round."""
    kick = next(_kick(turn))
    if turn.number == turn.fighter.moves:
        kick = replace(kick, blows=turn.most_blows(kick.move, kick.target))
    aids = [move.name for move in _known(turn, "support") if move.free]
    lasting = [name for name in aids if turn.setup.moves[name].lasting]
    if turn.number == 0:
        yield Action(free=tuple(lasting[:2]))
    yield from (replace(kick, free=(name,)) for name in (SPEED_DODGE, *aids))
    yield kick


def _charge(turn: NextMove) -> Iterator[Action]:
    """The biggest blast, fired only when it is full."""
    held = Round(turn.setup, turn.state).figure_until(turn.number).fighters[turn.seat].charge
    for blast in _known(turn, "ki")[:1]:
        if (held.percent if held else 0) + CHARGE_RATE >= blast.damage:
            yield Action("use", blast.name, turn.opponents[0])
        yield Action("charge", blast.name)
    yield from _kick(turn)


def _struggle(turn: NextMove) -> Iterator[Action]:
    if turn.in_struggle:
        yield Action("hold")
    for blast in _blast(turn):
        yield from (replace(blast, struggle=True), blast, Action("charge", blast.move))


def _counter(turn: NextMove) -> Iterator[Action]:
    """Defends against blasts, meets blows with a blast, and otherwise kicks."""
    theirs = turn.setup.moves.get(turn.facing.get(turn.opponents[0], WAIT).move)
    if turn.incoming_blast(turn.opponents[0]):
        yield from reversed([*_defence(turn)])
    if theirs and theirs.offensive:
        yield from _blast(turn)
    yield from _flurry(turn)


def _run(turn: NextMove) -> Iterator[Action]:
    """Flees behind a free defence, or flees early and then defends."""
    if turn.earlier and turn.earlier[-1].verb == "flee" and turn.number % 2:
        yield from reversed([*_defence(turn)])
    guards = [move.name for move in _known(turn, "defence") if move.free]
    if turn.number % 2:
        yield from (Action("flee", free=(name,)) for name in (SPEED_DODGE, *guards))
    if turn.number:
        yield Action("flee")
    yield from _defence(turn)


def _transform(turn: NextMove) -> Iterator[Action]:
    if not turn.now.form:
        yield from map(_alone, _known(turn, "transformation"))
    if turn.fighter.ki * 2 < turn.setup.full(turn.seat, turn.fighter.form):
        yield from map(_alone, _known(turn, "healing"))
    yield from _counter(turn)


TRICKS: dict[str, Script] = {
    "defence": _defence,
    "repeat-kick": _kick,
    "repeat-blast": _blast,
    "flurry": _flurry,
    "full-charge": _charge,
    "struggle": _struggle,
    "counter": _counter,
    "run": _run,
    "transform": _transform,
}
