"""The sky, the floating stage and the camera that follows the fight."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Self

from PIL import Image, ImageColor, ImageDraw

from bot.strokes import INK, RED, lettering, stamp, star
from cogs.blob.art.ink import HEIGHT, WIDTH
from rules.blob.state import SPACES

FLOOR = 366
PANEL = 420
"""Where the arena ends and the panel of actions begins."""
_DUSK = ("#140c33", "#2c1a5e", "#6a2c83", "#d4558a", "#ffb077")
_LAST = len(SPACES) - 1


def footing(space: int) -> int:
    """Where to draw a fighter: however far out of bounds, just past the edge."""
    return max(-1, min(_LAST + 1, space))


@dataclass(frozen=True)
class Camera:
    tile: int
    """The width of a space in pixels."""
    middle: float

    @classmethod
    def framing(cls, left: int, right: int) -> Self:
        """As close as it can be with both fighters in view."""
        left, right = footing(left), footing(right)
        for tile in (124, 88):
            if (right - left + 1.8) * tile <= WIDTH:
                return cls(tile, (left + right) / 2)
        return cls(56, _LAST / 2)

    def x(self, space: float) -> float:
        return WIDTH / 2 + (space - self.middle) * self.tile


def arena(camera: Camera) -> Image.Image:
    canvas = _sky().copy()
    stage = _stage(camera.tile)
    canvas.paste(stage, (round(camera.x(-0.5)) - 3, FLOOR - 14), stage)
    return canvas


@cache
def _sky() -> Image.Image:
    width, height = WIDTH * 2, PANEL * 2
    strip = Image.new("RGB", (1, len(_DUSK)))
    strip.putdata([ImageColor.getrgb(colour) for colour in _DUSK])
    sky = strip.resize((1, height), Image.Resampling.BICUBIC).resize((width, height))
    pen, rng = ImageDraw.Draw(sky, "RGBA"), Random(6)
    for _ in range(46):
        size = rng.choice((3, 4, 5, 9))
        pen.polygon(
            star(rng.randrange(width), rng.randrange(220, 480), size, size / 3, 4), "#ffffffaa"
        )
    for radius, glow in ((300, "12"), (245, "1c"), (190, "d8")):
        pen.circle((WIDTH, 600), radius, f"#ffe6b8{glow}")
    for top, colour in ((560, "#8a3d88"), (650, "#53286f")):
        ridge = [
            (x, top + (n % 2) * 70 + rng.randrange(50) + max(0, 90 - abs(x - WIDTH) // 5))
            for n, x in enumerate(range(-60, width + 120, 110))
        ]
        pen.polygon([*ridge, (width, height), (0, height)], colour)
    for x, top in ((130, 470), (205, 540), (1290, 490)):
        pen.rectangle((x - 20, top, x + 20, height), "#3b1f5c")
        pen.polygon([(x - 32, top), (x, top - 80), (x + 32, top)], "#3b1f5c")
        pen.rounded_rectangle((x - 6, top + 22, x + 6, top + 48), 6, "#ffd98a")
    canvas = Image.new("RGB", (WIDTH, HEIGHT), INK)
    canvas.paste(sky.reduce(2))
    return canvas


@cache
def _stage(tile: int) -> Image.Image:
    stage = Image.new("RGBA", (tile * len(SPACES) + 6, 62))
    pen = ImageDraw.Draw(stage)
    pen.rounded_rectangle((0, 0, stage.width - 1, 61), 8, INK)
    for space, letter in enumerate(SPACES):
        left, right = 5 + space * tile, (space + 1) * tile
        if space in (0, _LAST):
            top, front = "#ff9aa2", "#b52f4a"
        else:
            top, front = ("#cfc3f5", "#5f4fa3") if space % 2 else ("#b3a4e8", "#51428f")
        pen.rounded_rectangle((left, 3, right, 57), 5, front)
        pen.rounded_rectangle((left, 3, right, 22), 5, top)
        if space in (0, _LAST):
            brink = right - 6 if space else left
            pen.rectangle((brink, 5, brink + 6, 22), RED)
        mark = lettering(letter, 26)
        stage.alpha_composite(mark, ((left + right - mark.width) // 2, 23))
    return stage


def shadow(canvas: Image.Image, camera: Camera, space: int) -> None:
    stamp(canvas, _shadow(camera.tile), camera.x(space), FLOOR)


@cache
def _shadow(tile: int) -> Image.Image:
    sprite = Image.new("RGBA", (tile * 3, 42))
    ImageDraw.Draw(sprite).ellipse((tile // 6, 0, tile * 17 // 6, 41), f"{INK}66")
    return sprite.reduce(3)
