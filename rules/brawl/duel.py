"""A duel solved exactly: each position's best move, and the chance to win with best play.

Damage only ever rises, so positions are worked out backwards from the knockout. A position is
the points of damage on the mover and on their target, as one index into a flat table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from rules.brawl.content import Numbers
from rules.brawl.odds import Matchup, attack_rolls, rolls_of
from rules.brawl.profile import DICE, Fighter, Special
from rules.brawl.turn import PARALYSIS_DIE, SHAKES_OFF

_LOSES_TURN = 1 - len(SHAKES_OFF) / PARALYSIS_DIE
_WORK_LIMIT = 6000
"""The positions that `chances` works through. The rulebook's numbers make 900 a rival."""


@dataclass(frozen=True, slots=True)
class Solution:
    chance: float
    """To win from the start, with the first turn drawn by lot."""
    moves: tuple[bytes, ...]
    """The best move, by the fighter's own points of damage and then their target's."""


def points_to_fall(numbers: Numbers, percent: int = 0) -> int:
    return ceil((numbers.knockout_at - percent) / numbers.percent_per_point)


def solve(numbers: Numbers, fighter: Fighter, rival: Fighter) -> Solution:
    return _solve(Matchup.of(numbers, fighter, rival), Matchup.of(numbers, rival, fighter))


def best_move(numbers: Numbers, fighter: Fighter, rival: Fighter, mine: int, theirs: int) -> int:
    """With the two on these percents."""
    own, other = (points_to_fall(numbers) - points_to_fall(numbers, p) for p in (mine, theirs))
    return solve(numbers, fighter, rival).moves[own][other]


def chances(numbers: Numbers, fighter: Fighter, rivals: Sequence[Fighter]) -> dict[str, float]:
    """The chance against each of the first rivals: as many as can be solved in a moment."""
    count = max(1, _WORK_LIMIT // points_to_fall(numbers) ** 2)
    return {rival.name: solve(numbers, fighter, rival).chance for rival in rivals[:count]}


@lru_cache(maxsize=1024)
def _solve(ours: Matchup, theirs: Matchup) -> Solution:
    size = points_to_fall(ours.numbers)
    we, they = _Turn(ours), _Turn(theirs)
    moves = [bytearray(size) for _ in range(size)]
    for own in reversed(range(size)):
        for other in reversed(range(size)):
            here, there = own * we.width + other, other * we.width + own
            options, replies = we.options(here), they.options(there)
            # A turn in which nothing lands hands the same position over. So the chance x of a
            # move (c, s) and y of a reply (d, t) obey x = c + s(1 - y) and y = d + t(1 - x).
            worth = [
                min((c + s * (1 - d - t)) / (1 - s * t) for d, t in replies) for c, s in options
            ]
            x = max(worth)
            y = max(d + t * (1 - x) for d, t in replies)
            moves[own][other] = worth.index(x)
            we.settle(here, x, 1 - y)
            they.settle(there, y, 1 - x)
    return Solution((x + 1 - y) / 2, tuple(map(bytes, moves)))


class _Stage:
    """A point in a turn, with the mover's chance to win from it in every position."""

    def __init__(self, size: int, width: int) -> None:
        self.chance = [float(cell % width >= size) for cell in range(width * width)]
        self.countered = self.chance.copy()
        """The same, when a counter attack comes first."""
        self.rolls: list[tuple[float, list[float], int]] = []
        """Each result of the next roll: how likely it is, where it leads, and its damage."""
        self.deadly_rolls = self.rolls
        """The same, when the target is open to a critical."""
        self.idle = 1.0
        """How likely it is that nothing more lands in this turn."""


class _Turn:
    """One fighter's turn, as stages that lead to one another."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.size = points_to_fall(matchup.numbers)
        self.width = self.size + max(DICE)
        self._won = [1.0] * self.width**2
        self.stages: list[_Stage] = []
        self.over, self.paralysed = self._stage(), self._stage()
        first = self._attack(0, self.over, self.paralysed)
        second = self._attack(1, self.over, self.paralysed)
        self.after_paralysis = self._attack(1, self.paralysed, self.paralysed)
        held = self._attack(0, second, self.after_paralysis)
        grapple = self._stage()
        grapple.idle = 0
        for (hit, top_dodge), share in rolls_of(matchup.grapple, matchup.dodge).items():
            self._lead(grapple, float(share), held if hit else self.over, 0, top_dodge)
        self.moves = (first, second, grapple)
        self.in_order = (first, second, held, grapple)

    def options(self, cell: int) -> list[tuple[float, float]]:
        """For each move: the chance to win by way of some damage, and the chance of none."""
        if counter := self.matchup.counter:
            struck = slice(cell + self.width, cell + self.width * counter + 1, self.width)
            for stage in self.stages:
                stage.countered[cell] = sum(stage.chance[struck]) / counter
        for stage in self.in_order:
            self._weigh(stage, cell)
        return [(stage.chance[cell], stage.idle) for stage in self.moves]

    def settle(self, cell: int, to_move: float, waiting: float) -> None:
        """Record a position's chances, with this fighter to move and with the other."""
        for stage in (self.over, *self.in_order):
            stage.chance[cell] += stage.idle * waiting
        self.paralysed.chance[cell] = _LOSES_TURN * to_move + (1 - _LOSES_TURN) * waiting
        self._weigh(self.after_paralysis, cell)

    def _weigh(self, stage: _Stage, cell: int) -> None:
        numbers, total = self.matchup.numbers, 0.0
        deadly = cell % self.width * numbers.percent_per_point > numbers.critical_over
        for share, then, damage in stage.deadly_rolls if deadly else stage.rolls:
            total += share * then[cell + damage]
        stage.chance[cell] = total

    def _stage(self) -> _Stage:
        self.stages.append(_Stage(self.size, self.width))
        return self.stages[-1]

    def _attack(self, move: int, then: _Stage, then_paralysed: _Stage) -> _Stage:
        die, special = self.matchup.attacks[move]
        stage = self._stage()
        stage.idle, stage.deadly_rolls = 0, []
        for (hit, top_dodge), share in attack_rolls(self.matchup, move).items():
            after = then_paralysed if hit and special is Special.PARALYSIS else then
            again = hit == die and special is Special.COMBO
            self._lead(stage, float(share), stage if again else after, hit, top_dodge)
            critical = hit == die and special is Special.CRITICAL
            stage.deadly_rolls.append((float(share), self._won, 0) if critical else stage.rolls[-1])
        return stage

    def _lead(self, stage: _Stage, share: float, to: _Stage, damage: int, top_dodge: bool) -> None:
        countered = top_dodge and self.matchup.counter is not None
        stage.rolls.append((share, to.countered if countered else to.chance, damage))
        if not damage and not countered:
            stage.idle += share * to.idle
