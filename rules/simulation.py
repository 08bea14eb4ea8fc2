"""Matches between computer players."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.dice import SeededDice, computer_stream
from rules.game import AnyGame
from rules.inputs import Expiry
from rules.run import G, Run


def play_out(game: G, strategies: Sequence[str], seed: str) -> Run[G]:
    """Play one match to its end. Seats take the strategies in turn."""
    run, _ = Run.start(game, SeededDice(seed))
    rng = computer_stream(seed, 0)
    while not run.outcome:
        if waiting := run.waiting:
            seat = waiting[0]
            run.apply(run.computer_move(seat, strategies[seat % len(strategies)], rng))
        else:
            run.apply(Expiry())
    return run


@dataclass
class Simulation:
    """A running count over matches that depend only on the seed."""

    game_type: type[AnyGame]
    content: Any
    seed: str
    strategies: Sequence[str] = ()
    games: int = 0
    draws: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    figures: defaultdict[str, Counter[int | str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    def play_one(self) -> None:
        seed = f"{self.seed}/{self.games}"
        options, players = self.game_type.lineup(self.content, self.games, Random(seed))
        game = self.game_type(self.content, options, players)
        run = play_out(game, self.strategies or game.strategies[:1], seed)
        assert run.outcome
        labels = game.win_labels(run.state, run.outcome)
        self.games += 1
        self.draws += not labels
        self.wins.update(labels)
        for name, value in game.figures(run.state).items():
            self.figures[name][value] += 1
