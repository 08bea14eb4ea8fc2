"""What changes about a match because of how it came about, as in a cup or a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from bot.posts import Post
from data.db.database import Reader
from data.match import AnyMatch
from rules.game import AnyGame
from rules.inputs import Move
from rules.run import AppliedInput


@dataclass(frozen=True)
class Staging:
    """A match's content, players and dice, where they are not the server's or the members'."""

    game: AnyGame
    seed: str


class OriginRules:
    """The rules of an ordinary challenge. A feature puts its own in `Referee.origins`."""

    sends_dms: ClassVar[bool] = True
    has_host: ClassVar[bool] = False
    """Someone referees it, so even a lone player can call them."""
    must_finish: ClassVar[bool] = False
    """Others wait for the result, so a match that nobody plays is abandoned and never paused."""
    waits_for_thread: ClassVar[bool] = False
    """Many open at once, so each waits for its own thread and does not start in the channel."""
    abandoned: ClassVar[str] = "🕸️ The match was abandoned, and counts for nothing."
    """The line above the last post of an abandoned match."""

    def check(self, match: AnyMatch, before: Any, applied: Sequence[AppliedInput]) -> None:
        """Raise `Refused` to drop the inputs that were applied to the state `before`."""

    def scripted_move(self, match: AnyMatch, seat: int) -> Move | None:
        """A computer player's move, where it is not left to think for itself."""
        return None

    def annotate(self, match: AnyMatch, post: Post) -> Post:
        """The newest post of a match, after the referee has added to it."""
        return post

    async def pause_length(self, reader: Reader, match: AnyMatch, asked: int | None) -> int | None:
        """The seconds that an agreed pause lasts, or None until a player resumes. May refuse."""
        return asked

    async def why_no_holidays(self, reader: Reader, match: AnyMatch) -> str | None:
        """Why a player's holiday leaves this match's clock running, if it does."""
        return None
