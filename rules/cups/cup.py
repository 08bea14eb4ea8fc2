"""What every format answers: who plays next, how a match counts, and who stands where."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rules.cups import bracket, league
from rules.cups.draw import KNOCKOUTS, Draw, Format, Pairing, Result

Verdict = Literal["first", "second", "draw", "void", "abandoned"]
"""How a match ended."""


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    wins: int
    """Byes and walkovers included."""
    draws: int
    losses: int
    tie_break: float
    """In Swiss, the opponents' points. In a round robin, the Sonneborn-Berger score."""
    in_the_running: bool

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


def next_pairings(draw: Draw) -> list[Pairing]:
    """Those that can be made now. With none, and none undecided, the cup is over."""
    return bracket.next_pairings(draw) if draw.knockout else league.next_pairings(draw)


def without_play(pairing: Pairing, out: frozenset[int]) -> Result | None:
    """The result of a bye or a walkover. None if there is a match to play."""
    present = [entrant for entrant in pairing.players if entrant not in out]
    if len(present) == 2:
        return None
    return "neither" if not present else "first" if present == [pairing.first] else "second"


def counted(
    format: Format, pairing: Pairing, verdict: Verdict, *, may_replay: bool
) -> Result | None:
    """What a match's ending counts as. None if it is to be played again."""
    knockout = format in KNOCKOUTS
    if verdict == "abandoned":
        return "neither"
    if verdict != "void" and not (verdict == "draw" and knockout):
        return verdict
    if may_replay:
        return None
    if not knockout:
        return "neither"
    return "first" if pairing.first == min(pairing.players) else "second"


def standings(draw: Draw) -> list[Standing]:
    """The best first."""
    wins, draws, losses = Counter[int](), Counter[int](), Counter[int]()
    for pairing in draw.pairings:
        for entrant in pairing.players if pairing.result else ():
            tally = draws if pairing.result == "draw" else losses
            (wins if entrant == pairing.winner else tally)[entrant] += 1
    if draw.knockout:
        stages, tie_breaks = bracket.knocked_out_at(draw), Counter[int]()
        beaten = {*stages, *draw.out}
        order = sorted(
            range(draw.size),
            key=lambda e: (e in stages, -stages.get(e, 0), e in draw.out, losses[e], -wins[e], e),
        )
    else:
        (order, tie_breaks), beaten = _table(draw), set(draw.out)
    return [
        Standing(e, wins[e], draws[e], losses[e], tie_breaks[e] / 4, e not in beaten) for e in order
    ]


def champion(draw: Draw) -> int | None:
    """Of a cup that is over. There is none if the last ones in were both absent."""
    best = standings(draw)[0]
    return best.entrant if best.in_the_running and best.points else None


def _table(draw: Draw) -> tuple[list[int], Counter[int]]:
    """A league's order, and its shown tie-break in quarter points."""
    points = league.half_points(draw)
    opponents, weighted, among_equals = Counter[int](), Counter[int](), Counter[int]()
    for pairing in draw.pairings:
        # As in FIDE's rules of 2023, an unplayed round is an opponent with the player's own score.
        as_self = pairing.unplayed and draw.counts_unplayed
        for own in pairing.players if as_self and pairing.result else ():
            opponents[own] += 2 * points[own]
        if pairing.second is None or pairing.result is None:
            continue
        for own, other in (pairing.players, pairing.players[::-1]):
            scored = 2 if own == pairing.winner else int(pairing.result == "draw")
            opponents[own] += 0 if as_self else 2 * points[other]
            weighted[own] += scored * points[other]
            among_equals[own] += scored * (points[own] == points[other])
    breaks = (opponents, among_equals) if draw.format == "swiss" else (among_equals, weighted)
    order = sorted(
        range(draw.size),
        key=lambda e: (e in draw.out, -points[e], *(-score[e] for score in breaks), e),
    )
    return order, opponents if draw.format == "swiss" else weighted
