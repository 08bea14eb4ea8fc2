"""Reading a message that is taken for a post, and asking about whatever in it is in doubt."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from rules.game import PLAIN
from rules.intent import Order, Unclear
from rules.ki.combat.legality import NextMove
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT, Action
from rules.ki.text import parse
from rules.ki.text.phrase import canonical, read_move
from rules.ki.text.prose import NotAMove, Sentence, SeveralMoves
from rules.ki.text.vocabulary import squash
from rules.ki.text.written import WrittenLine
from rules.typed.talk import words_of
from rules.values import Refused
from rules.words import clip, listed

YES = "yes"
"""The answer that a message is a post. Any other is a move's number, and what that move is."""
_FEW_WORDS = 3
"""A longer line that names no move is a story, and its author is asked which move it tells of."""
_MOST_OFFERED = 9


def read_or_ask(
    turn: NextMove, numbers: range, text: str, answers: tuple[str, ...] = (), *, sure: bool = True
) -> Order | Unclear:
    given = (answer.partition(" ") for answer in answers if answer != YES)
    meant = {int(number): move for number, _, move in given}
    try:
        post = parse.read_post(turn.setup, turn.state, turn.seat, numbers, text, meant)
    except parse.BadMove as bad:
        # A slip in a plain post is refused, with the suggestion, like any other fault in it.
        slip = isinstance(bad.cause, NotAMove) and not sure
        doubtful = slip or isinstance(bad.cause, SeveralMoves)
        if doubtful and (question := _which_move(turn, bad.number, bad.suggestions)):
            return question
        line = parse.split_post(text, numbers)[1].get(bad.number, "").partition("\n")[0]
        if isinstance(bad.cause, NotAMove) and sure and len(line.split()) > _FEW_WORDS:
            likely = bad.suggestions or turn.usable[:_MOST_OFFERED]
            if question := _which_move(turn, bad.number, tuple(likely)):
                return question
        raise
    written = parse.split_post(text, numbers)[1]
    for number, action in post.moves:
        line = (
            "" if number in meant else WrittenLine(written.get(number, "").partition("\n")[0]).plain
        )
        if question := _second_move(turn, number, line) or _missing_target(
            turn, number, action, line
        ):
            return question
        turn = turn.then(action)
    if sure:
        return Order(post.do, post.notes)
    moves = [_worded(turn, action) for number, action in post.moves if number or action != WAIT]
    return Unclear(f"Is that your post: {clip(listed(moves), 200)}?", {"Post it": YES})


def _second_move(turn: NextMove, number: int, line: str) -> Unclear | None:
    """In "blocks high, then kicks", the rules would read the block and call the rest narration."""
    try:
        action, narration = read_move(turn, line)
        if line and narration == line:
            Sentence(turn, line).order()
            if action == WAIT and squash(line).startswith("no"):  # "Nothing stops her."
                return _which_move(turn, number, (*turn.usable[:_MOST_OFFERED], "wait"))
    except SeveralMoves as several:
        return _which_move(turn, number, several.suggestions)
    except Refused:
        pass
    return None


def _missing_target(turn: NextMove, number: int, action: Action, line: str) -> Unclear | None:
    attacks = action.verb == "use" and turn.setup.moves[action.move].offensive
    names, words = [turn.setup.name(seat) for seat in turn.opponents], words_of(line)
    either = {word for before, word in pairwise(words) if before == "or"}
    undecided = len(names) > 1 and any(either & {*words_of(name)} for name in names)
    if not attacks or (action.target is not None and not undecided):
        return None
    answers = {}
    for seat, name in zip(turn.opponents, names, strict=True):
        label = f"Seat {seat}: {name}" if names.count(name) > 1 else name
        answers[label] = f"{number} {canonical(replace(action, target=seat))}"
    return Unclear(f"Whom is move {number}, {action.move}, aimed at?", answers)


def _which_move(turn: NextMove, number: int, orders: tuple[str, ...]) -> Unclear | None:
    answers = {}
    for order in orders:
        with suppress(Refused):
            answers[_worded(turn, read_move(turn, order)[0])] = f"{number} {order}"
    return Unclear(f"What is your move {number}?", answers) if answers else None


def _worded(turn: NextMove, action: Action) -> str:
    return Narrator(turn.setup, PLAIN).action(action)
