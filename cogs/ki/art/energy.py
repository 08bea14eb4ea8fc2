"""Auras, blasts and barriers, and the wasteland that they light up."""

import math
from functools import lru_cache
from random import Random

from PIL import Image, ImageDraw

from bot.strokes import GOLD, ICE, INK, WHITE, Point, Sketch, mix, polar, star
from cogs.ki.art.palette import SIDES, WIDTH

GROUND = 46
"""The height of the ground, at the foot of the backdrop."""


def blast_radius(percent: int) -> int:
    """A blast grows with every move of charging, but ever more slowly, so that it fits."""
    return round(74 - 72 * math.exp(-percent / 45))


@lru_cache(maxsize=16)
def orb(side: int, radius: int) -> Image.Image:
    colour, light = SIDES[side]
    sketch = Sketch(round(radius * 2.9) + 4)
    sketch.shape(star(0, 0, radius * 1.42, radius * 0.9, 10), light + "b0", 0)
    for share, fill in ((1, colour), (0.8, light), (0.56, WHITE)):
        sketch.disc(0, 0, radius * share, fill, 0)
    return sketch.sprite()


def beam(canvas: Image.Image, side: int, start: Point, end: Point, radius: int) -> None:
    """A beam that widens from the hands at `start`."""
    (x, y), pen = start, ImageDraw.Draw(canvas)
    colour, light = SIDES[side]
    for share, fill in ((1, colour), (0.72, light), (0.42, WHITE)):
        edge = [
            (
                x + (end[0] - x) * step / 12,
                y + (end[1] - y) * step / 12,
                share * radius * (0.42 + step / 36 + step % 2 * 0.1),
            )
            for step in range(13)
        ]
        upper = [(u, v - half) for u, v, half in edge]
        pen.polygon(upper + [(u, v + half) for u, v, half in reversed(edge)], fill)


@lru_cache(maxsize=2)
def aura(scale: float) -> Image.Image:
    """The flames around a transformed fighter."""
    sketch = Sketch(140, scale)
    flames = [(26, 58), (52, 36), (45, 32), (62, 4), (49, 8), (58, -28), (43, -18)]
    flames += [(44, -52), (28, -38), (22, -64), (11, -52)]
    outline = [*flames, (0, -70), *((-x, y) for x, y in reversed(flames))]
    for size, fill in ((1, "#ff9d2e"), (0.93, GOLD), (0.8, "#fff6c9")):
        sketch.shape([(x * size, 58 + (y - 58) * size) for x, y in outline], fill, 0)
    return sketch.sprite()


@lru_cache(maxsize=2)
def guard(side: int) -> Image.Image:
    """The curved wall that a block puts up."""
    sketch, ahead = Sketch(150), -1 if side else 1
    outer = [(x - 62, y) for x, y in (polar(88, angle) for angle in range(-54, 55, 9))]
    inner = [(x * 0.3 - 8, y) for x, y in reversed(outer[1:-1])]
    sketch.shape([(x * ahead, y) for x, y in outer + inner], ICE, 3)
    return sketch.sprite()


@lru_cache(maxsize=1)
def bubble() -> Image.Image:
    """The sphere of a shield."""
    sketch = Sketch(224)
    middle = sketch.place([(0, 0)])[0]
    sketch.pen.circle(middle, 109 * sketch.zoom, None, ICE, round(4 * sketch.zoom))
    sketch.line([polar(96, angle) for angle in range(205, 246, 8)], WHITE, 5)
    return sketch.sprite()


@lru_cache(maxsize=2)
def backdrop(height: int) -> Image.Image:
    image, dice = Image.new("RGB", (WIDTH, height)), Random(9)
    pen, horizon = ImageDraw.Draw(image), height - GROUND - 14
    for y in range(0, horizon, 4):
        low = y / horizon
        sky = mix(INK, "#27408b", low * 2) if low < 0.5 else mix("#27408b", "#b8618f", low * 2 - 1)
        pen.rectangle((0, y, WIDTH, y + 4), sky)
    for _ in range(36):
        x, y = dice.randrange(WIDTH), dice.randrange(horizon - 110)
        pen.polygon(star(x, y, 4, 1.2, 4), "#7f8fd0")
    pen.circle((WIDTH / 2, horizon - 20), 104, "#b877a0")
    pen.circle((WIDTH / 2, horizon - 20), 84, "#e3a5a8")
    for colour, tallest, step in (("#6b4487", 120, 130), ("#452f6b", 64, 170)):
        for left in range(-30, WIDTH, step):
            wide = dice.randrange(50, 100)
            top = horizon - dice.randrange(tallest // 2, tallest) * (0.4 + abs(left - 320) / 400)
            ledge = (top + horizon) / 2
            mesa = [(-22, horizon), (-6, ledge), (2, ledge), (8, top), (wide - 8, top)]
            mesa += [(wide, ledge + 8), (wide + 24, horizon)]
            pen.polygon([(left + x, y) for x, y in mesa], colour)
    pen.rectangle((0, horizon, WIDTH, height), "#5a3d63")
    pen.rectangle((0, horizon, WIDTH, horizon + 4), "#8a5f7d")
    pen.rectangle((0, height - 34, WIDTH, height), "#35254f")
    return image
