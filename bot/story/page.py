"""The page itself: one file, which loads nothing from anywhere."""

import asyncio
import io
from base64 import b64encode
from collections.abc import Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from PIL import Image

from bot.pictures import Picture, draw_png
from bot.story.chapters import Story, tell
from bot.story.offline import adapter_of
from data.replays import Replay
from rules.values import Refused

if TYPE_CHECKING:
    from jinja2 import Template

SIZE_LIMIT = 8_000_000
"""Bytes. Discord takes 10 MiB."""
_PICTURE_WIDTH = 720


def page(
    replay: Replay, source: str, gains: list[str] | None = None, uploads: tuple[bytes, ...] = ()
) -> str:
    """`gains` is what a server recorded. Without it, they are worked out from the replay.

    `uploads` has the players' portraits by seat, which no replay file holds.
    """
    adapter = adapter_of(replay.game)
    story = tell(adapter, replay, source)
    if gains is None:
        gains = [] if replay.correction else asyncio.run(adapter.gains(None, story.match))
    passages = [passage for chapter in story.chapters for passage in chapter.passages]
    pictures = {
        picture: _as_address(draw_png(picture.model_copy(update={"uploads": uploads})))
        for passage in passages
        if (picture := passage.picture)
    }
    return _fitted(story, gains, pictures)


def _fitted(
    story: Story, gains: list[str], pictures: Mapping[Picture, tuple[str, int, int]]
) -> str:
    """Pictures give way to words: every other one is dropped until the page fits."""
    render = partial(_template().render, story=story, gains=gains)
    while len((html := render(pictures=pictures)).encode()) > SIZE_LIMIT:
        if not pictures:
            raise Refused(f"That story is longer than the limit of {SIZE_LIMIT // 10**6} MB.")
        pictures = dict(list(pictures.items())[1::2])
    return html


def _as_address(drawn: bytes) -> tuple[str, int, int]:
    """The picture as a `data:` address, with its width and height."""
    image, file = Image.open(io.BytesIO(drawn)).convert("RGB"), io.BytesIO()
    image.thumbnail((_PICTURE_WIDTH, 4 * _PICTURE_WIDTH))
    image.save(file, "WEBP", quality=82, method=2)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}", *image.size


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from bot.story.html import to_html

    environment = Environment(
        loader=PackageLoader("bot.story", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["markup"] = to_html
    return environment.get_template("story.html")
