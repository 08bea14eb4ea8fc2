"""The exact solution of one turn, as a zero-sum matrix game."""

from typing import NamedTuple

from rules.blob.computer.prospects import Matrix

_TINY = 1e-9
_MOST_PIVOTS = 60


class Solution(NamedTuple):
    value: float
    rows: list[float]
    """The mix that gets the row player at least `value`."""
    columns: list[float]
    """The mix that holds the row player to `value`."""


def solve(matrix: Matrix) -> Solution:
    """By the simplex method, for payoffs from 0 to 1."""
    height, width = len(matrix), len(matrix[0])
    tableau = [[payoff + 1 for payoff in row] + [1.0] for row in matrix]
    tableau.append([-1.0] * width + [0.0])
    # Rows are labelled from 0, and columns from `height`. A pivot swaps two labels.
    left, top = list(range(height)), list(range(height, height + width))
    for _ in range(_MOST_PIVOTS):
        column = min(range(width), key=tableau[height].__getitem__)
        if tableau[height][column] > -_TINY:
            break
        row = max(range(height), key=lambda i: _tightness(tableau[i], column))
        _pivot(tableau, row, column)
        left[row], top[column] = top[column], left[row]
    value = 1 / tableau[height][width]
    weights = dict(zip(top, tableau[height], strict=False))
    weights |= {label: tableau[i][width] for i, label in enumerate(left) if label >= height}
    return Solution(
        value - 1,
        [max(0.0, weights[i] * value) if i in top else 0.0 for i in range(height)],
        [max(0.0, weights[j] * value) if j in left else 0.0 for j in range(height, height + width)],
    )


def _tightness(row: list[float], column: int) -> float:
    return row[column] / (abs(row[-1]) + 1e-13) if row[column] > _TINY else 0.0


def _pivot(tableau: list[list[float]], row: int, column: int) -> None:
    scale = 1 / tableau[row][column]
    tableau[row][column] = 1.0
    lead = tableau[row] = [entry * scale for entry in tableau[row]]
    for index, other in enumerate(tableau):
        if index != row and (factor := other[column]):
            other[column] = 0.0
            tableau[index] = [a - factor * b for a, b in zip(other, lead, strict=True)]
