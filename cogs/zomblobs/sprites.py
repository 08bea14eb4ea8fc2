"""The pieces of the board other than the creatures: hexes, bases, arrows and badges."""

from functools import cache
from math import cos, radians, sin, sqrt

from PIL import Image, ImageDraw

from bot.pictures import font
from bot.strokes import GOLD, INK, RED, WHITE, Point, Sketch, oval, polar
from rules.zomblobs.hexes import FACINGS, Facing

RADIUS = 54
HEX_HEIGHT = RADIUS * sqrt(3)

PAPER, BLOOD = "#f4f1e8", "#d92638"
SIDES = ((WHITE, INK), ("#34206e", WHITE))
"""Each side's base and lettering: light and round against dark and square."""
HEAT = {"cool": ("#8fd3ff", INK), "warm": ("#ff9a2e", INK), "coma": (INK, GOLD)}

_SPAN = 2 * RADIUS + 4


def bearing(facing: Facing) -> int:
    return FACINGS.index(facing) * 60 - 90


@cache
def tile(fill: str | None, outline: str, width: int = 1) -> Image.Image:
    sketch = Sketch(_SPAN)
    sketch.pen.polygon(sketch.place(_corners(RADIUS)), fill, outline, round(width * sketch.zoom))
    return sketch.sprite()


@cache
def wall() -> Image.Image:
    """A heap of boulders."""
    sketch = Sketch(_SPAN)
    sketch.shape(_corners(RADIUS - 1), "#2b2d42", 2)
    for x, y, size in ((-12, -19, 23), (20, -10, 23), (-25, 10, 21), (8, 20, 25)):
        rock = oval(x, y, size, size * 0.88, 7)
        sketch.shape(rock, "#686a86", 2.4)
        sketch.shape([rock[4], rock[5], rock[6], (x + 3, y - 1), rock[3]], "#9496b0", 0)
    return sketch.sprite()


@cache
def base(seat: int, scale: float = 1) -> Image.Image:
    sketch = Sketch(96, scale)
    if seat:
        sketch.shape([(-40, -40), (40, -40), (40, 40), (-40, 40)], SIDES[seat][0], 0)
        sketch.line([(-40, -40), (40, -40), (40, 40), (-40, 40), (-40, -40)], "#c9bcff", 3)
    else:
        sketch.disc(0, 0, 43, SIDES[seat][0])
    return sketch.sprite()


@cache
def pointer(facing: Facing) -> Image.Image:
    """An arrow with its tip 20 pixels ahead of its centre. A triangle would point three ways."""
    sketch, (across, down) = Sketch(60), polar(1, bearing(facing))
    half = [(-17, 8), (-3, 8), (-5, 21)]
    outline = [*half, (20, 0), *((along, -aside) for along, aside in reversed(half))]
    sketch.shape([(a * across - b * down, a * down + b * across) for a, b in outline], "#ffe600")
    return sketch.sprite()


@cache
def sights() -> Image.Image:
    """Brackets round a unit that the player may aim at."""
    sketch = Sketch(_SPAN)
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        sketch.rod([(48 * x, 26 * y), (48 * x, 46 * y), (28 * x, 46 * y)], RED, 6)
    return sketch.sprite()


@cache
def puddle() -> Image.Image:
    """An Inert blob."""
    sketch = Sketch(92)
    rim = [polar(37 + 4 * sin(radians(5 * angle)), angle) for angle in range(0, 360, 8)]
    sketch.shape([(x, y * 0.72) for x, y in rim], "#b4bba4", 2.4)
    for x in (-13, 13):
        sketch.line([(x - 7, -11), (x + 7, 3)], width=4)
        sketch.line([(x - 7, 3), (x + 7, -11)], width=4)
    return sketch.sprite()


@cache
def heart(health: int) -> Image.Image:
    sketch, turns = Sketch(44), [radians(angle) for angle in range(0, 360, 12)]
    outline = [
        (19 * sin(t) ** 3, -1.2 * (13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) - 1)
        for t in turns
    ]
    sketch.shape(outline, BLOOD, 2)
    return _numbered(sketch, health, WHITE)


@cache
def gauge(heat: int, condition: str) -> Image.Image:
    """Heat: a plain disc when cool, a flame when warm, and a black square in a Coma."""
    sketch, (fill, ink) = Sketch(44), HEAT[condition]
    if condition == "warm":
        tongues = [(-16, -17), (-8, -12), (0, -21), (8, -12), (16, -17)]
        sketch.shape([*oval(0, 1, 16, 16, 16)[:9], *tongues], fill, 2)
    elif condition == "coma":
        sketch.shape([(-17, -15), (17, -15), (17, 15), (-17, 15)], fill, 0)
    else:
        sketch.disc(0, 0, 15, fill)
    return _numbered(sketch, heat, ink)


@cache
def padlock() -> Image.Image:
    sketch = Sketch(40)
    sketch.rod([*oval(0, -4, 7, 10, 12)[6:], (7, -2)], WHITE, 3)
    sketch.shape([(-12, -3), (12, -3), (12, 15), (-12, 15)], GOLD, 2)
    sketch.disc(0, 6, 3, INK, 0)
    return sketch.sprite()


def _numbered(sketch: Sketch, number: int, colour: str) -> Image.Image:
    sprite = sketch.sprite()
    ImageDraw.Draw(sprite).text(
        (22, 22), str(number), colour, font(27 if number < 10 else 22), "mm"
    )
    return sprite


def _corners(radius: float) -> list[Point]:
    return [polar(radius, angle) for angle in range(0, 360, 60)]
