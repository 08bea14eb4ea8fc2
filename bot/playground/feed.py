"""What one open page is told: only what has changed since it was last told."""

from itertools import takewhile

from simcord.backend.models import Channel

from bot.playground.guild import Guild
from bot.playground.html import Painter
from bot.playground.viewer import Viewer
from bot.playground.wire import Json
from rules.values import Frozen

PAGE = 60
"""How many messages a page holds while it follows the newest, and how many more it can ask for."""


class View(Frozen):
    """What a page asks to see."""

    viewer: str = ""
    place: str = ""
    since: int | None = None
    """The oldest message to keep, once the reader has scrolled up."""
    turn: int = 0
    """Counts the page's changes of viewer or place, so that it can ignore late news."""


class Feed:
    def __init__(self, guild: Guild) -> None:
        self.guild = guild
        self.view: View | None = None
        self._turn = -1
        self._sent: dict[int, int] = {}
        """The revision of each message that the page has."""
        self._outline: Json = {}

    def news(self) -> Json | None:
        if (view := self.view) is None:
            return None
        if view.turn != self._turn:
            self._turn, self._sent = view.turn, {}
        viewer, revisions = (
            Viewer(self.guild, view.viewer, view.place),
            self.guild.backend.revisions,
        )
        messages = viewer.messages()
        start = max(0, len(messages) - PAGE)
        if view.since:
            start = min(start, sum(message.id < view.since for message in messages))
        shown = messages[start:]
        changed = [m for m in shown if self._sent.get(m.id) != revisions[m.id]]
        self._sent = {m.id: revisions[m.id] for m in shown}
        if shown and shown[-1].id > self.guild.read_up_to[viewer.id, viewer.channel.id]:
            self.guild.read_up_to[viewer.id, viewer.channel.id] = shown[-1].id
            self.guild.backend.wake()  # The same member may have another page open.
        outline = {
            "turn": view.turn,
            "viewer": viewer.name,
            "viewers": list(self.guild.members),
            "place": viewer.place,
            "places": [_place(viewer, *place) for place in viewer.places.items()],
            "order": [str(m.id) for m in shown],
            "earlier": str(messages[max(0, start - PAGE)].id) if start else None,
        }
        if outline == self._outline and not changed:
            return None
        self._outline, painter = outline, Painter(viewer)
        return outline | {"html": {str(m.id): painter.message(m) for m in changed}}


def _place(viewer: Viewer, key: str, channel: Channel) -> Json:
    read = viewer.guild.read_up_to[viewer.id, channel.id]
    newer = takewhile(lambda m: m.id > read, reversed(viewer.backend.messages[channel.id].values()))
    name = "#" * (not channel.is_thread) + channel.name if channel.name else "Direct messages"
    unread = sum(m.visible_to(viewer.id) and m.author_id != viewer.id for m in newer)
    return {"key": key, "name": name, "thread": channel.is_thread, "unread": unread}
