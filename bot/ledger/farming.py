"""What a result is worth, so that a second account can't feed the first. No I/O here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.durations import DAY
from data.match import AnyMatch
from data.store.ledger import Entry, PlayerResult
from rules.inputs import End, Expiry, Forfeit, Input, Move, Ruling

REPEAT_WINDOW = 30 * DAY
LEAST_TURNS = 2
"""Completed, with as many moves from each side, before a match that is cut short counts."""
ODD_UNPLAYED, ODD_ONE_SIDED, ODD_MEETINGS = 3, 5, 20


def was_played(match: AnyMatch, log: Sequence[tuple[Input, int | None]]) -> bool:
    """False for a match that was given up, left or drawn before it had really begun."""
    endings = [actor for given, actor in log if isinstance(given, End)]
    endings += [actor for given, actor in log[-1:] if isinstance(given, Ruling)]
    if any(actor and match.own_seat(actor) is None for actor in endings):
        return True  # A moderator's or a judge's verdict counts as a played match.
    if not any(isinstance(given, End | Expiry | Forfeit) for given, _ in log):
        return True  # The rules ended the match, however short it was.
    moves = Counter(given.seat for given, _ in log if isinstance(given, Move))
    by_side = [sum(moves[seat] for seat in side) for side in match.game.sides(match.state)]
    # Turns count from 1, and the ending takes one. A secret choice can be changed within a turn.
    return sum(count >= LEAST_TURNS for count in by_side) >= 2 and match.turn > LEAST_TURNS + 1


class Repeats:
    """Earlier results between members. Each halves the next one of its kind."""

    def __init__(self, earlier: Iterable[Entry] = ()) -> None:
        self._times: dict[tuple[object, ...], list[float]] = defaultdict(list)
        for entry in earlier:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        for line in filter(entry.counts_for, entry.lines):
            for key in _keys(entry, line):
                self._times[key] = [*self._recent(key, entry.at), entry.at]

    def weight(self, entry: Entry, line: PlayerResult) -> float:
        counts = [len(self._recent(key, entry.at)) for key in _keys(entry, line)]
        return 0.5 ** max(counts, default=0)

    def _recent(self, key: tuple[object, ...], now: float) -> list[float]:
        return [at for at in self._times.get(key, ()) if at > now - REPEAT_WINDOW]


def _opponents(entry: Entry, line: PlayerResult) -> Iterator[PlayerResult]:
    """The losers of a free-for-all have not met each other."""
    for other in entry.lines:
        if other.user_id and other.side != line.side and {line.result, other.result} != {"loss"}:
            yield other


def _keys(entry: Entry, line: PlayerResult) -> list[tuple[object, ...]]:
    return [(line.user_id, other.user_id, line.result) for other in _opponents(entry, line)]


@dataclass
class Pair:
    """Two members' rated meetings."""

    members: tuple[int, int]
    match_ids: list[int] = field(default_factory=list)
    wins: Counter[int] = field(default_factory=Counter)
    unplayed: int = 0

    @property
    def oddities(self) -> list[str]:
        met, best = len(self.match_ids), max(self.wins.values(), default=0)
        signs = {
            f"{self.unplayed} never really played": self.unplayed >= ODD_UNPLAYED,
            "one-sided": best >= ODD_ONE_SIDED and 10 * best >= 9 * met,
            "very frequent": met >= ODD_MEETINGS,
        }
        return [sign for sign, seen in signs.items() if seen]


def odd_pairs(entries: Iterable[Entry]) -> list[Pair]:
    """Those with the most unplayed matches first, and then those who met most."""
    pairs: dict[tuple[int, int], Pair] = {}
    for entry in (entry for entry in entries if entry.counts):
        for line in entry.lines:
            for other in _opponents(entry, line):
                key = line.user_id or 0, other.user_id or 0
                if 0 < key[0] < key[1]:
                    pair = pairs.setdefault(key, Pair(key))
                    pair.match_ids.append(entry.match_id)
                    pair.wins.update(w.user_id or 0 for w in (line, other) if w.result == "win")
                    pair.unplayed += not entry.played
    odd = [pair for pair in pairs.values() if pair.oddities]
    return sorted(odd, key=lambda pair: (-pair.unplayed, -len(pair.match_ids)))
