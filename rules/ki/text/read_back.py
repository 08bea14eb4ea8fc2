"""A post as it was understood, with the menus that change it."""

from collections.abc import Mapping
from dataclasses import replace

from rules.game import PLAIN
from rules.intent import Order, Picker, ReadBack
from rules.ki.combat.legality import NextMove
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT, Action
from rules.ki.text.parse import Post
from rules.ki.text.phrase import canonical, read_move
from rules.values import Refused

Moves = list[tuple[NextMove, Action | None]]
"""Each move that is owed, as far as it is known, with the position that it is made in."""

UNEXPLAINED = "I can't play that. Press Post moves, and I will tell you why in private."

_FEW_OPPONENTS = 2
"""Against more, a move's menu lists its attacks on one of them, and the targets' menu the rest."""


def picked(turn: NextMove, answers: tuple[str, ...]) -> Action | None:
    """The latest pick for this move. Each pick is a move's number and its canonical words."""
    given = (answer.partition(" ") for answer in reversed(answers))
    do = next((do for number, _, do in given if number == str(turn.number)), None)
    return read_move(turn, do)[0] if do else None


def lacks_target(turn: NextMove, action: Action) -> bool:
    """Whether a move is meant for one of several opponents, and does not say which."""
    if action.target is not None or len(turn.opponents) < 2:
        return False
    if action.verb == "use":
        aimed = turn.setup.moves[action.move].aim == "enemy"
        return aimed and Action("use", action.move) not in turn.choices([action.move])
    alone = filter(None, map(turn.setup.moves.get, action.free * (action.verb == "wait")))
    return any(move.aim == "enemy" and "all enemies" not in move.does for move in alone)


def order_of(moves: Moves, notes: Mapping[str, str]) -> Order:
    return Order(Post(tuple((turn.number, action or WAIT) for turn, action in moves), {}).do, notes)


def read_back(
    moves: Moves, notes: Mapping[str, str], remarks: list[str], *, discreet: bool = False
) -> ReadBack:
    """A `discreet` one lists no legal moves and explains no fault, which both follow from stats."""
    lines, pickers, targets, ready = [], [], {}, True
    for turn, action in moves:
        fault = _fault(turn, action)
        ready = ready and not fault
        if discreet and not (action and turn.allows(action)):
            fault = UNEXPLAINED
        if turn.number or action != WAIT:
            words = [_label(turn, action)] if action else []
            lines.append(f"{turn.number}. {'. '.join(filter(None, [*words, fault]))}")
        options = {_pick(turn, each): _label(turn, each) for each in _choices(turn, action)}
        chosen = _pick(turn, action) if action and not fault else None
        pickers += [Picker(f"Move {turn.number}", options, chosen)] * (not discreet)
        for each in _aimed_elsewhere(turn, action) if action else ():
            targets[_pick(turn, each)] = f"Move {turn.number}: {_label(turn, each)}"
    pickers += [Picker("Choose a target", targets)] * bool(targets)
    return ReadBack((*lines, *remarks), order_of(moves, notes) if ready else None, tuple(pickers))


def _fault(turn: NextMove, action: Action | None) -> str:
    if action is None:
        return "I can't tell which move this is. Choose it below."
    try:
        turn.check(action)
    except Refused as refusal:
        return str(refusal)
    return "Choose its target below." * lacks_target(turn, action)


def _choices(turn: NextMove, action: Action | None) -> list[Action]:
    choices = turn.choices()
    if len(turn.opponents) > _FEW_OPPONENTS:
        aim = action.target if action and action.target in turn.opponents else turn.opponents[0]
        choices = [c for c in choices if c.target == aim or c.target not in turn.opponents]
    unlisted = action and action not in choices and not _fault(turn, action)
    return [action, *choices] if action and unlisted else choices


def _aimed_elsewhere(turn: NextMove, action: Action) -> list[Action]:
    if action.target is None and not lacks_target(turn, action):
        return []
    aimed = (replace(action, target=seat) for seat in turn.state.standing())
    return [each for each in aimed if each != action and turn.allows(each)]


def _pick(turn: NextMove, action: Action) -> str:
    return f"{turn.number} {canonical(action)}"


def _label(turn: NextMove, action: Action) -> str:
    label = Narrator(turn.setup, PLAIN).action(action)
    names = [player.name for player in turn.setup.players]
    namesake = action.target is not None and names.count(names[action.target]) > 1
    return f"{label} (seat {action.target})" if namesake else label
