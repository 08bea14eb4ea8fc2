"""The palette, and the strokes that the parts of the picture share."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import font

WIDTH, HEIGHT = 720, 520
INK = "#170f2e"
WHITE = "#ffffff"
GOLD = "#ffd84d"
RED = "#ff4d5e"
ICE = "#9fe3ff"
MUTED = "#b9addf"
SLATE = "#3a2f63"
SEAT_COLOURS = ("#3fe0c5", "#ff9950")

Point = tuple[float, float]


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> list[Point]:
    corners = []
    for n in range(points * 2):
        radius, angle = (inner if n % 2 else outer), math.pi * n / points
        corners.append((x + radius * math.sin(angle), y - radius * math.cos(angle)))
    return corners


def stamp(canvas: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    """Centre a sprite on a point."""
    canvas.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


@lru_cache(maxsize=256)  # Outlined text is slow to draw, and most words repeat.
def lettering(text: str, size: int, colour: str = WHITE, outline: int = 0) -> Image.Image:
    face = font(size)
    box = (round(face.getlength(text)) + 2 * outline + 4, round(size * 1.3) + 2 * outline)
    sprite = Image.new("RGBA", box)
    ImageDraw.Draw(sprite).text(
        (box[0] / 2, box[1] / 2), text, colour, face, "mm", stroke_width=outline, stroke_fill=INK
    )
    return sprite


@lru_cache(maxsize=32)
def burst(radius: int, colour: str, points: int, depth: float = 0.5) -> Image.Image:
    """An outlined star, drawn large and reduced because Pillow's polygons are jagged."""
    big = radius * 3
    sprite = Image.new("RGBA", (big * 2 + 12, big * 2 + 12))
    pen = ImageDraw.Draw(sprite)
    corners = star(big + 6, big + 6, big, big * depth, points)
    pen.polygon(corners, colour)
    pen.line(corners + corners[:2], INK, 7, "curve")
    return sprite.reduce(3)
