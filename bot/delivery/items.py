"""What the outbox can hold besides a plain post. Items are stored, so their fields keep loading."""

from bot.markdown import timestamp
from bot.posts import Post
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


Queued = Post | NewThread | LateThread | MoveBoard | Opening | TurnPost
