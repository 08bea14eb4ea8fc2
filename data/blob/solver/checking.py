"""How far the packed table is from exact, over every position and every reply."""

from dataclasses import dataclass
from random import Random

import numpy as np

from data.blob.solver.induction import Chances, Induction, Round, out_of_turns
from data.blob.solver.packing import unpack
from data.blob.solver.transitions import ROWS, locate, position
from rules.blob.rounds import fresh_fighters
from rules.blob.solved.chances import first_shared_round, round_chances, round_start_chance
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import CERTAIN, SHIELD_PAIRS, SOLVED, ChanceTable
from rules.blob.turn import resolve

START = locate(fresh_fighters(SOLVED))


@dataclass(frozen=True)
class RoundCheck:
    """All in seat 0's chance of one round, when a seat plays the table's mixes."""

    low: float
    """From the start, with seat 0 on the table and seat 1 replying best."""
    high: float
    """The same with the seats exchanged."""
    exact: float
    shortfall: float
    """The most, from any position and seat, that a best reply takes off the table's word."""
    error: float
    """The most, over every position, that a reported chance differs from the exact one."""


def check_round(
    induction: Induction, table: ChanceTable, exact: Round, shared: float
) -> RoundCheck:
    possible = induction.transitions.possible()
    unpacked = unpack(table, possible, shared)
    tabled, low, high = (out_of_turns(shared) for _ in range(3))
    shortfall = error = 0.0
    for turns_left in range(1, SOLVED.turns + 1):
        low_after, high_after = low, high
        value, low, high = induction.best_reply(tabled, low, high)
        _compare_mixes(table, turns_left, shared, (low, high), (low_after, high_after))
        error = max(error, float(np.abs(value[:ROWS] - exact[turns_left] / (CERTAIN - 1)).max()))
        if turns_left < SOLVED.turns:
            tabled[:ROWS] = unpacked[turns_left - 1]
            gaps = np.maximum(tabled - low, high - tabled)[:ROWS]
            shortfall = max(shortfall, float(gaps[possible].max()))
    return RoundCheck(float(low[START]), float(high[START]), at_start(exact), shortfall, error)


def at_start(exact: Round) -> float:
    return float(exact[SOLVED.turns][START]) / (CERTAIN - 1)


def over_a_match(first: RoundCheck, later: RoundCheck) -> dict[str, float]:
    """The figures of the first round and of later ones, as chances of the match."""
    decider, low, high = later.exact, later.low, later.high
    behind, ahead = (round_start_chance(wins, decider) for wins in ((0, 1), (1, 0)))
    deciding_loss = max(decider - low, high - decider)
    # What a best reply gains from the start of the second round, at worst.
    later_loss = max(
        deciding_loss,
        behind - low**2,
        high**2 - behind,
        ahead - (low + (1 - low) * (1 - high)),
        high + (1 - high) * (1 - low) - ahead,
    )
    stake, rounding = ahead - behind, abs(first_shared_round(decider) - decider)
    return {
        "start": behind + stake * first.exact,
        # Master plays the first round as it does later ones, counting a shared round as lost.
        "shortfall": stake * later.shortfall + later_loss,
        "deciding_shortfall": later.shortfall,
        "error": max(stake * first.error + rounding, later.error),
    }


def _compare_mixes(
    table: ChanceTable,
    turns_left: int,
    shared: float,
    before: tuple[Chances, Chances],
    after: tuple[Chances, Chances],
) -> None:
    """The figures hold only if the compiled code plays the very mixes that the bot does."""
    rng = Random(turns_left)
    for _ in range(100):
        at = rng.randrange(ROWS), rng.randrange(SHIELD_PAIRS)
        left, right = fighters = position(*at)
        _, rows, columns = solve(round_chances(table, fighters, turns_left - 1, shared))
        leads = [
            [locate(resolve(SOLVED, fighters, (a, b))[0]) for b in right.legal] for a in left.legal
        ]
        lows, highs = (np.array([[side[to] for to in row] for row in leads]) for side in after)
        found = (np.array(rows) @ lows).min(), (highs @ np.array(columns)).max()
        if not np.allclose(found, [side[at] for side in before], rtol=0, atol=1e-6):
            raise ValueError(f"The bot mixes otherwise at {fighters}, {turns_left} turns left.")
