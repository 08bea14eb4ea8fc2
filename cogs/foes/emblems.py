"""The colours and small shapes that the pictures are made of."""

import math
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw

from rules.foes.content import Emblem

WIDTH = 720
MARGIN = 20
BACKGROUND = "#1b1d25"
PLATE = "#2e3240"
INK = "#f4f5f8"
FAINT = "#b4b9c8"
GONE = "#596073"
HEALTH = "#e9edf5"
LOSS = "#ff4d5e"
GOLD = "#ffcb3d"

_SIDE = 400
"""Shapes are drawn this large and shrunk, which smooths their edges."""
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def _hat(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(105, 310), (175, 90), (300, 15), (245, 120), (295, 310)], 255)
    pen.ellipse((5, 280, 395, 385), 255)
    pen.polygon([(112, 250), (290, 250), (295, 278), (105, 278)], 0)


def _wing(pen: ImageDraw.ImageDraw) -> None:
    pen.polygon([(15, 390), (45, 130), (95, 20), (130, 65), (395, 30), (360, 215), (230, 350)], 255)
    for box in ((290, 45, 490, 215), (205, 205, 405, 375), (35, 300, 245, 480)):
        pen.ellipse(box, 0)


def _coil(pen: ImageDraw.ImageDraw) -> None:
    for step in range(101):
        along = step / 100
        x, y = 200 + 115 * math.cos(along * 3 * math.pi), 75 + 295 * along
        radius = 44 - 30 * along**2
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    pen.ellipse((245, 15, 392, 120), 255)
    pen.ellipse((320, 42, 348, 70), 0)


def _tusks(pen: ImageDraw.ImageDraw) -> None:
    pen.rounded_rectangle((55, 40, 345, 375), 100, 255)
    pen.polygon([(0, 95), (90, 140), (310, 140), (400, 95), (340, 235), (60, 235)], 255)
    pen.rectangle((115, 285, 285, 320), 0)
    for x in (140, 260):
        pen.ellipse((x - 26, 125, x + 26, 177), 0)
        pen.polygon([(x - 25, 290), (x, 215), (x + 25, 290)], 0)


_SHAPES: dict[Emblem, Callable[[ImageDraw.ImageDraw], None]] = {
    "hat": _hat,
    "wing": _wing,
    "coil": _coil,
    "tusks": _tusks,
}


@lru_cache(maxsize=128)
def _stencil(emblem: Emblem, size: int) -> Image.Image:
    stencil = Image.new("L", (_SIDE, _SIDE))
    _SHAPES[emblem](ImageDraw.Draw(stencil))
    return stencil.resize((size, size), Image.Resampling.LANCZOS)


def stamp(image: Image.Image, emblem: Emblem, colour: str, x: float, y: float, size: int) -> None:
    """An emblem with its top left corner at x, y."""
    image.paste(colour, (round(x), round(y)), _stencil(emblem, size))


def die(pen: ImageDraw.ImageDraw, face: int, colour: str, x: int, y: int, size: int) -> None:
    pen.rounded_rectangle((x, y, x + size, y + size), size // 6, colour)
    for pip in _PIPS[face]:
        row, column = divmod(int(pip), 3)
        pen.circle((x + size * (column + 1) / 4, y + size * (row + 1) / 4), size / 11, BACKGROUND)
