"""The fighters that `simulate --search` sets against each other."""

from collections.abc import Mapping
from itertools import combinations

from rules.ki.computer.tricks import TRICKS
from rules.ki.content import BASIC_KINDS, STAT_LIMIT, Content
from rules.ki.lineup import Options, Player
from rules.ki.text.vocabulary import squash
from rules.search.space import SearchSpace

SESSIONS = 24
POINTS = 1200
# Intelligence only copies moves, so between fighters who know the same ones it is a wasted build.
_FIGHTING_STATS = ("power", "speed", "endurance")


def spaces(content: Content) -> list[SearchSpace]:
    gains, start = content.training.gains, content.start.stats
    trained = {stat: SESSIONS * gains.of(stat, getattr(start, stat)) for stat in _FIGHTING_STATS}
    known = {*BASIC_KINDS, *map(squash, content.start.moves)}
    taught = {
        move.name: _fighter(content, {}, move.name)
        for move in content.moves
        if squash(move.name) not in known
    }
    fields = {
        "equal training": _mixes(content, trained),
        "equal totals": _mixes(content, dict.fromkeys(_FIGHTING_STATS, POINTS)),
        "one more move": {"no more": _fighter(content, {}), **taught},
    }
    return [
        SearchSpace(name, [Options(spar=True)], builds, "hard", tuple(TRICKS))
        for name, builds in fields.items()
    ]


def _mixes(content: Content, whole: Mapping[str, int]) -> dict[str, Player]:
    """All of the budget on one stat, or shared evenly between two or three."""
    return {
        " + ".join(stats): _fighter(content, {stat: whole[stat] // size for stat in stats})
        for size in (1, 2, 3)
        for stats in combinations(whole, size)
    }


def _fighter(content: Content, more: Mapping[str, int], *moves: str) -> Player:
    stats = {stat: min(STAT_LIMIT, n + more.get(stat, 0)) for stat, n in content.start.stats}
    return Player(name="A", moves=(*content.start.moves, *moves), **stats)
