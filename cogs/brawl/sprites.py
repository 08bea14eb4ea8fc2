"""The pieces of Brawl's picture: a hero for each of the eight seats, the dice, and the sky."""

from functools import cache, lru_cache
from random import Random
from typing import Literal

from PIL import Image, ImageDraw

from bot.pictures import font
from bot.strokes import GOLD, ICE, INK, RED, WHITE, ZOOM, Point, Sketch, mix, oval, polar, star

Pose = Literal["ready", "strike", "hurt", "dodge", "down", "cheer"]

WIDTH = 720
SEAT_COLOURS = (
    "#ff6b6b",
    "#5aa9ff",
    "#ffd23f",
    "#5fd97a",
    "#ff9a3d",
    "#4fe3e0",
    "#ff8ad1",
    "#b48cff",
)

_STANCES: dict[Pose, tuple[float, Point, Point]] = {
    "ready": (0, (-20, 16), (27, 10)),
    "strike": (0.22, (-22, 18), (39, 4)),
    "hurt": (-0.26, (-32, 2), (28, -2)),
    "dodge": (-0.34, (-14, 14), (24, 12)),
    "down": (0, (-22, 28), (22, 28)),
    "cheer": (0, (-36, -14), (36, -14)),
}
"""How far the hero leans forward, and where the two fists are."""
_FEET = 48
_SKIN, _STEEL = "#ffdcb8", "#dfe7f2"


@lru_cache(maxsize=60)  # Six poses for eight small heroes and two large ones.
def hero(seat: int, pose: Pose, scale: float) -> Image.Image:
    """A sprite that looks to the right, 132 pixels square at full scale."""
    sprite = _Painter(seat, pose, scale).paint()
    return sprite.transpose(Image.Transpose.ROTATE_90) if pose == "down" else sprite


@cache
def head(seat: int) -> Image.Image:
    return _Painter(seat, "ready", 0.8).paint().crop((19, 0, 87, 62))


class _Painter(Sketch):
    def __init__(self, seat: int, pose: Pose, scale: float) -> None:
        super().__init__(132, scale)
        self.seat, self.pose, self.colour = seat, pose, SEAT_COLOURS[seat]
        self.lean, *self.fists = _STANCES[pose]

    def at(self, x: float, y: float) -> Point:
        return x + self.lean * (_FEET - y) * 0.7, y

    def paint(self) -> Image.Image:
        dark, neck = mix(self.colour, INK, 0.4), self.at(0, 10)
        for x in (-11, 12):
            self.rod([self.at(x / 2, 28), (x, 43)], dark, 8)
            self.shape(oval(x + 2, 44, 10, 5, 12), WHITE, 2)
        for fist in self.fists:
            self.rod([neck, self.at(*fist)], dark, 6)
        torso = [(-13, 2), (13, 2), (16, 32), (-16, 32)]
        self.shape([self.at(*corner) for corner in torso], self.colour, 2.4)
        self.rod([self.at(-15, 26), self.at(15, 26)], GOLD, 2)
        # The head is drawn apart and moved whole, so that a lean does not bend it.
        head = _Head(self.seat, self.pose, self.zoom / ZOOM).paint()
        self.image.paste(head, (round(self.at(0, -18)[0] * self.zoom), 0), head)
        for fist, size in zip(self.fists, (7, 11 if self.pose == "strike" else 7), strict=True):
            self.disc(*self.at(*fist), size, WHITE)
        if self.pose == "dodge":
            for y in (-24, -6, 12):
                self.line([(30, y), (54, y)], WHITE, 3)
        return self.sprite()


class _Head(Sketch):
    """Each seat has its own headgear, so that no two heroes differ only in colour."""

    def __init__(self, seat: int, pose: Pose, scale: float) -> None:
        super().__init__(132, scale)
        self.seat, self.pose, self.colour = seat, pose, SEAT_COLOURS[seat]

    def paint(self) -> Image.Image:
        behind: tuple[list[list[Point]], ...] = (
            [star(-2, -30, 33, 19, 8)],  # Spiky hair.
            [[(-4, -40), (-26, -48), (-20, -61), (2, -60), (7, -40)]],  # A plume.
            [
                [(-24, -26), (-25, -57), (-4, -40)],
                [(24, -26), (25, -57), (4, -40)],
            ],  # A cat's ears.
            [[(-18, -38), (-40, -40), (-27, -20)], [(-10, -40), (-26, -56), (4, -44)]],  # A crest.
            [],
            [[(-2, -40), (-2, -54), (2, -54), (2, -40)], oval(0, -56, 6, 6, 12)],  # An aerial.
            [oval(-29, -14, 9, 18, 14), oval(29, -14, 9, 18, 14)],  # Pigtails.
            [],
        )
        for part in behind[self.seat]:
            self.shape(part, self.colour, 2.4)
        self.skull()
        self.face()
        return self.image

    def skull(self) -> None:
        if self.seat == 5:
            self.shape([(-24, -42), (24, -42), (24, 2), (-24, 2)], _STEEL, 2.6)
            return
        self.disc(0, -20, 24, self.colour if self.seat in (2, 3) else _SKIN, 2.6)
        cap = [(x, y - 24) for x, y in (polar(26, angle) for angle in range(190, 351, 20))]
        if self.seat == 0:
            self.rod([(-36, -22), (-23, -32), (22, -34)], WHITE, 5)
        elif self.seat == 1:
            self.shape([(-14, -30), (-14, -2), (-26, -6), *cap], _STEEL, 2.4)
        elif self.seat == 3:
            self.shape(oval(20, -11, 14, 9, 14), self.colour, 2.2)
        elif self.seat == 4:
            self.shape([*cap, (42, -29), (40, -34), (22, -36)][::-1], self.colour, 2.4)
            self.shape([*cap], self.colour, 2.4)
        elif self.seat == 6:
            self.shape(cap, self.colour, 2.4)
            self.shape(
                [(-13, -43), (-16, -60), (-6, -52), (0, -63), (6, -52), (16, -60), (13, -43)],
                GOLD,
                2,
            )
        elif self.seat == 7:
            self.shape([(-36, -29), (-19, -38), (-12, -64), (19, -39), (36, -31)], self.colour, 2.4)

    def face(self) -> None:
        for x, inward in ((-3, 1), (14, -1)):
            if self.pose == "down":
                self.line([(x - 5, -25), (x + 5, -15)])
                self.line([(x - 5, -15), (x + 5, -25)])
            elif self.pose == "hurt":
                self.line([(x - 5 * inward, -25), (x + 4 * inward, -20), (x - 5 * inward, -15)])
            elif self.pose == "cheer":
                self.line([(x - 5, -17), (x, -23), (x + 5, -17)])
            else:
                self.disc(x, -19, 6, WHITE, 1.6)
                self.disc(x + 1.5, -19, 3.2, INK, 0)
                self.line([(x - 7 * inward, -28), (x + 6 * inward, -24)])
        if self.pose in ("ready", "dodge"):
            self.line([(1, -7), (7, -5), (13, -8)], width=2.4)
        else:
            self.disc(6, -6, 4.5, RED, 2)


@lru_cache(maxsize=64)
def die(sides: int, roll: int, won: bool) -> Image.Image:
    """A die in its own shape. The one that lost is dark, and a winning top roll is gold."""
    sketch = Sketch(72)
    outlines: dict[int, list[Point]] = {
        4: [(0, -34), (34, 25), (-34, 25)],
        6: [(-26, -26), (26, -26), (26, 26), (-26, 26)],
        8: [(0, -34), (34, 0), (0, 34), (-34, 0)],
        10: [(0, -33), (32, -8), (26, 18), (0, 33), (-26, 18), (-32, -8)],
    }
    sketch.shape(outlines[sides], (GOLD if roll == sides else WHITE) if won else "#6d6396", 2)
    sprite = sketch.sprite()
    centre, face = (36, 41 if sides == 4 else 36), font(36 if roll < 10 else 32)
    ImageDraw.Draw(sprite).text(centre, str(roll), INK if won else WHITE, face, "mm")
    return sprite


@lru_cache(maxsize=3)
def sky(height: int) -> Image.Image:
    image, dice = Image.new("RGB", (WIDTH, height)), Random(3)
    pen = ImageDraw.Draw(image)
    for y in range(0, height, 8):
        pen.rectangle((0, y, WIDTH, y + 8), mix("#14205c", "#2f8fc4", y / height))
    for left in range(-40, WIDTH, 150):
        top = height - dice.randrange(130, 220)
        pen.polygon([(left - 130, height), (left + 70, top), (left + 270, height)], "#24569a")
    for _ in range(30):
        x, y = dice.randrange(WIDTH), dice.randrange(height // 2)
        pen.polygon(star(x, y, 5, 1.5, 4), mix(ICE, "#14205c", 0.4))
    return image
