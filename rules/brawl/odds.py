"""The exact odds of one turn, found by weighing every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from rules.brawl.content import Numbers
from rules.brawl.profile import GRAPPLE, Fighter, Special


@dataclass(frozen=True, slots=True)
class Odds:
    lands: Fraction
    """The chance that the move's own roll is not dodged."""
    dealt: Fraction
    """The mean percent added to the target, over combos and a grapple's attacks."""
    taken: Fraction
    """The mean percent that counter attacks add to the attacker."""
    knockout: Fraction
    paralysis: Fraction


class _Spot(NamedTuple):
    """A way that the turn may stand."""

    mine: int
    theirs: int
    knockout: bool = False
    paralysed: bool = False


_Chances = dict[_Spot, Fraction]


@dataclass(frozen=True, slots=True)
class Matchup:
    """The numbers that decide one fighter's turn against another."""

    numbers: Numbers
    attacks: tuple[tuple[int, Special], ...]
    grapple: int
    dodge: int
    counter: int | None

    @classmethod
    def of(cls, numbers: Numbers, attacker: Fighter, target: Fighter) -> "Matchup":
        attacks = tuple((attack.die, attack.special) for attack in attacker.attacks)
        counter = None if target.counter is None else target.attacks[target.counter].die
        return cls(numbers, attacks, attacker.grapple.die, target.dodge.die, counter)


@lru_cache(maxsize=8192)  # The computer asks the same questions turn after turn.
def odds(matchup: Matchup, move: int, mine: int = 0, theirs: int = 0) -> Odds:
    """One move, with the attacker on `mine` percent and the target on `theirs`."""
    start = _Spot(mine, theirs)
    if move == GRAPPLE:
        rolls = rolls_of(matchup.grapple, matchup.dodge)
        ends = _grapple(matchup, start)
    else:
        rolls = attack_rolls(matchup, move)
        ends = _attack(matchup, move, {start: Fraction(1)})
    zero = Fraction()
    return Odds(
        lands=sum((chance for (hit, _), chance in rolls.items() if hit), zero),
        dealt=sum(((end.theirs - theirs) * chance for end, chance in ends.items()), zero),
        taken=sum(((end.mine - mine) * chance for end, chance in ends.items()), zero),
        knockout=sum((chance for end, chance in ends.items() if end.knockout), zero),
        paralysis=sum((c for end, c in ends.items() if end.paralysed and not end.knockout), zero),
    )


@cache
def rolls_of(die: int, dodge_die: int | None) -> dict[tuple[int, bool], Fraction]:
    """The chance of each (roll that landed, or 0; whether the dodge rolled its top number)."""
    if dodge_die is None:
        return {(roll, False): Fraction(1, die) for roll in range(1, die + 1)}
    chances: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    for roll in range(1, die + 1):
        for dodge in range(1, dodge_die + 1):
            chances[roll if roll >= dodge else 0, dodge == dodge_die] += Fraction(
                1, die * dodge_die
            )
    return chances


def attack_rolls(matchup: Matchup, move: int) -> dict[tuple[int, bool], Fraction]:
    die, special = matchup.attacks[move]
    return rolls_of(die, None if special is Special.UNDODGEABLE else matchup.dodge)


def _grapple(matchup: Matchup, start: _Spot) -> _Chances:
    held: _Chances = defaultdict(Fraction)
    escaped: _Chances = defaultdict(Fraction)
    for (hit, top_dodge), chance in rolls_of(matchup.grapple, matchup.dodge).items():
        for spot, share in _countered(matchup, start, top_dodge, chance):
            (held if hit else escaped)[spot] += share
    for spot, chance in _attack(matchup, 1, _attack(matchup, 0, held)).items():
        escaped[spot] += chance
    return escaped


def _attack(matchup: Matchup, move: int, spots: _Chances) -> _Chances:
    """Every combo hit adds percent, so the chain always runs into a knockout and stops."""
    die, special = matchup.attacks[move]
    ends: _Chances = defaultdict(Fraction)
    while spots:
        # Many rolls lead to the same spot. Merging them first saves most of the counters' cases.
        rolled: dict[tuple[_Spot, bool, bool], Fraction] = defaultdict(Fraction)
        for spot, reached in spots.items():
            if spot.knockout or spot.mine >= matchup.numbers.knockout_at:
                ends[spot] += reached
                continue
            for (hit, top_dodge), chance in attack_rolls(matchup, move).items():
                struck = _struck(matchup.numbers, spot, hit, die, special) if hit else spot
                combo = special is Special.COMBO and hit == die
                rolled[struck, top_dodge, combo] += reached * chance
        again: _Chances = defaultdict(Fraction)
        for (struck, top_dodge, combo), chance in rolled.items():
            for after, share in _countered(matchup, struck, top_dodge, chance):
                (again if combo else ends)[after] += share
        spots = again
    return ends


def _struck(numbers: Numbers, spot: _Spot, hit: int, die: int, special: Special) -> _Spot:
    theirs = spot.theirs + hit * numbers.percent_per_point
    critical = special is Special.CRITICAL and hit == die and spot.theirs > numbers.critical_over
    knockout = critical or theirs >= numbers.knockout_at
    return _Spot(spot.mine, theirs, knockout, spot.paralysed or special is Special.PARALYSIS)


def _countered(
    matchup: Matchup, spot: _Spot, top_dodge: bool, chance: Fraction
) -> Iterator[tuple[_Spot, Fraction]]:
    if not top_dodge or matchup.counter is None or spot.knockout:
        yield spot, chance
        return
    share = chance / matchup.counter
    for roll in range(1, matchup.counter + 1):
        yield spot._replace(mine=spot.mine + roll * matchup.numbers.percent_per_point), share
