"""From exact chances to the file that rules/blob/solved/table.py describes, and back."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from data.blob.solver.induction import Round
from data.blob.solver.transitions import HP_PAIRS, PENALTY_PAIRS, ROWS, locate, position
from rules.blob.solved.table import (
    CELLS,
    CERTAIN,
    FINE,
    HEAVY,
    HEAVY_SHAPES,
    SHIELD_PAIRS,
    SOLVED,
    SPACE_PAIRS,
    TALL_SHAPES,
    ChanceTable,
    Header,
    indexes,
    is_stored,
    lean,
    mirrored,
)

SHAPES = 1500
WEIGHT_STEP = 0.004
"""With `SHAPES`, this trades the file's size against its accuracy."""
_SHAPE_ERROR = 1e-5
"""A shape's heights are rounded to this, divided by its usual weight."""
_ROUND_UP_FROM = 0.6
"""Rounding a little towards zero saves more in size than it costs in accuracy."""

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

_MIRROR_ROW = np.array([locate(mirrored(position(row)))[0] for row in range(ROWS)])
_MIRROR_COLUMN = np.array([locate(mirrored(position(0, c)))[1] for c in range(SHIELD_PAIRS)])
_STORED = np.array([is_stored(position(row)) for row in range(ROWS)])


def pack(lost: Round, halved: Round, possible: NDArray[np.bool_], decider: float) -> bytes:
    """`lost` and `halved` are the chances when a shared round is worth nothing, and a half."""
    batches = _batches(possible)
    steps, heights = _shapes(_parts(lost, halved, rows)[:2] for rows in batches)
    shapes = heights * steps / (CERTAIN * FINE)
    fit = np.linalg.solve(shapes.T @ shapes, shapes.T).T.astype(np.float32)
    lists: dict[int, list[tuple[bytes, bytes]]] = {}
    for rows in batches:
        mean, difference, half = _parts(lost, halved, rows) @ fit
        mean = _rounded(mean)
        parts = mean, _rounded(difference), _rounded((half - mean) / 2)
        for row, *weights in zip(rows, *parts, strict=True):
            lists[int(row)] = [_without_zeros(part) for part in weights]

    chunks = [
        _deflate(cell[:TALL_SHAPES].astype("<i2").tobytes(), _signed(cell[TALL_SHAPES:]))
        for cell in heights
    ]
    for spaces in range(len(SPACE_PAIRS)):
        for hp in range(HP_PAIRS):
            own = [(spaces * PENALTY_PAIRS + p) * HP_PAIRS + hp for p in range(PENALTY_PAIRS)]
            found = [part for row in own for part in lists.get(row, [(b"", b"")] * 3)]
            gaps, values = zip(*found, strict=True)
            counts = struct.pack(f"<{len(gaps)}H", *map(len, gaps))
            stored = _STORED[own[0]]
            chunks.append(_deflate(counts + b"".join(gaps), b"".join(values)) if stored else b"")
    header = Header(content=SOLVED, decider=decider, steps=tuple(map(int, steps)))
    offsets = struct.pack(f"<{len(chunks) + 1}I", *accumulate(map(len, chunks), initial=0))
    return b"".join([header.model_dump_json().encode(), b"\n", offsets, *chunks])


def unpack(table: ChanceTable, possible: NDArray[np.bool_], shared: float) -> Floats:
    """Every chance that `Table.chance` can give, by turns left from 1, row and column."""
    # Doubles hold these whole numbers exactly.
    heights = np.array([table.heights(cell) for cell in range(CELLS)], np.float64).T
    chances = np.zeros((SOLVED.turns - 1, ROWS, SHIELD_PAIRS), np.float32)
    towards = lean(shared)
    for rows in _batches(possible):
        weights = np.zeros((3, len(rows), len(heights)))
        for number, row in enumerate(rows):
            spaces, penalties, hp, _ = indexes(position(row))
            lists = table.weights(spaces, hp)
            for part in range(3):
                gaps, values = lists.part(3 * penalties + part)
                np.add.at(weights[part, number], np.cumsum(list(gaps), dtype=int), np.array(values))
        own = (FINE * weights[0] + (FINE - abs(towards)) * 2 * weights[2]) @ heights
        leaning = towards * weights[1] @ heights
        for sign in (-1, 1):
            whole = np.clip(CERTAIN // 2 + np.floor((sign * own + leaning) / FINE**2), 0, CERTAIN)
            found = (whole / CERTAIN).reshape(len(rows), -1, SHIELD_PAIRS).swapaxes(0, 1)
            if sign > 0:
                chances[:, rows] = found
            else:
                others = ~_STORED[_MIRROR_ROW[rows]]
                chances[:, _MIRROR_ROW[rows[others]]] = found[:, others][..., _MIRROR_COLUMN]
    return chances


def _batches(possible: NDArray[np.bool_]) -> list[Rows]:
    return np.array_split(np.flatnonzero(possible & _STORED), 40)


def _parts(lost: Round, halved: Round, rows: Rows) -> Floats:
    def read(solved: Round, rows: Rows) -> Floats:
        found = solved[1 : SOLVED.turns, rows].swapaxes(0, 1)
        return found.astype(np.float32) / np.float32(CERTAIN - 1) - np.float32(0.5)

    # To win every shared round is, for the other seat, to lose every one.
    low, high = read(lost, rows), -read(lost, _MIRROR_ROW[rows])[..., _MIRROR_COLUMN]
    parts: Floats = np.stack([(high + low) / 2, (high - low) / 2, read(halved, rows)])
    return parts.reshape(3, len(rows), CELLS)


def _shapes(batches: Iterable[Floats]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The principal components: each one's step, and its heights in steps."""
    products, count = np.zeros((CELLS, CELLS)), 0
    for batch in batches:
        samples = batch.reshape(-1, CELLS).astype(np.float64)
        products += samples.T @ samples
        count += len(samples)
    variances, vectors = np.linalg.eigh(products / count)
    usual, vectors = np.sqrt(variances[::-1][:SHAPES]), vectors[:, ::-1][:, :SHAPES]
    scale = WEIGHT_STEP * CERTAIN * FINE
    room = np.where(np.arange(SHAPES) < TALL_SHAPES, 2**15 - 1, 2**7 - 1)
    wanted = np.minimum(_SHAPE_ERROR / usual, 0.008)
    steps = np.ceil(scale * np.maximum(wanted, np.abs(vectors).max(axis=0) / room))
    return steps, np.rint(scale * vectors / steps)


def _rounded(weights: Floats) -> Floats:
    rounded: Floats = np.sign(weights) * np.floor(np.abs(weights) + (1 - _ROUND_UP_FROM))
    return rounded


def _without_zeros(weights: Floats) -> tuple[bytes, bytes]:
    heavy = np.trunc(weights[:HEAVY_SHAPES] / HEAVY)
    listed = np.concatenate([heavy, weights[:HEAVY_SHAPES] - HEAVY * heavy, weights[HEAVY_SHAPES:]])
    shapes = np.flatnonzero(listed)
    pairs = zip(np.diff(shapes, prepend=0).tolist(), listed[shapes].tolist(), strict=True)
    entries = [entry for gap, weight in pairs for entry in _in_bytes(gap, int(weight))]
    return bytes(gap for gap, _ in entries), bytes(weight % 256 for _, weight in entries)


def _in_bytes(gap: int, weight: int) -> Iterator[tuple[int, int]]:
    """A gap or a weight that is too large for a byte takes several entries."""
    while gap > 255:
        yield 255, 0
        gap -= 255
    while weight:
        part = min(max(weight, -127), 127)
        yield gap, part
        gap, weight = 0, weight - part


def _signed(numbers: NDArray[np.float64]) -> bytes:
    return numbers.astype(np.int8).tobytes()


def _deflate(first: bytes, second: bytes) -> bytes:
    """Neither half repeats itself, but each has its own common bytes, and so gets its own code."""
    packer = zlib.compressobj(9, strategy=zlib.Z_HUFFMAN_ONLY)
    start = packer.compress(first) + packer.flush(zlib.Z_BLOCK)
    return start + packer.compress(second) + packer.flush()
