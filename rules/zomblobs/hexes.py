"""The hex grid: neighbours, distance, sight lines and arcs.

Hexes are flat-topped and named like "C4". Columns B, D, F... sit half a hex lower than their
neighbours and are one hex shorter, so that a map looks the same from both ends.
"""

from collections.abc import Collection
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal

Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
Cube = tuple[int, int, int]

STEPS: dict[Facing, Cube] = {
    "N": (0, -1, 1),
    "NE": (1, -1, 0),
    "SE": (1, 0, -1),
    "S": (0, 1, -1),
    "SW": (-1, 1, 0),
    "NW": (-1, 0, 1),
}
FACINGS = tuple(STEPS)
COMPASS: dict[Facing, str] = {
    "N": "north",
    "NE": "north-east",
    "SE": "south-east",
    "S": "south",
    "SW": "south-west",
    "NW": "north-west",
}
ARROWS: dict[Facing, str] = {"N": "↑", "NE": "↗", "SE": "↘", "S": "↓", "SW": "↙", "NW": "↖"}


class Grid:
    """The geometry of one map. Get it from `grid_of`, so that matches share its tables."""

    def __init__(self, columns: int, rows: int, walls: Collection[str]) -> None:
        self.cubes: dict[str, Cube] = {
            f"{ascii_uppercase[q]}{row + 1}": (q, row - q // 2, q // 2 - row - q)
            for q in range(columns)
            for row in range(rows - q % 2)
        }
        self.walls = frozenset(walls)
        self._floor = {cube: at for at, cube in self.cubes.items() if at not in self.walls}
        self.neighbours = {
            at: tuple(found for facing in FACINGS if (found := self.step(at, facing)))
            for at in self._floor.values()
        }
        self.distance = {
            a: {b: max(abs(x - u), abs(y - v), abs(z - w)) for b, (u, v, w) in self.cubes.items()}
            for a, (x, y, z) in self.cubes.items()
        }
        self._lines: dict[tuple[str, str], tuple[frozenset[str], ...]] = {}
        self._walks: dict[str, dict[str, int]] = {}

    def step(self, at: str, facing: Facing) -> str | None:
        """The next hex that way, unless it is a wall or off the map."""
        (x, y, z), (u, v, w) = self.cubes[at], STEPS[facing]
        return self._floor.get((x + u, y + v, z + w))

    def reach(self, start: str, speed: int, occupied: Collection[str]) -> dict[str, int]:
        """The hexes within `speed` steps, the start included, and the steps to each."""
        found = {start: 0}
        edge = [start]
        for steps in range(1, speed + 1):
            reached, edge = edge, []
            for at in reached:
                for beside in self.neighbours[at]:
                    if beside not in found and beside not in occupied:
                        found[beside] = steps
                        edge.append(beside)
        return found

    def walks(self, start: str) -> dict[str, int]:
        """The steps to every hex, going round walls only."""
        if start not in self._walks:
            self._walks[start] = self.reach(start, len(self.cubes), ())
        return self._walks[start]

    def sees(self, a: str, b: str, occupied: Collection[str]) -> bool:
        """A line that runs exactly between two hexes is blocked only if both of them block."""
        lines = self._lines.get((a, b))
        if lines is None:
            found = (self._between(a, b, nudge) for nudge in (1e-6, -1e-6))
            lines = self._lines[a, b] = tuple({line for line in found if line is not None})
        return any(line.isdisjoint(occupied) for line in lines)

    def ahead(self, at: str, facing: Facing, other: str) -> int:
        """Positive if `other` is in the front arc, negative in the back arc, 0 on the border."""
        (x, y, z), (u, v, w), (i, j, k) = self.cubes[at], self.cubes[other], STEPS[facing]
        return (u - x) * i + (v - y) * j + (w - z) * k

    def towards(self, at: str, other: str) -> Facing:
        return max(FACINGS, key=lambda facing: self.ahead(at, facing, other))

    def _between(self, a: str, b: str, nudge: float) -> frozenset[str] | None:
        """The hexes that a line crosses, or None if it meets a wall or leaves the map."""
        (x, y, _), (u, v, _) = self.cubes[a], self.cubes[b]
        length = self.distance[a][b]
        crossed = set()
        for n in range(1, length):
            q = x + (u - x) * n / length + nudge
            r = y + (v - y) * n / length + 2 * nudge
            at = self._floor.get(_containing(q, r, -q - r))
            if at is None:
                return None
            crossed.add(at)
        return frozenset(crossed)


def _containing(q: float, r: float, s: float) -> Cube:
    x, y, z = round(q), round(r), round(s)
    if abs(x - q) > max(abs(y - r), abs(z - s)):
        return -y - z, y, z
    return (x, -x - z, z) if abs(y - r) > abs(z - s) else (x, y, -x - y)


@lru_cache(maxsize=16)
def grid_of(columns: int, rows: int, walls: tuple[str, ...]) -> Grid:
    return Grid(columns, rows, walls)


def reading_order(at: str) -> tuple[str, int]:
    return at[0], int(at[1:])
