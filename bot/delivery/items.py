"""What the outbox can hold besides a plain post. Items are stored, so their fields keep loading."""

from bot.markdown import timestamp
from bot.posts import Post
from data.match import Pauser
from rules.values import Frozen


class NewThread(Frozen):
    """Move the board into a thread that hangs from its latest message."""

    thread_name: str
    wait_until: float = 0
    """Until this time the board waits for its thread, and does not start in the channel."""


class LateThread(Frozen):
    """A thread that its board did not wait for. It is queued in its channel's lane of threads."""

    match_id: int
    message_id: int
    name: str


class MoveBoard(Frozen):
    """Move the board into a thread that has opened late, and show the position there."""

    thread_id: int


class Opening(Frozen):
    """A match's first post. Its id is kept, so that `/match verify` can find it."""

    opening: Post


class TurnPost(Frozen):
    """A post that shows an open turn. The turn's clock starts when the post has arrived."""

    post: Post
    match_id: int
    number: int
    opened: int
    """The match's `unshown_from`. It tells a resumed turn from the same turn before its pause."""
    written_at: float
    deadline: float
    """The deadline that the post names."""

    def naming(self, deadline: float) -> Post:
        """The post, with the deadline that holds now that it is late."""
        old, new = timestamp(self.deadline), timestamp(deadline)
        post = self.post
        return post.but(content=post.content.replace(old, new), text=post.text.replace(old, new))


Worded = Post | TurnPost


class ClockThen(Frozen):
    """The fields of a match that its log does not give."""

    turn_started_at: float
    deadline: float | None = None
    time_left: float | None = None
    unshown_from: int | None = None
    paused_by: Pauser | None = None
    pause_ends_at: float | None = None
    ended_at: float | None = None


class Report(Frozen):
    """What one edit has to tell one lane, before it has been put into words.

    It points into the match's log, so it holds no move, no secret and none of a player's writing.
    """

    match_id: int
    first_input: int
    """Inputs count from 1, and 0 is the opening. It is past `last_input` if there were none."""
    last_input: int
    at: float
    clock: ClockThen
    notices: tuple[str, ...] = ()
    repost: bool = False
    shows_turn: bool = False
    may_take_back: bool = False
    seat: int | None = None
    """Whose DM it is. None is the board."""


class Rest(Frozen):
    """Takes the place of a report whose first post has gone out."""

    rest: tuple[Worded, ...]


Deliverable = Worded | NewThread | LateThread | MoveBoard | Opening
Queued = Deliverable | Report | Rest
