"""Messages and forms as HTML. The templates are in page/parts.html."""

import io
import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import quote

from discord import AppCommandOptionType as OptionType
from discord import AppCommandType
from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from PIL import Image
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Interaction, Message

from bot.playground.viewer import Viewer
from bot.story.html import to_html
from rules.typed.emphasis import without_spoilers
from rules.words import clip

ATTACHMENTS = f"{CDN_BASE}/attachments/"


@dataclass(frozen=True)
class File:
    address: str
    name: str
    alt: str
    kilobytes: int
    size: tuple[int, int] | None
    """A picture's width and height, which keep its room while it loads."""


def picture_size(data: bytes) -> tuple[int, int] | None:
    try:
        return Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")).size
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


class Painter:
    """Draws things as one viewer sees them. The templates call its methods."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        guild = viewer.guild
        self.names = guild.named(OptionType.mentionable) | guild.named(OptionType.channel)
        self.apps = list(viewer.commands(AppCommandType.message))

    def message(self, message: Message) -> str:
        return str(_parts().message(self, message))

    def form(self, opened: Interaction) -> str:
        return str(_parts().form(self, opened))

    def markup(self, text: str) -> Markup:
        return to_html(text, self.names)

    def hue(self, user_id: int) -> int:
        members = list(self.viewer.guild.members.values())
        return (340 + 67 * members.index(user_id)) % 360 if user_id in members else 235

    def sent_at(self, message: Message) -> Markup:
        return to_html(f"<t:{int(datetime.fromisoformat(message.timestamp).timestamp())}:t>")

    def as_typed(self, text: str) -> str:
        """Text with its mentions as a member would type them."""
        return re.sub(
            r"<([@#])[!&]?(\d+)>",
            lambda m: m[1] + self.names[int(m[2])] if int(m[2]) in self.names else m[0],
            text,
        )

    def replied_to(self, message: Message) -> str:
        messages = self.viewer.backend.messages[message.channel_id]
        original = messages.get(int((message.reference or {})["message_id"]))
        if original is None or not original.visible_to(self.viewer.id):
            return "A deleted message"
        words = original.content or next((e.get("title", "") for e in original.embeds), "")
        return (
            f"{self.names[original.author_id]}: {clip(self.as_typed(without_spoilers(words)), 80)}"
        )

    def file(self, message: Message, url: str) -> File | None:
        """Only what was uploaded to the playground is shown, so the page loads nothing else."""
        alt = ""
        for attachment in message.attachments:
            if url in (attachment["url"], f"attachment://{attachment['filename']}"):
                url, alt = attachment["url"], attachment["description"] or ""
        if (data := self.viewer.backend.cdn.get(url)) is None:
            return None
        address, name = f"files/{quote(url.removeprefix(ATTACHMENTS))}", url.rpartition("/")[2]
        return File(address, name, alt or name, -(-len(data) // 1000), picture_size(data))

    def loose_files(self, message: Message) -> list[File | None]:
        """The attachments that no embed shows."""
        embedded = {
            embed[part]["url"]
            for embed in message.embeds
            for part in ("image", "thumbnail")
            if part in embed
        }
        return [
            self.file(message, attachment["url"])
            for attachment in message.attachments
            if not embedded & {attachment["url"], f"attachment://{attachment['filename']}"}
        ]


@cache
def _parts() -> Any:
    loader = PackageLoader("bot.playground", "page")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("parts.html").module
