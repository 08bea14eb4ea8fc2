"""The Blobwizards. One has a tall, starred hat; the other a bent, striped hat and a beard."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.strokes import GOLD, ICE, INK, WHITE, Point, Sketch, oval, star
from cogs.blob.art.ink import SEAT_COLOURS


class Pose(StrEnum):
    """Stored in posts that wait to be sent, so the values never change."""

    READY = "ready"
    ADVANCE = "advance"
    RETREAT = "retreat"
    STRIKE = "strike"
    GRAB = "grab"
    BLOCK = "block"
    HURT = "hurt"
    DIZZY = "dizzy"
    DOWN = "down"
    FALL = "fall"
    CHEER = "cheer"


class _Stance(NamedTuple):
    lean: float
    squash: float
    hand: Point
    eyes: str
    shouting: bool = False


_STANCES = {
    Pose.READY: _Stance(0.02, 1, (47, 30), "keen"),
    Pose.ADVANCE: _Stance(0.24, 0.96, (44, 30), "keen"),
    Pose.RETREAT: _Stance(-0.18, 1, (46, 38), "wide"),
    Pose.STRIKE: _Stance(0.16, 0.98, (54, 24), "keen", shouting=True),
    Pose.GRAB: _Stance(0.16, 0.98, (54, 24), "keen", shouting=True),
    Pose.BLOCK: _Stance(-0.05, 0.88, (42, 36), "keen"),
    Pose.HURT: _Stance(-0.26, 0.95, (42, 58), "shut", shouting=True),
    Pose.DIZZY: _Stance(0.1, 0.88, (47, 12), "rings"),
    Pose.DOWN: _Stance(-0.12, 0.58, (58, 9), "crossed"),
    Pose.FALL: _Stance(-0.1, 1.05, (48, 68), "wide", shouting=True),
    Pose.CHEER: _Stance(-0.03, 1.06, (50, 76), "happy", shouting=True),
}
_SHADES = ("#1fa9a3", "#e0643a")
_HATS = ("#4353e0", "#b0307f")
_SPAN = 240
"""A sprite is this many units square. A space is 100 units wide."""
_FEET = 190


@cache
def wizard(seat: int, pose: Pose, tile: int) -> Image.Image:
    """A sprite for spaces `tile` pixels wide, facing the opponent."""
    sprite = _Painter(seat, pose).paint()
    if pose is Pose.FALL:
        sprite = sprite.rotate(38, Image.Resampling.BILINEAR)
    side = _SPAN * tile // 100
    sprite = sprite.resize((side, side), Image.Resampling.BOX)
    return ImageOps.mirror(sprite) if seat else sprite


def centre_height(tile: int) -> float:
    """How far above the floor a sprite's centre is."""
    return (_FEET - _SPAN / 2) * tile / 100


class _Painter(Sketch):
    """Draws in units from the wizard's feet, x towards the opponent and y upwards."""

    def __init__(self, seat: int, pose: Pose) -> None:
        self.seat, self.pose, self.stance = seat, pose, _STANCES[pose]
        super().__init__(_SPAN)

    def place(self, points: Sequence[Point]) -> list[Point]:
        lean, squash = self.stance.lean, self.stance.squash
        return [
            ((_SPAN / 2 + x / squash**0.4 + lean * y) * self.zoom, (_FEET - y * squash) * self.zoom)
            for x, y in points
        ]

    def paint(self) -> Image.Image:
        if self.pose is Pose.BLOCK:
            self.shape(oval(0, 68, 60, 80), f"{ICE}55", 0)
        self.body()
        self.face()
        self.hat()
        self.hands()
        if self.pose is Pose.BLOCK:
            bubble = oval(0, 68, 60, 80)
            self.line(bubble + bubble[:2], ICE, 3)
            self.line(bubble[-6:] + bubble[:7], WHITE, 6)
        if self.pose in (Pose.DIZZY, Pose.DOWN):
            for x, y in ((-44, 104), (40, 112), (-26, 134)):
                self.shape(star(x, y, 9, 4.5), GOLD, 1.5)
        if self.pose is Pose.ADVANCE:
            for y, length in ((20, 26), (42, 38), (64, 22)):
                self.line([(-54, y), (-54 - length, y)], WHITE, 3)
        return self.image

    def body(self) -> None:
        # A dome on a wide, flat base.
        outline = [
            (x * (1.1 - 0.003 * y), 24 + y * (1.5 if y > 0 else 0.6)) for x, y in oval(0, 0, 40, 40)
        ]
        self.shape(outline, _SHADES[self.seat], 0)
        self.shape([(x * 0.9 + 4, y * 0.9 + 8) for x, y in outline], SEAT_COLOURS[self.seat], 0)
        self.line(outline + outline[:2])
        self.shape(oval(-25, 50, 4, 8), "#e9fff9", 0)

    def face(self) -> None:
        if self.seat:
            beard = [(-10, 37), (11, 34), (32, 37), (36, 25), (31, 11), (21, 1), (8, -6)]
            self.shape([*beard, (5, 2), (-5, 9), (-13, 23)], "#ded8f2", 2.2)
            for x in (3, 12, 21):
                self.line([(x, 16), (x, 9)], "#a398c9", 1.6)
        for x, inward in ((-2, 1), (23, -1)):
            self.eye(x, 51, inward)
        if self.stance.shouting:
            self.shape(oval(11, 27, 7.5, 7), INK, 0)
            self.shape(oval(11, 24, 4.5, 3), "#ff7d96", 0)
        elif self.stance.eyes == "keen":
            self.line([(4, 30), (9, 27), (14, 27), (19, 31)], width=2.6)
        else:
            self.line([(3, 27), (8, 30), (13, 27), (18, 30)], width=2.6)

    def eye(self, x: float, y: float, inward: int) -> None:
        match self.stance.eyes:
            case "shut":
                self.line([(x - 6 * inward, y + 6), (x + 6 * inward, y), (x - 6 * inward, y - 6)])
            case "crossed":
                self.line([(x - 6, y - 9), (x + 6, y + 9)])
                self.line([(x - 6, y + 9), (x + 6, y - 9)])
            case "happy":
                self.line([(x - 7, y - 3), (x - 3, y + 4), (x + 3, y + 4), (x + 7, y - 3)])
            case "rings":
                self.shape(oval(x, y, 9, 10), WHITE, 2)
                self.shape(oval(x, y, 4, 4.5), WHITE, 2)
            case mood:
                self.shape(oval(x, y, 9, 10), WHITE, 2)
                self.shape(oval(x + 3, y - 1, 4.4, 5.4), INK, 0)
                self.shape(oval(x + 4.5, y + 1, 1.5, 1.5), WHITE, 0)
                if mood == "keen":
                    self.line([(x - 10 * inward, y + 13), (x + 10 * inward, y + 6)], width=4)

    def hat(self) -> None:
        colour = _HATS[self.seat]
        self.shape(oval(0, 78, 45, 9), colour)
        if self.seat:
            crown = [(-26, 80), (-20, 100), (-17, 111), (-40, 103), (-24, 125), (-4, 128)]
            crown += [(12, 113), (27, 80), (0, 77)]
            self.shape(crown, colour, 0)
            self.shape([(-24, 86), (24, 86), (21, 94), (-22, 94)], "#ffe9f4", 0)
            self.shape([(-19, 102), (17, 102), (14, 109), (-17, 109)], "#ffe9f4", 0)
            self.line(crown + crown[:2])
            self.shape(oval(-42, 100, 6.5, 6.5), GOLD, 2.4)
        else:
            self.shape([(-26, 80), (-13, 108), (-6, 140), (11, 110), (27, 80), (0, 77)], colour)
            self.shape(star(0, 96, 12, 5.5), GOLD, 0)

    def hands(self) -> None:
        x, y = self.stance.hand
        colour = SEAT_COLOURS[self.seat]
        if self.pose is Pose.GRAB:
            for dx, dy in ((10, 16), (19, 4), (14, -12)):
                self.line([(x, y), (x + dx, y + dy)], INK, 10)
                self.shape(oval(x + dx, y + dy, 5.5, 5.5), colour, 2.4)
                self.line([(x, y), (x + dx, y + dy)], colour, 5.5)
        elif self.pose is Pose.STRIKE:
            self.shape(star(x + 2, y, 22, 14, 9), GOLD, 2)
        elif self.pose is not Pose.DOWN:
            self.line([(x, y - 14), (x + 3, y + 28)], INK, 7)
            self.line([(x, y - 12), (x + 3, y + 28)], "#c99562", 3)
            self.shape(star(x + 3, y + 33, 11, 5, 4 if self.seat else 5), GOLD, 2)
        size = 12 if self.pose in (Pose.STRIKE, Pose.GRAB) else 8
        self.shape(oval(x, y, size, size), colour, 2.6)
