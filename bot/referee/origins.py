"""How something other than the rules steers a match, as a lesson does."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.posts import Post
from data.match import AnyMatch
from rules.game import AnyGame
from rules.inputs import Move
from rules.run import AppliedInput


@dataclass(frozen=True)
class Staging:
    """A match's content, players and dice, where they are not the server's or the members'."""

    game: AnyGame
    seed: str


class Coach:
    """This one leaves a match alone. `Referee.coaches` holds the others, by origin."""

    sends_dms = True

    def check(self, match: AnyMatch, before: Any, applied: Sequence[AppliedInput]) -> None:
        """Raise `Refused` to drop the inputs that were applied to the state `before`."""

    def computer_move(self, match: AnyMatch, seat: int, strategy: str, rng: Random) -> Move:
        return match.run.computer_move(seat, strategy, rng)

    def annotate(self, match: AnyMatch, post: Post) -> Post:
        """The newest post of a match, after the referee has added to it."""
        return post
