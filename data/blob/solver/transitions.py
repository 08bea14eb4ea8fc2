"""Where every pair of actions leads from every position, as the engine itself plays it."""

from dataclasses import dataclass
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from rules.blob.actions import MISS_PENALTIES, Action
from rules.blob.rounds import round_winners
from rules.blob.solved.table import PENALTIES, SHIELD_PAIRS, SOLVED, SPACE_PAIRS, indexes
from rules.blob.state import Actions, Fighter, Fighters
from rules.blob.turn import resolve

HP_PAIRS = SOLVED.hp**2
PENALTY_PAIRS = len(PENALTIES) ** 2
ROWS = len(SPACE_PAIRS) * PENALTY_PAIRS * HP_PAIRS
"""An array of chances has a row for each spaces, penalties and HP, and a column for Shields."""
ENDINGS = ((0,), (0, 1), (1,))
"""The winners of a round. Their rows come after all the others."""

_ACTIONS = list(Action)
_MISSES = {None: None} | {penalty: action for action, penalty in MISS_PENALTIES.items()}
_SPACES = list(SPACE_PAIRS)


@dataclass(frozen=True)
class Transitions:
    """Shields are tabled apart from the rest, which spares the engine 900 million turns."""

    row: NDArray[np.int32]
    column: NDArray[np.uint8]
    legal: NDArray[np.uint16]

    def possible(self) -> NDArray[np.bool_]:
        """By row: whether a turn can leave these spaces and penalties."""
        places = np.zeros(ROWS // HP_PAIRS, bool)
        places[self.row[self.row < ROWS] // HP_PAIRS] = True
        return np.repeat(places, HP_PAIRS)


def position(row: int, column: int = SHIELD_PAIRS - 1) -> Fighters:
    place, hp = divmod(row, HP_PAIRS)
    spaces, penalties = divmod(place, PENALTY_PAIRS)
    left, right = (
        Fighter(space, health + 1, shield, _MISSES[PENALTIES[penalty]])
        for space, health, shield, penalty in zip(
            _SPACES[spaces],
            divmod(hp, SOLVED.hp),
            divmod(column, SOLVED.shield + 1),
            divmod(penalties, len(PENALTIES)),
            strict=True,
        )
    )
    return left, right


def locate(fighters: Fighters) -> tuple[int, int]:
    """The row and the column."""
    if winners := round_winners(fighters, last_turn=False):
        return ROWS + ENDINGS.index(winners), 0
    spaces, penalties, hp, shields = indexes(fighters)
    return (spaces * PENALTY_PAIRS + penalties) * HP_PAIRS + hp, shields


def transitions() -> Transitions:
    count = len(_ACTIONS)
    row = np.zeros((len(_SPACES), HP_PAIRS, count, count), np.int32)
    column = np.zeros((len(_SPACES), count, count, SHIELD_PAIRS), np.uint8)
    legal = np.zeros((PENALTY_PAIRS, SHIELD_PAIRS, 2), np.uint16)
    for spaces in range(len(_SPACES)):
        first = spaces * PENALTY_PAIRS * HP_PAIRS
        for hp in range(HP_PAIRS):
            for a, b, after in _outcomes(position(first + hp)):
                row[spaces, hp, a, b] = locate(after)[0]
        for shields in range(SHIELD_PAIRS):
            for a, b, after in _outcomes(position(first + HP_PAIRS - 1, shields)):
                column[spaces, a, b, shields] = locate(after)[1]
    for penalties, shields in product(range(PENALTY_PAIRS), range(SHIELD_PAIRS)):
        for seat, fighter in enumerate(position(penalties * HP_PAIRS, shields)):
            legal[penalties, shields, seat] = sum(1 << _ACTIONS.index(a) for a in fighter.legal)
    made = Transitions(row, column, legal)
    _spot_check(made)
    return made


def _outcomes(fighters: Fighters) -> list[tuple[int, int, Fighters]]:
    pairs: list[Actions] = list(product(fighters[0].legal, fighters[1].legal))
    return [
        (_ACTIONS.index(a), _ACTIONS.index(b), resolve(SOLVED, fighters, (a, b))[0])
        for a, b in pairs
    ]


def _spot_check(made: Transitions) -> None:
    """A rule that tied Shields or old penalties to the rest would make the tables wrong."""
    rng = Random(0)
    for _ in range(5000):
        fighters = position(rng.randrange(ROWS), rng.randrange(SHIELD_PAIRS))
        spaces, _, hp, shields = indexes(fighters)
        for a, b, after in _outcomes(fighters):
            row, column = locate(after)
            tabled = made.row[spaces, hp, a, b], made.column[spaces, a, b, shields]
            if row != tabled[0] or (row < ROWS and column != tabled[1]):
                raise ValueError(f"The tables and the engine differ at {fighters}.")
