"""Reading the solved table: seat 0's chance of the round, from any position that a turn leaves.

One position has 49 × 81 chances, by turns left and Shields, and most positions' look alike. So
the file holds some common *shapes* of that size, and for each position the weights that add
those up to its chances. Of a position and its mirror image, only one is stored.

The file is a line of JSON, the offsets of its chunks, and the zlib chunks. First comes a chunk for
each count of turns left and Shields, with every shape's height there. Then comes one for each
pair of HP and of spaces, with three lists of weights for each pair of penalties.
"""

import struct
import zlib
from functools import lru_cache
from itertools import accumulate, combinations
from mmap import mmap
from operator import itemgetter, mul

from rules.blob.actions import Action, Penalty
from rules.blob.content import Attack, Content
from rules.blob.state import SPACES, Fighter, Fighters
from rules.values import Frozen

SOLVED = Content(
    hp=15,
    shield=8,
    turns=50,
    rounds_to_win=2,
    block_damage=2,
    attacks={
        Action.LIGHT_ATTACK: Attack(damage=1, knockback=0),
        Action.DASH_ATTACK: Attack(damage=2, knockback=1),
        Action.MEDIUM_ATTACK: Attack(damage=2, knockback=1),
        Action.GRAB_ATTACK: Attack(damage=2, knockback=2),
        Action.HEAVY_ATTACK: Attack(damage=4, knockback=2, shield_damage=1),
    },
)
"""The only numbers that the table is right for."""

PENALTIES = (None, Penalty.NO_ATTACK, Penalty.NO_ACTION)
SPACE_PAIRS = {pair: n for n, pair in enumerate(combinations(range(len(SPACES)), 2))}
SHIELD_PAIRS = (SOLVED.shield + 1) ** 2
CELLS = (SOLVED.turns - 1) * SHIELD_PAIRS
LISTS = 3 * len(PENALTIES) ** 2

CERTAIN = 1 << 16
"""Chances are whole numbers up to this, so that the solver can check the very same ones."""
FINE = 1 << 10
"""Shapes' heights are this much finer than chances. A shared round's worth is in these too."""
TALL_SHAPES = 320
"""The first shapes' heights take two bytes, and the others' one."""
HEAVY_SHAPES, HEAVY = 32, 128
"""A weight is one byte, so the first shapes are listed twice, once `HEAVY` times as high."""


class Header(Frozen):
    content: Content
    decider: float
    """The challenger's exact chance at the start of a round, at one round each."""
    steps: tuple[int, ...]
    """What each shape's stored heights are multiplied by."""


def covers(content: Content) -> bool:
    return content == SOLVED


def mirrored(fighters: Fighters) -> Fighters:
    """The same position with the seats exchanged."""
    right, left = (Fighter(len(SPACES) - 1 - f.space, f.hp, f.shield, f.missed) for f in fighters)
    return left, right


def indexes(fighters: Fighters) -> tuple[int, int, int, int]:
    """The numbers of the pairs of spaces, penalties, HP and Shields."""
    left, right = fighters
    return (
        SPACE_PAIRS[left.space, right.space],
        PENALTIES.index(left.penalty) * len(PENALTIES) + PENALTIES.index(right.penalty),
        (left.hp - 1) * SOLVED.hp + right.hp - 1,
        left.shield * (SOLVED.shield + 1) + right.shield,
    )


def is_stored(fighters: Fighters) -> bool:
    """Whether the file holds this position itself, and not its mirror image."""
    left, right = fighters
    return (left.hp, left.space) >= (right.hp, len(SPACES) - 1 - right.space)


def lean(shared: float) -> int:
    """How far a shared round favours seat 0, from -`FINE` to `FINE`."""
    return round((2 * shared - 1) * FINE)


class Lists:
    """A chunk of weights: the lengths of its lists, all their gaps, then all their weights."""

    def __init__(self, chunk: bytes) -> None:
        self._starts = list(accumulate(struct.unpack_from(f"<{LISTS}H", chunk), initial=0))
        self._gaps = chunk[2 * LISTS :]
        self._weights = memoryview(self._gaps)[self._starts[-1] :].cast("b")
        self._pickers: dict[int, itemgetter[tuple[int, ...]]] = {}

    def part(self, number: int) -> tuple[bytes, memoryview]:
        """A list leaves out its zeros, and gives the gap from one shape to the next."""
        start, end = self._starts[number : number + 2]
        return self._gaps[start:end], self._weights[start:end]

    def total(self, number: int, heights: list[int]) -> int:
        if number not in self._pickers:
            # `itemgetter` returns a tuple only for two or more keys, so two spare ones are added.
            self._pickers[number] = itemgetter(*accumulate(self.part(number)[0]), 0, 0)
        return sum(map(mul, self.part(number)[1], self._pickers[number](heights)))


@lru_cache(96)  # One turn's outcomes have much the same HP and spaces as the last turn's.
def _lists(packed: bytes) -> Lists:
    return Lists(zlib.decompress(packed))


class ChanceTable:
    """It keeps the chunks that it has read, which one turn's outcomes share. Use it for one."""

    def __init__(self, file: bytes | mmap) -> None:
        self._file = file
        self._offsets_at = file.find(b"\n") + 1
        self._chunks_at = self._offsets_at + 4 * (CELLS + len(SPACE_PAIRS) * SOLVED.hp**2 + 1)
        self.header = Header.model_validate_json(file[: self._offsets_at])
        self._heights: dict[int, list[int]] = {}
        self._weights: dict[tuple[int, int], Lists] = {}

    def chance(self, fighters: Fighters, turns_left: int, shared: float) -> float:
        """`shared` is what seat 0 gets from a round that both win, from 0 to 1."""
        sign = 1 if is_stored(fighters) else -1
        spaces, penalties, hp, shields = indexes(fighters if sign > 0 else mirrored(fighters))
        cell = (turns_left - 1) * SHIELD_PAIRS + shields
        if cell not in self._heights:
            self._heights[cell] = self.heights(cell)
        if (spaces, hp) not in self._weights:
            self._weights[spaces, hp] = self.weights(spaces, hp)
        heights, lists = self._heights[cell], self._weights[spaces, hp]

        def part(number: int) -> int:
            return lists.total(3 * penalties + number, heights)

        # The parts: the mean of the chances when a shared round is lost and when it is won, half
        # their difference, and how far the chance when it is worth a half lies from that mean.
        towards = lean(shared)
        total = sign * FINE * part(0) + towards * part(1)
        if evenness := FINE - abs(towards):
            total += sign * evenness * 2 * part(2)
        return min(max(CERTAIN // 2 + total // FINE**2, 0), CERTAIN) / CERTAIN

    def _chunk(self, number: int) -> bytes:
        start, end = struct.unpack_from("<2I", self._file, self._offsets_at + 4 * number)
        return self._file[self._chunks_at + start : self._chunks_at + end]

    def heights(self, cell: int) -> list[int]:
        steps, chunk = self.header.steps, zlib.decompress(self._chunk(cell))
        stored = struct.unpack(f"<{TALL_SHAPES}h{len(steps) - TALL_SHAPES}b", chunk)
        heights: list[int] = list(map(mul, stored, steps))
        return [HEAVY * height for height in heights[:HEAVY_SHAPES]] + heights

    def weights(self, spaces: int, hp: int) -> Lists:
        return _lists(self._chunk(CELLS + spaces * SOLVED.hp**2 + hp))
