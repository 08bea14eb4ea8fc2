"""The guess that fills a read-back. It may be wrong, since its author sees it before it counts."""

from collections.abc import Iterator
from contextlib import suppress

from rules.ki.combat.legality import NextMove
from rules.ki.state import Action
from rules.ki.text.phrase import read_move
from rules.ki.text.prose import Sentence
from rules.ki.text.tokens import longest, tokenize
from rules.values import Refused

_LONGEST = 600
"""Characters of a line that are searched for its move."""


def guess(turn: NextMove, line: str) -> Action | None:
    """The first legal move that a line may tell of, or else the first of any."""
    found = []
    for order in _orders(turn, line.strip()[:_LONGEST]):
        with suppress(Refused):
            found.append(read_move(turn, order)[0])
    return next(filter(turn.allows, found), found[0] if found else None)


def is_only_a_move(turn: NextMove, line: str) -> bool:
    """Whether a line holds no writing, so that the move says all of it."""
    with suppress(Refused):
        return len(line) <= _LONGEST and not read_move(turn, line.strip())[1]
    return False


def names_a_move(turn: NextMove, sentence: str) -> bool:
    tokens, told = tokenize(sentence), Sentence(turn, sentence)
    named = any(longest(tokens, at, turn.setup.spelt) for at in range(len(tokens)))
    return named or bool(told.mentions or told.verbs & {"flee", "intercept"})


def _orders(turn: NextMove, line: str) -> Iterator[str]:
    """A move that stands apart from its narration comes first, and then one within a sentence."""
    slips: tuple[str, ...] = ()
    try:
        if line and read_move(turn, line)[1] != line:
            yield line
    except Refused as refusal:
        slips = refusal.suggestions
    try:
        yield from filter(None, [Sentence(turn, line).order(), line])
    except Refused as refusal:
        yield from refusal.suggestions
    yield from slips
