"""Each player's chance of the match with best play, and the mixes that are that play."""

from dataclasses import dataclass
from functools import cache
from operator import mul

from rules.blob.actions import Action
from rules.blob.computer.outcomes import outcomes
from rules.blob.rounds import match_winner, round_winners
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import FINE, SOLVED, ChanceTable, mirrored
from rules.blob.state import SEATS, Fighters, State
from rules.solved import open_table

Mix = list[float]
"""The chance of each of a fighter's legal actions."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One turn, as one seat faces it. Chances are that seat's, of the match."""

    actions: tuple[Action, ...]
    replies: tuple[Action, ...]
    chances: list[list[float]]
    """After each action and reply."""
    chance: float
    best: Mix
    best_reply: Mix

    def against(self, replies: Mix) -> list[float]:
        """The chance after each action, if the opponent plays this mix."""
        return [sum(map(mul, row, replies)) for row in self.chances]

    def playing(self, mix: Mix) -> list[float]:
        """The chance after each reply to this mix."""
        return [sum(map(mul, column, mix)) for column in zip(*self.chances, strict=True)]

    def for_opponent(self) -> "Choice":
        chances = [[1 - c for c in column] for column in zip(*self.chances, strict=True)]
        return Choice(
            self.replies, self.actions, chances, 1 - self.chance, self.best_reply, self.best
        )


def choice(state: State, seat: int, wary: bool = False) -> Choice:
    """A `wary` seat counts a shared first round as lost, for which the table is more exact."""
    table = ChanceTable(open_table("blob"))
    (wins, losses), decider = state.wins, table.header.decider
    lost = round_start_chance((wins, losses + 1), decider)
    stake = round_start_chance((wins + 1, losses), decider) - lost
    # A shared round is as good as a win for whoever leads, and for the challenged player at one
    # round each. So a challenger who leads has the challenged player's game, in the mirror.
    first_round = wins == losses == 0
    flipped = wins > losses or (first_round and wary and seat == 1)
    left, right = fighters = mirrored(state.fighters) if flipped else state.fighters
    shared = first_shared_round(decider) if first_round and not wary else 0.0
    matrix = round_chances(table, fighters, SOLVED.turns - state.turn, shared)
    value, rows, columns = solve(matrix)
    if flipped:
        lost = 1 - lost - stake
    chances = [[lost + stake * chance for chance in row] for row in matrix]
    made = Choice(left.legal, right.legal, chances, lost + stake * value, rows, columns)
    return made if seat == flipped else made.for_opponent()


def round_chances(
    solved: ChanceTable, fighters: Fighters, turns_left: int, shared: float
) -> list[list[float]]:
    """Seat 0's chance of the round after each pair of legal actions, with `turns_left` after it."""

    @cache
    def chance(after: Fighters) -> float:
        if winners := round_winners(after, turns_left <= 0):
            return shared if winners == SEATS else float(0 in winners)
        return solved.chance(after, turns_left, shared)

    replies, outcome = fighters[1].legal, outcomes(SOLVED)
    return [
        [chance(outcome(fighters, (action, reply))) for reply in replies]
        for action in fighters[0].legal
    ]


def first_shared_round(decider: float) -> float:
    """Between losing the first round and winning it, sharing it lies at just `decider`."""
    return round(decider * 2 * FINE) / (2 * FINE)


def round_start_chance(wins: tuple[int, int], decider: float) -> float:
    """Seat 0's chance of the match as a round starts."""
    if (winner := match_winner(SOLVED, wins)) is not None:
        return float(winner == 0)
    behind, ahead = decider**2, decider + (1 - decider) ** 2
    return {(1, 1): decider, (0, 1): behind, (1, 0): ahead}[wins]
