"""Backward induction over a round's turns. The loops are in turns.c."""

import ctypes
import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from data.blob.solver.transitions import ENDINGS, HP_PAIRS, ROWS, Transitions, position
from rules.blob.rounds import round_winners
from rules.blob.solved.table import CERTAIN, SHIELD_PAIRS, SOLVED

Chances = NDArray[np.float32]
"""Seat 0's, by row and column, with a given number of turns left."""
Round = NDArray[np.uint16]
"""Chances out of `CERTAIN - 1`, by turns left from 0, row and column."""

# Fused multiplications would round otherwise than Python does, and so pick other mixes.
_FLAGS = ["-O3", "-march=native", "-ffp-contract=off", "-fno-trapping-math", "-ffinite-math-only"]


class Induction:
    def __init__(self, transitions: Transitions, scratch: Path) -> None:
        source, built = Path(__file__).with_name("turns.c"), scratch / "turns.so"
        compiler = os.environ.get("CC", "cc")
        command = [compiler, *_FLAGS, "-shared", "-fPIC", str(source), "-o", str(built), "-lm"]
        subprocess.run(command, check=True)
        self.transitions = transitions
        self._library = ctypes.CDLL(str(built))
        tables: list[NDArray[Any]] = [transitions.row, transitions.column, transitions.legal]
        self._rules = (ctypes.c_void_p * 3)(*map(_address, tables))

    def solve(self, shared: float) -> Round:
        """The exact chances, when a round that both win is worth `shared`."""
        solved = np.empty((SOLVED.turns + 1, ROWS, SHIELD_PAIRS), np.uint16)
        chances = out_of_turns(shared)
        for turns_left in range(SOLVED.turns + 1):
            if turns_left:
                after, chances = chances, chances.copy()
                self._library.best_play(self._rules, _address(after), _address(chances))
            solved[turns_left] = np.rint(chances[:ROWS] * (CERTAIN - 1))
        return solved

    def best_reply(
        self, table: Chances, low: Chances, high: Chances
    ) -> tuple[Chances, Chances, Chances]:
        """A turn earlier: what `table` expects, and what seat 0 and seat 1 are held to by it."""
        before = table.copy(), low.copy(), high.copy()
        self._library.best_reply(self._rules, *map(_address, (table, low, high, *before)))
        return before


def out_of_turns(shared: float) -> Chances:
    worth = dict(zip(ENDINGS, (1.0, shared, 0.0), strict=True))
    by_hp = [worth[round_winners(position(hp), last_turn=True)] for hp in range(HP_PAIRS)]
    rows = np.array(by_hp * (ROWS // HP_PAIRS) + list(worth.values()), np.float32)
    return np.repeat(rows[:, None], SHIELD_PAIRS, axis=1)


def _address(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)
