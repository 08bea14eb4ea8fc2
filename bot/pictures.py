"""Pictures: scenes that can wait in the outbox, and the type they are lettered in."""

import io
import struct
import unicodedata
from abc import abstractmethod
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, ClassVar

from isal import isal_zlib
from PIL import Image, ImageFont
from PIL.PngImagePlugin import putchunk
from pydantic import Field

import data
from bot.members.lettering import legible
from bot.workers import THE_BOT, off_loop
from data.db.database import Reader
from rules.values import Frozen
from rules.words import clip

_FONTS = Path(data.__file__).parent / "fonts"
_SCENES: dict[str, type["Scene"]] = {}
_STRIP = 128
"""Rows that are encoded at a time, which spares two copies of the whole picture."""

ALT_LIMIT = 1024
Uploads = Annotated[tuple[bytes, ...], Field(exclude=True, repr=False)]
"""Images by seat, with an empty one for a seat that has none. They are never stored with a post."""


class Picture(Frozen):
    """A scene as it is stored in a post."""

    kind: str
    scene: str
    alt: str
    portraits: tuple[int, ...] = ()
    """By seat, the number of a stored portrait, or 0."""
    uploads: Uploads = ()
    """The portraits themselves, which `with_uploads` reads just before the picture is drawn."""


class Portrait(Frozen):
    """A stored portrait as a post names it. The `Scene` of this `kind` reads it."""

    kind: str
    number: int

    async def read(self, reader: Reader) -> bytes:
        return await _SCENES[self.kind].read_portrait(reader, self.number)


class Scene(Frozen):
    """All that is needed to draw one picture. `kind` is stored, so it never changes."""

    kind: ClassVar[str]

    uploads: Uploads = ()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _SCENES[cls.kind] = cls

    @abstractmethod
    def draw(self) -> Image.Image:
        """Called in a worker process, which imports the module that defines the scene."""

    @abstractmethod
    def alt(self) -> str:
        """What the picture shows, for people who cannot see it."""

    @classmethod
    async def read_portrait(cls, reader: Reader, number: int) -> bytes:
        """The image that a number in `Picture.portraits` names, or nothing if it is gone."""
        return b""

    def picture(self, portraits: Sequence[int] = ()) -> Picture:
        scene, alt = self.model_dump_json(), clip(self.alt(), ALT_LIMIT)
        return Picture(kind=self.kind, scene=scene, alt=alt, portraits=tuple(portraits))


async def with_uploads(reader: Reader, picture: Picture) -> Picture:
    """A queued post only names its portraits, so one that is deleted meanwhile is never shown."""
    read = _SCENES[picture.kind].read_portrait
    uploads = [await read(reader, number) if number else b"" for number in picture.portraits]
    return picture.model_copy(update={"uploads": tuple(uploads)})


async def png(picture: Picture, user_id: int = THE_BOT) -> bytes:
    """A member's own picture takes its turn beside the posts' pictures, and not after them all."""
    job = partial(_png_from, _SCENES[picture.kind].__module__, picture)
    return await off_loop(user_id, job, quick=True)


def _png_from(module: str, picture: Picture) -> bytes:
    import_module(module)  # A worker knows a kind of scene once it has imported its class.
    return draw_png(picture)


@lru_cache(maxsize=8)  # The board and each player's DM carry the same picture.
def draw_png(picture: Picture) -> bytes:
    scene = _SCENES[picture.kind].model_validate_json(picture.scene)
    image = scene.model_copy(update={"uploads": picture.uploads}).draw()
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
    """Setting type is the dearest stroke, and most words recur."""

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


@lru_cache(maxsize=512)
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
