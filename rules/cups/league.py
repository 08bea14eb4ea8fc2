"""Round robin and Swiss. A round is paired when the one before it is complete."""

from collections import Counter
from itertools import groupby

from rules.cups.draw import Draw, Pairing, Slot, rounds_to_halve

_NEIGHBOURS = 6
"""How far down the order a Swiss partner is sought at first. Matching all pairs of 256 is slow."""

# Each cost outweighs any sum of those after it.
_REPEAT, _SCORE_GAP, _SAME_SEAT = 10**13, 10**7, 10**3


def rounds(draw: Draw) -> int:
    return rounds_to_halve(draw.size) if draw.format == "swiss" else draw.size - 1 + draw.size % 2


def half_points(draw: Draw) -> Counter[int]:
    """A win or a bye is worth two, and a draw one."""
    points: Counter[int] = Counter()
    for pairing in draw.pairings:
        if pairing.winner is not None:
            points[pairing.winner] += 2
        elif pairing.result == "draw":
            points.update(pairing.players)
    return points


def next_pairings(draw: Draw) -> list[Pairing]:
    number = 1 + max((pairing.slot.round for pairing in draw.pairings), default=0)
    waiting = any(pairing.result is None for pairing in draw.pairings)
    if waiting or number > rounds(draw) or draw.size - len(draw.out) < 2:
        return []
    if draw.format == "swiss":
        return _swiss(draw, number)
    pairs = circle_pairs(draw.size, number)
    return [Pairing(Slot("main", number, place), *pair) for place, pair in enumerate(pairs)]


def circle_pairs(size: int, number: int) -> list[tuple[int, int]]:
    """The circle method. With an odd number of entrants, the fixed place is the bye."""
    circle = size - 1 + size % 2
    middle, pairs = number - 1, []
    if circle < size:
        pairs.append((middle, circle) if number % 2 else (circle, middle))
    for step in range(1, circle // 2 + 1):
        ahead, behind = (middle + step) % circle, (middle - step) % circle
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs


def _swiss(draw: Draw, number: int) -> list[Pairing]:
    points = half_points(draw)
    ranked = sorted(set(range(draw.size)) - draw.out, key=lambda e: (-points[e], e))
    if len(ranked) % 2 == 0:
        return _seated(draw, number, ranked, _match(draw, ranked, points)[0])
    # The bye goes to the lowest of those with the fewest byes and walkovers, unless that forces a
    # second meeting.
    byes = Counter(pairing.winner for pairing in draw.pairings if pairing.unplayed)
    fewest = min(byes[entrant] for entrant in ranked)
    tried = []
    for resting in (entrant for entrant in reversed(ranked) if byes[entrant] == fewest):
        pairs, repeats = _match(draw, [e for e in ranked if e != resting], points)
        tried.append((repeats, resting, pairs))
        if not repeats:
            break
    _, resting, pairs = min(tried, key=lambda attempt: attempt[0])
    bye = Pairing(Slot("main", number, len(pairs)), resting, None)
    return [*_seated(draw, number, ranked, pairs), bye]


def _seated(
    draw: Draw, number: int, ranked: list[int], pairs: list[tuple[int, int]]
) -> list[Pairing]:
    leaders_first = sorted(pairs, key=lambda pair: min(map(ranked.index, pair)))
    return [draw.seated(Slot("main", number, n), *pair) for n, pair in enumerate(leaders_first)]


def _match(
    draw: Draw, ranked: list[int], points: Counter[int]
) -> tuple[list[tuple[int, int]], int]:
    """The cheapest pairs, and how many of them have met before."""
    import networkx  # Only Swiss cups need it, and it is slow to load.

    met = {frozenset(pairing.players) for pairing in draw.pairings}
    order, lead, reach = _ideal_order(ranked, points), draw.seat_lead, _NEIGHBOURS
    while True:
        graph: networkx.Graph[int] = networkx.Graph()
        for at, one in enumerate(order):
            for to, other in enumerate(order[at + 1 : at + 1 + reach], at + 1):
                cost = (
                    _REPEAT * (frozenset((one, other)) in met)
                    + _SCORE_GAP * (points[one] - points[other]) ** 2
                    + _SAME_SEAT * max(0, lead[one] * lead[other])
                    + (to // 2 - at // 2)
                )
                graph.add_edge(one, other, weight=cost)
        pairs = list(networkx.min_weight_matching(graph))
        repeats = sum(frozenset(pair) in met for pair in pairs)
        if not repeats or reach >= len(order):
            return pairs, repeats
        reach *= 4


def _ideal_order(ranked: list[int], points: Counter[int]) -> list[int]:
    """Two by two: among those with equal points, the upper half meets the lower half."""
    order: list[int] = []
    for _, equals in groupby(ranked, key=lambda entrant: points[entrant]):
        group = list(equals)
        if len(order) % 2:  # The group's best meets the odd one out from above.
            order.append(group.pop(0))
        half = len(group) // 2
        order += [e for pair in zip(group[:half], group[half:], strict=False) for e in pair]
        order += group[2 * half :]
    return order
