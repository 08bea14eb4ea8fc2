"""The pieces that the board is made of. Each is drawn large once, shrunk smooth, and kept."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import cos, radians, sin, sqrt

from PIL import Image, ImageDraw

from bot.pictures import font
from rules.zomblobs.hexes import FACINGS, Facing

RADIUS = 54
HEX_HEIGHT = RADIUS * sqrt(3)

NIGHT, PAPER, INK, MUTED = "#1c2026", "#f4f1e8", "#14161a", "#aab2bd"
GOLD, RED, GREEN = "#ffc72c", "#d92638", "#9fdc8f"
SIDES = (("#ffffff", INK), ("#3b2a7a", "#ffffff"))
"""Each side's body and lettering: light and round against dark and square."""
HEAT = {"cool": ("#8fd3ff", INK), "warm": ("#ff9a2e", INK), "coma": (INK, GOLD)}

_FRONT = "#00a87e"
_ZOOM = 3
_SIZE = 2 * RADIUS + 20
Point = tuple[float, float]


def stamp(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


@lru_cache(maxsize=384)
def lettering(text: str, size: int, colour: str, bold: bool = True) -> Image.Image:
    face = font(size, bold)
    sprite = Image.new("RGBA", (int(face.getlength(text)) + 4, size * 3 // 2))
    middle = (sprite.width / 2, sprite.height / 2)
    ImageDraw.Draw(sprite).text(middle, text, colour, face, "mm")
    return sprite


@cache
def tile(fill: str | None, outline: str, width: int = 1) -> Image.Image:
    return _smooth(lambda pen: pen.polygon(_corners(RADIUS), fill, outline, width * _ZOOM))


@cache
def wall() -> Image.Image:
    def bricks(pen: ImageDraw.ImageDraw) -> None:
        pen.polygon(_corners(RADIUS), "#5b4a40", "#2e251f", 2 * _ZOOM)
        for row in range(-2, 2):
            for column in range(-1, 2 if row in (-1, 0) else 1):
                x = column * 28 - (14 if row in (-1, 0) else 0) + 1
                pen.rectangle((_at(x, row * 19 + 1), _at(x + 25, row * 19 + 17)), "#8a7263")

    return _smooth(bricks)


@cache
def body(seat: int, facing: Facing | None, radius: int = 46) -> Image.Image:
    """A token. The three heavy hexsides are its front."""

    def token(pen: ImageDraw.ImageDraw) -> None:
        if facing:
            angle = FACINGS.index(facing) * 60 - 90
            front = [_polar(RADIUS - 3, angle + turn) for turn in (-90, -30, 30, 90)]
            pen.line(front, _FRONT, 7 * _ZOOM, "curve")
        half = radius * (0.88 if seat else 1)
        box = (_at(-half, -half), _at(half, half))
        edge = "#b9a8ff" if seat else INK
        pen.rounded_rectangle(box, (4 if seat else half) * _ZOOM, SIDES[seat][0], edge, 2 * _ZOOM)

    return _smooth(token)


@cache
def arrow(facing: Facing) -> Image.Image:
    angle = FACINGS.index(facing) * 60 - 90
    base = 39 if facing in ("N", "S") else 45
    # Notched, since a plain triangle points three ways at once.
    dart = ((base + 19, 0), (base + 1, -22), (base + 1, 0), (base + 1, 22))
    outline = [_polar(radius, angle + turn) for radius, turn in dart]
    return _smooth(lambda pen: pen.polygon(outline, "#00e6a8", INK, 2 * _ZOOM))


@cache
def puddle() -> Image.Image:
    outline = [_polar(40 + 4 * sin(radians(5 * angle)), angle) for angle in range(0, 360, 6)]
    return _smooth(lambda pen: pen.polygon(outline, "#8b9478", "#565e47", 2 * _ZOOM))


@cache
def heart(health: int) -> Image.Image:
    turns = [radians(angle) for angle in range(0, 360, 8)]
    outline = [
        _at(
            25 * sin(t) ** 3,
            -1.65 * (13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) - 1,
        )
        for t in turns
    ]
    return _badge(_smooth(lambda pen: pen.polygon(outline, RED)), str(health), "#ffffff")


@cache
def gauge(heat: int, condition: str) -> Image.Image:
    """Heat: a plain disc when cool, a flame when warm, a black disc in a Coma."""
    fill, ink = HEAT[condition]

    def shape(pen: ImageDraw.ImageDraw) -> None:
        if condition == "warm":
            tongues = [(-22, -2), (-20, -22), (-8, -18), (0, -25), (8, -18), (20, -22), (22, -2)]
            pen.polygon([_at(*point) for point in tongues], fill)
        edge = {"cool": "#1d6fa5", "warm": fill, "coma": GOLD}[condition]
        pen.ellipse((_at(-23, -20), _at(23, 22)), fill, edge, _ZOOM)

    return _badge(_smooth(shape), str(heat), ink)


@cache
def padlock() -> Image.Image:
    def shape(pen: ImageDraw.ImageDraw) -> None:
        pen.ellipse((_at(-8, -15), _at(8, 3)), None, RED, 3 * _ZOOM)
        pen.rectangle((_at(-10, -5), _at(10, 10)), RED, "#ffffff", _ZOOM)

    return _smooth(shape)


def _badge(sprite: Image.Image, text: str, colour: str) -> Image.Image:
    size = 40 if len(text) == 1 else 32
    ImageDraw.Draw(sprite).text((_SIZE / 2, _SIZE / 2), text, colour, font(size), "mm")
    return sprite.crop((_SIZE // 2 - 28, _SIZE // 2 - 28, _SIZE // 2 + 28, _SIZE // 2 + 28))


def _smooth(paint: Callable[[ImageDraw.ImageDraw], object]) -> Image.Image:
    large = Image.new("RGBA", (_SIZE * _ZOOM, _SIZE * _ZOOM))
    paint(ImageDraw.Draw(large))
    return large.reduce(_ZOOM)


def _at(x: float, y: float) -> Point:
    return (_SIZE / 2 + x) * _ZOOM, (_SIZE / 2 + y) * _ZOOM


def _polar(radius: float, angle: float) -> Point:
    return _at(radius * cos(radians(angle)), radius * sin(radians(angle)))


def _corners(radius: float) -> list[Point]:
    return [_polar(radius, angle) for angle in range(0, 360, 60)]
