"""A head for each of the twelve seats, and an uploaded portrait cut to take its place."""

import io
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageOps

from bot.strokes import GOLD, INK, RED, WHITE, ZOOM, Point, Sketch, mix, oval, polar
from cogs.ki.art.palette import PANEL, SIDES, path

Mood = Literal["calm", "shout", "hurt", "out"]

_PEACH, _TAN, _BROWN = "#ffdcb8", "#e8b184", "#a9714b"


def _both(corners: str) -> tuple[list[Point], list[Point]]:
    """A shape and its mirror image."""
    return path(corners), [(-x, y) for x, y in path(corners)]


_CAP = [polar(24, angle) for angle in range(180, 361, 20)]
_FRINGE = [*_CAP, *path("19,-11 14,-7 10,-15 3,-8 -2,-15 -9,-8 -13,-12 -18,4")]
_PEAK = [*_CAP, *path("20,-14 13,-18 6,-9 -2,-18 -13,-14 -19,4")]
_CROWN = [polar(23, angle) for angle in range(215, 326, 22)]


@dataclass(frozen=True)
class _Look:
    """Shapes in the colour of `hair` lie behind the skull and in front of it."""

    skin: str
    hair: str
    behind: tuple[list[Point], ...] = ()
    front: tuple[list[Point], ...] = ()
    ears: tuple[list[Point], ...] = ()


# Each look has its own outline, so that no two fighters differ only in colour.
LOOKS = (
    # Wild hair.
    _Look(
        _PEACH,
        "#54489a",
        (
            path(
                "-18,12 -38,6 -27,-3 -44,-15 -25,-18 -33,-38 -11,-28 "
                "-4,-45 7,-27 26,-36 22,-17 39,-13 22,2"
            ),
        ),
        (_FRINGE,),
    ),
    # Hair like a flame.
    _Look(
        _TAN,
        "#c8402e",
        (
            path(
                "-21,6 -31,-18 -23,-16 -25,-37 -15,-29 -9,-46 "
                "-3,-35 4,-47 10,-32 20,-41 19,-24 28,-27 22,2"
            ),
        ),
        (_PEAK,),
    ),
    # Antennae and pointed ears.
    _Look(
        "#7fd66b",
        "#3f9c4a",
        front=(
            path("-5,-16 -11,-33 -22,-37 -19,-43 -6,-37 0,-17"),
            path("9,-17 14,-37 27,-43 30,-37 19,-33 14,-16"),
        ),
        ears=_both("-19,-6 -40,-16 -19,12"),
    ),
    # Horns.
    _Look(
        "#f0685c", "#f4ecd8", _both("-19,-4 -34,-14 -37,-38 -26,-21 -13,-17"), ([*_CROWN, (5, -9)],)
    ),
    # Long hair.
    _Look(
        _PEACH,
        "#35c9c0",
        (path("-23,-12 -34,12 -36,32 -22,26 -10,30 22,24 30,28 29,8 22,-12"),),
        ([*_CAP, *path("17,-11 3,-17 -11,-7 -17,16 -25,12")],),
    ),
    # A bun.
    _Look(_BROWN, "#f4f5fb", (oval(-3, -33, 11, 10, 14),), ([*_CAP, (18, -12), (-15, -12)],)),
    # A cat's ears.
    _Look("#b9a5e8", "#7b5fc4", _both("-22,-4 -27,-45 -3,-20")),
    # A crest.
    _Look(
        _TAN,
        "#55d64f",
        front=(path("-13,-17 -25,-33 -11,-30 -11,-46 0,-34 8,-47 12,-31 24,-36 13,-14 3,-11"),),
    ),
    # A straw hat.
    _Look(_PEACH, "#d9b36a", front=(path("-43,-8 0,-38 43,-8 0,-14"),)),
    # A tail on the head.
    _Look(
        "#ffa3cf", "#ff6fb1", (path("8,-20 2,-37 -14,-45 -33,-37 -37,-22 -26,-32 -14,-33 -8,-19"),)
    ),
    # Two puffs.
    _Look(_BROWN, "#ff7a45", (oval(-28, -20, 13, 13, 14), oval(28, -20, 13, 13, 14)), (_FRINGE,)),
    # A robot.
    _Look(
        "#cfd9e8",
        "#5f7fb8",
        (
            *_both("-20,-10 -32,-10 -32,12 -20,12"),
            path("-2,-20 -2,-34 -7,-40 0,-46 7,-40 2,-34 2,-20"),
        ),
        (path("-24,-11 -24,-25 24,-25 24,-11"),),
    ),
)


@lru_cache(maxsize=48)
def head(seat: int, side: int, mood: Mood, transformed: bool, scale: float) -> Image.Image:
    """It looks towards the other side. A transformation turns the hair gold."""
    look, sketch = LOOKS[seat % len(LOOKS)], Sketch(98, scale)
    hair, skin = GOLD if transformed else look.hair, look.skin
    if mood == "out":
        hair, skin = mix(hair, PANEL, 0.4), mix(skin, PANEL, 0.3)
    for part in look.behind:
        sketch.shape(part, hair, 2.2)
    for part in look.ears:
        sketch.shape(part, skin, 2.2)
    sketch.disc(0, 0, 22, skin, 2.4)
    for part in look.front:
        sketch.shape(part, hair, 2)
    _face(sketch, mood)
    return ImageOps.mirror(sketch.sprite()) if side else sketch.sprite()


def _face(sketch: Sketch, mood: Mood) -> None:
    for x, inward in ((-3, 1), (13, -1)):
        if mood == "out":
            sketch.line([(x - 4, -3), (x + 4, 6)], width=2.6)
            sketch.line([(x - 4, 6), (x + 4, -3)], width=2.6)
        elif mood == "hurt":
            sketch.line([(x - 5 * inward, -3), (x + 4 * inward, 2), (x - 5 * inward, 6)], width=2.6)
        else:
            eye = [(-6, -4), (5, 0), (4, 6), (-5, 6)]
            sketch.shape([(x + across * inward, y) for across, y in eye], WHITE, 1.2)
            sketch.disc(x + 1.2, 2.4, 2.6, INK, 0)
            sketch.line([(x - 7 * inward, -5), (x + 6 * inward, -0.5)], width=2.6)
    if mood == "calm":
        sketch.line([(0, 14), (7, 14), (12, 11)], width=2)
    else:
        sketch.shape(oval(5, 14, 5.5, 2 if mood == "out" else 4.2, 12), RED, 1.6)


@lru_cache(maxsize=24)
def portrait(upload: bytes, side: int, diameter: int, out: bool) -> Image.Image:
    """A round cut from near the top of an upload, where a face is likeliest to be."""
    with Image.open(io.BytesIO(upload)) as image:
        cut = ImageOps.fit(image.convert("RGBA"), (diameter, diameter), centering=(0.5, 0.2))
    disc = Image.alpha_composite(Image.new("RGBA", cut.size, SIDES[side][1]), cut)
    if out:
        disc = disc.convert("L").convert("RGBA")
    mask, ring = _frame(side, diameter)
    disc.alpha_composite(ring)
    disc.putalpha(mask)
    return disc


@lru_cache(maxsize=4)
def _frame(side: int, diameter: int) -> tuple[Image.Image, Image.Image]:
    large = diameter * ZOOM
    mask, ring = Image.new("L", (large, large)), Image.new("RGBA", (large, large))
    ImageDraw.Draw(mask).ellipse((0, 0, large - 1, large - 1), 255)
    for colour, width in ((SIDES[side][0], 6), (INK, 3)):
        ImageDraw.Draw(ring).ellipse((-2, -2, large + 1, large + 1), None, colour, width * ZOOM)
    return mask.reduce(ZOOM), ring.reduce(ZOOM)
