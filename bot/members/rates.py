"""How often one member can use the bot, make it answer them, or notify someone else."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import count

from cachetools import TTLCache

from bot.durations import HOUR, MINUTE, now
from bot.posts import Post

ANSWERS_A_MINUTE = 15
PINGS_AN_HOUR = 3
"""From one member to one other."""
MEMBERS_PINGED_AN_HOUR = 60
_KEYS_KEPT = 100_000

GOING_QUIET = (
    "-# That is a lot of messages, so I'll stop answering yours for up to a minute. "
    "Moves still count, and buttons and commands still answer."
)


class Counts:
    """Counts by key. Each key starts afresh `seconds` after its first use."""

    def __init__(self, seconds: float) -> None:
        self._counters: TTLCache[Hashable, Iterator[int]] = TTLCache(_KEYS_KEPT, seconds, now)

    def add(self, key: Hashable) -> int:
        """Count one more use, and return how many there have been."""
        return next(self._counters.setdefault(key, count(1)))


class Rations:
    def __init__(self) -> None:
        self._answers = Counts(MINUTE)
        self._pings = Counts(HOUR)

    def answer(self, user_id: int, post: Post) -> Post | None:
        """The answer to a typed message, or None if its author has had their share.

        Unlike an answer to a click, each one is a request from the budget of the whole bot.
        """
        answers = self._answers.add(user_id)
        if answers == ANSWERS_A_MINUTE:
            return post.but(content=f"{post.content}\n{GOING_QUIET}".strip())
        return post if answers < ANSWERS_A_MINUTE else None

    def pings(self, sender_id: int, user_ids: Iterable[int]) -> tuple[int, ...]:
        """Those whom a member's own act may notify. The others still see their name."""
        return tuple(
            user_id
            for user_id in dict.fromkeys(user_ids)
            if user_id == sender_id
            or (
                self._pings.add((sender_id, user_id)) <= PINGS_AN_HOUR
                and self._pings.add(sender_id) <= MEMBERS_PINGED_AN_HOUR
            )
        )
