"""A search for builds and scripted tricks that win too often."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from rules.game import AnyGame
from rules.search.space import SearchSpace
from rules.simulation import play_out

LEADERS = 5
"""How many builds are measured in full."""
TRICK_BUILDS = 24
"""How many of the best builds each trick is tried with."""
SEATS = "seats"


@dataclass(frozen=True, slots=True)
class Score:
    wins: int = 0
    draws: int = 0
    games: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.draws + other.draws, self.games + other.games)

    @property
    def share(self) -> float:
        """A draw counts as half a win."""
        return (self.wins + self.draws / 2) / self.games


def margin(games: int) -> float:
    """Chance moves a share by less than this, at least 19 times in 20."""
    return 0.98 / sqrt(games)


@dataclass(frozen=True, slots=True)
class Findings:
    builds: dict[str, Score] = field(default_factory=dict)
    """The leading builds against the field, best first."""
    heats: dict[str, Score] = field(default_factory=dict)
    """The games that picked the leaders. These flatter whichever build was lucky."""
    first_seat: Score | None = None
    tricks: dict[str, Score] = field(default_factory=dict)
    """Each trick against the top level, with equal builds."""
    trick_builds: dict[str, tuple[str, Score]] = field(default_factory=dict)
    """Each trick's best build, against the field."""
    part_builds: dict[str, tuple[str, Score]] = field(default_factory=dict)
    """The best build that uses each part, against the field."""


@dataclass
class Search:
    """Every match depends only on the seed. The field is all builds, played by the top level."""

    game_type: type[AnyGame]
    content: Any
    space: SearchSpace
    seed: str
    after_game: Callable[[], object] = lambda: None

    def run(self, games: int) -> Findings:
        """Each figure but the heats rests on `games` matches that played no part in picking it."""
        labels, top = list(self.space.builds), self.space.top_level
        ranked, heats = self._heats(labels, top, games, LEADERS)
        builds, trick_builds, homes = {}, {}, {}
        if len(labels) > 1:
            parts = self.space.parts.items()
            places = {label: place for place, label in enumerate(ranked)}
            homes = {part: min(users, key=places.__getitem__) for part, users in parts if users}
            finalists = dict.fromkeys([*ranked[:LEADERS], *homes.values()])
            builds = {label: self.build_score(label, games) for label in finalists}
            for trick in self.space.tricks:
                best = self._heats(ranked[:TRICK_BUILDS], trick, games, 1)[0][0]
                trick_builds[trick] = best, self.trick_score(trick, games, best)
        return Findings(
            builds=dict(sorted(builds.items(), key=lambda item: -item[1].share)[:LEADERS]),
            heats=heats,
            first_seat=self.seat_score(games),
            tricks={trick: self.trick_score(trick, games) for trick in self.space.tricks},
            trick_builds=trick_builds,
            part_builds={part: (label, builds[label]) for part, label in homes.items()},
        )

    def measure(self, chosen: Collection[str], games: int) -> Findings:
        """Just these builds and tricks, and `SEATS`, on the matches that `run` would give them."""
        space = self.space
        return Findings(
            builds={b: self.build_score(b, games) for b in chosen if b in space.builds},
            first_seat=self.seat_score(games) if SEATS in chosen else None,
            tricks={t: self.trick_score(t, games) for t in chosen if t in space.tricks},
        )

    def build_score(self, label: str, games: int) -> Score:
        return self._series("final", label, self.space.top_level, games)

    def trick_score(self, trick: str, games: int, build: str | None = None) -> Score:
        """With a build, against the field. Without, both sides have each build in turn."""
        return self._series("final", build, trick, games)

    def seat_score(self, games: int) -> Score:
        """Seat 0's score, with equal builds and the top level on both sides."""
        return self._series("seats", None, self.space.top_level, games, swap=False)

    def _heats(
        self, labels: Sequence[str], strategy: str, games: int, keep: int
    ) -> tuple[list[str], dict[str, Score]]:
        """The builds, best first. After each heat the best third play on, for twice as long."""
        scores: dict[str, Score] = defaultdict(Score)
        ranked, left, length = list(labels), len(labels), max(2, games // 20)
        while left > keep:
            for label in ranked[:left]:
                scores[label] += self._series(f"heat of {left}", label, strategy, length)
            ranked[:left] = sorted(ranked[:left], key=lambda label: -scores[label].share)
            left, length = max(keep, left // 3), 2 * length
        return ranked, {label: scores[label] for label in ranked if label in scores}

    def _series(
        self, stage: str, build: str | None, strategy: str, games: int, swap: bool = True
    ) -> Score:
        space, name = self.space, f"{self.seed}/{self.space.name}/{stage}"
        # Every build of a stage meets the same opponents, each from both seats.
        rivals = Random(name).sample(list(space.builds), len(space.builds))
        score = Score()
        for number in range(games):
            pair, seat = divmod(number, 2) if swap else (number, 0)
            seed, rival = f"{name}/{build}/{strategy}/{number}", rivals[pair % len(rivals)]
            sides = [(build or rival, strategy), (rival, space.top_level)][:: -1 if seat else 1]
            players = [
                space.builds[label].model_copy(update={"name": letter})
                for letter, (label, _) in zip("AB", sides, strict=True)
            ]
            options = Random(seed).choice(space.options)
            game = self.game_type(self.content, options, players)
            outcome = play_out(game, [played for _, played in sides], seed).outcome
            assert outcome
            decided = len(outcome.winners) == 1
            score += Score(int(outcome.winners == (seat,)), int(not decided), 1)
            self.after_game()
        return score
