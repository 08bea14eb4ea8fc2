"""Pictures: scenes that can wait in the outbox, and the type they are lettered in."""

import asyncio
import io
import struct
import threading
import unicodedata
from abc import abstractmethod
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, ClassVar

from isal import isal_zlib
from PIL import Image, ImageFont
from PIL.PngImagePlugin import putchunk

import data
from bot.members.lettering import legible
from rules.values import Frozen
from rules.words import clip

_FONTS = Path(data.__file__).parent / "fonts"
_SCENES: dict[str, type["Scene"]] = {}
_STRIP = 128
"""Rows that are encoded at a time, which spares two copies of the whole picture."""

LONGEST_HOLD = 0.25
"""Seconds that one picture gives way for, so that a bot that is never idle still posts."""


class Picture(Frozen):
    """A scene as it is stored in a post."""

    kind: str
    scene: str
    alt: str


class Scene(Frozen):
    """All that is needed to draw one picture. `kind` is stored, so it never changes."""

    kind: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _SCENES[cls.kind] = cls

    @abstractmethod
    def draw(self) -> Image.Image:
        """Called off the event loop."""

    @abstractmethod
    def alt(self) -> str:
        """What the picture shows, for people who cannot see it."""

    def picture(self) -> Picture:
        return Picture(kind=self.kind, scene=self.model_dump_json(), alt=clip(self.alt(), 1024))


class RenderQueue:
    """Where posts' pictures queue up. Drawing slows every other thread, so moves go first."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "render-queue")
        self._holds = 0
        self._free = threading.Event()
        self._free.set()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Start no picture during this block."""
        self._holds += 1
        self._free.clear()
        try:
            yield
        finally:
            self._holds -= 1
            if not self._holds:
                self._free.set()

    def draw(self, picture: Picture) -> bytes:
        self._free.wait(LONGEST_HOLD)
        return _png(picture)


RENDER_QUEUE = RenderQueue()
_ANSWER_THREAD = ThreadPoolExecutor(1, "render-answers")


async def png(picture: Picture, *, awaited: bool = False) -> bytes:
    """A picture that is `awaited` is part of an answer, and does not queue behind posts."""
    thread, draw = (_ANSWER_THREAD, _png) if awaited else (RENDER_QUEUE.thread, RENDER_QUEUE.draw)
    return await asyncio.get_running_loop().run_in_executor(thread, draw, picture)


@lru_cache(maxsize=8)  # The board and each player's DM carry the same picture.
def _png(picture: Picture) -> bytes:
    image = _SCENES[picture.kind].model_validate_json(picture.scene).draw()
    if image.mode == "RGB":
        return _unfiltered_png(image)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _unfiltered_png(image: Image.Image) -> bytes:
    """Pillow always tries PNG's filters on every row, which takes longer than drawing does and
    makes flat colours no smaller."""
    file, packer = io.BytesIO(), isal_zlib.compressobj(1)
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">II5B", *image.size, 8, 2, 0, 0, 0))
    # Each row starts with its filter's number. The padding that ends a row is the next one's 0.
    packed = [packer.compress(b"\0")]
    for top in range(0, image.height, _STRIP):
        bottom = min(top + _STRIP, image.height)
        rows = image.crop((0, top, image.width, bottom)).tobytes("raw", "RGB", image.width * 3 + 1)
        packed.append(packer.compress(rows if bottom < image.height else rows[:-1]))
    putchunk(file, b"IDAT", *packed, packer.flush())
    putchunk(file, b"IEND")
    return file.getvalue()


class _Face(ImageFont.FreeTypeFont):
    """Setting type is the dearest stroke, holds up every other thread, and most words recur."""

    @lru_cache(maxsize=256)  # noqa: B019 (faces are kept for good anyway)
    def getmask2(self, *arguments: Any, **options: Any) -> Any:  # type: ignore[override]
        return super().getmask2(*arguments, **options)

    @lru_cache(maxsize=1024)  # noqa: B019
    def getlength(self, *arguments: Any, **options: Any) -> float:  # type: ignore[override]
        return super().getlength(*arguments, **options)


@cache
def font(size: int, bold: bool = True) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return _Face(_FONTS / name, size, layout_engine=ImageFont.Layout.BASIC)


def label(text: str, fallback: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    """A user's text as it can be drawn: cut to `width` pixels, and never as empty boxes.

    Ornaments that the font lacks are left out. If it lacks a letter, the picture shows
    `fallback`, and the text of the message still has the real name.
    """
    shown = legible(text, _drawable) or fallback
    while len(shown) > 1 and face.getlength(shown) > width:
        shown = shown.removesuffix("…")[:-1] + "…" if len(shown) > 2 else "…"
    return shown


@lru_cache(maxsize=4096)
def _drawable(character: str) -> bool:
    # Right-to-left scripts would come out backwards and unjoined.
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return False
    if unicodedata.category(character)[0] == "C":
        return False
    faces = (font(16), font(16, bold=False))
    return all(_ink(face, character) != _ink(face, "\U0010ffff") for face in faces)


def _ink(face: ImageFont.FreeTypeFont, character: str) -> bytes:
    return bytes(face.getmask(character))
