"""The strokes and colours that every game's picture shares.

A sprite is drawn once on a `Sketch`, kept in a small cache, and stamped wherever it is needed.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

from bot.pictures import font

INK = "#170f2e"
WHITE = "#ffffff"
GOLD = "#ffd84d"
RED = "#ff4d5e"
ICE = "#9fe3ff"
MUTED = "#b9addf"
SLATE = "#3a2f63"

ZOOM = 3
"""Sprites are drawn this much larger and then reduced, because Pillow's shapes are jagged."""

Point = tuple[float, float]


class Sketch:
    """A square sprite, `span` units wide. (0, 0) is its centre, and y runs downwards."""

    def __init__(self, span: int, scale: float = 1) -> None:
        self.zoom = ZOOM * scale
        side = round(span * scale) * ZOOM
        self.image = Image.new("RGBA", (side, side))
        self.pen = ImageDraw.Draw(self.image)

    def place(self, points: Sequence[Point]) -> list[Point]:
        """Turn units into pixels. A subclass may lean or squash the drawing here."""
        middle = self.image.width / 2
        return [(middle + x * self.zoom, middle + y * self.zoom) for x, y in points]

    def shape(self, points: Sequence[Point], colour: str, outline: float = 3) -> None:
        self.pen.polygon(self.place(points), colour)
        if outline:
            self.line([*points, *points[:2]], INK, outline)

    def line(self, points: Sequence[Point], colour: str = INK, width: float = 3) -> None:
        self.pen.line(self.place(points), colour, round(width * self.zoom), "curve")

    def rod(self, points: Sequence[Point], colour: str, width: float) -> None:
        """An outlined line, such as an arm or a staff."""
        self.line(points, INK, width + 4)
        self.line(points, colour, width)

    def disc(self, x: float, y: float, radius: float, colour: str, outline: float = 2) -> None:
        (centre,) = self.place([(x, y)])
        edge = round(outline * self.zoom)
        self.pen.circle(centre, radius * self.zoom + edge / 2, colour, INK, edge)

    def sprite(self) -> Image.Image:
        return self.image.reduce(ZOOM)


def polar(radius: float, degrees: float) -> Point:
    """0 degrees is to the right, and 90 is down."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def oval(x: float, y: float, across: float, up: float, corners: int = 40) -> list[Point]:
    angles = [math.tau * n / corners for n in range(corners)]
    return [(x + across * math.cos(a), y + up * math.sin(a)) for a in angles]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> list[Point]:
    corners = []
    for n in range(points * 2):
        radius, angle = (inner if n % 2 else outer), math.pi * n / points
        corners.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
    return corners


def mix(one: str, other: str, share: float) -> str:
    """The colour that is `share` of the way from one to the other."""
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def stamp(canvas: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Centre a sprite on a point."""
    canvas.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


def arrow(canvas: Image.Image, start: Point, end: Point, colour: str, width: int = 10) -> None:
    """An outlined arrow that widens from `start` to its tip at `end`."""
    length = math.dist(start, end) or 1
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    neck = max(0, length - 2.6 * width)
    half = [(0, width / 4), (neck + 4, width / 2), (neck, 1.6 * width)]
    corners = [
        (start[0] + along * across - aside * down, start[1] + along * down + aside * across)
        for along, aside in (*half, (length, 0), *((a, -b) for a, b in reversed(half)))
    ]
    pen = ImageDraw.Draw(canvas)
    pen.polygon(corners, colour)
    pen.line([*corners, corners[0]], INK, 3)


@lru_cache(maxsize=512)  # Outlined text is slow to draw, and most words repeat.
def lettering(
    text: str, size: int, colour: str = WHITE, outline: int = 0, bold: bool = True
) -> Image.Image:
    face = font(size, bold)
    box = (round(face.getlength(text)) + 2 * outline + 4, round(size * 1.3) + 2 * outline)
    sprite = Image.new("RGBA", box)
    ImageDraw.Draw(sprite).text(
        (box[0] / 2, box[1] / 2), text, colour, face, "mm", stroke_width=outline, stroke_fill=INK
    )
    return sprite


@lru_cache(maxsize=32)
def burst(radius: int, colour: str, points: int, depth: float = 0.5) -> Image.Image:
    """An outlined star."""
    sketch = Sketch(radius * 2 + 4)
    sketch.shape(star(0, 0, radius, radius * depth, points), colour, 2.4)
    return sketch.sprite()
