"""The fighters' bodies, in their side's colours. A head or a portrait is stamped on top."""

from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageOps

from bot.strokes import INK, WHITE, Point, Sketch, mix, oval
from cogs.ki.art.palette import SIDES, path

Pose = Literal[
    "ready", "strike", "blast", "charge", "block", "dodge", "hurt", "power", "run", "down", "cheer"
]
SCALE = 1.85


class Stance(NamedTuple):
    """Where the joints of a fighter who looks right are. The ground is at y = 40."""

    head: Point
    neck: Point
    hips: Point
    arms: tuple[list[Point], ...]
    """The elbow and the fist of the far arm, and then of the near one."""
    legs: tuple[list[Point], ...]
    """Each knee and foot."""


def _stance(spine: str, arms: str, legs: str) -> Stance:
    (head, neck, hips), arm, leg = path(spine), path(arms), path(legs)
    return Stance(head, neck, hips, (arm[:2], arm[2:]), (leg[:2], leg[2:]))


_APART, _LUNGE = "-13,25 -19,35 14,23 17,35", "-13,26 -27,35 19,21 20,35"
STANCES: dict[Pose, Stance] = {
    "ready": _stance("1,-32 0,-9 0,14", "18,4 29,-5 -18,3 -8,9", _APART),
    "strike": _stance("11,-30 8,-8 0,14", "-10,0 -18,7 28,-4 47,-6", _LUNGE),
    "blast": _stance("3,-30 3,-8 -2,14", "22,-6 38,-9 20,2 38,3", _LUNGE),
    "charge": _stance("-3,-30 -2,-8 -2,14", "16,-3 29,-11 10,8 29,9", _APART),
    "block": _stance("-5,-27 -4,-6 -4,15", "22,3 29,-17 13,7 22,-9", _APART),
    "dodge": _stance("-22,-34 -14,-13 -2,6", "4,-13 16,-19 -27,-1 -38,4", "4,21 -8,27 17,9 19,23"),
    "hurt": _stance("-17,-29 -10,-8 0,13", "9,-7 22,-15 -25,2 -37,-3", "-2,26 -9,35 16,18 28,25"),
    "power": _stance("0,-32 0,-9 0,14", "23,4 31,-8 -23,4 -31,-8", _APART),
    "run": _stance("-12,-30 -8,-8 0,13", "10,-4 18,6 -22,3 -33,-5", "-17,19 -16,35 13,25 28,20"),
    "down": _stance("-34,17 -13,28 10,30", "-6,16 5,12 -4,35 8,36", "23,20 33,33 27,33 43,33"),
    "cheer": _stance("-2,-32 0,-9 0,14", "25,-12 34,-33 -21,3 -12,12", _APART),
}


@cache  # Eleven poses for each of two sides.
def body(side: int, pose: Pose) -> Image.Image:
    stance, sketch, colour = STANCES[pose], Sketch(116, SCALE), SIDES[side][0]
    dark, trim = mix(colour, INK, 0.25), ("#2b4fc9", WHITE)[side]
    shoulder = (stance.neck[0], stance.neck[1] + 4)

    def arm(elbow: Point, fist: Point) -> None:
        sketch.rod([shoulder, elbow, fist], dark, 7)
        sketch.disc(*fist, 6, WHITE)

    arm(*stance.arms[0])
    for knee, foot in stance.legs:
        sketch.rod([stance.hips, knee, foot], dark, 11)
        sketch.shape(oval(foot[0] + 2, foot[1] + 1, 9, 5, 12), trim, 2)
    (x, y), (u, v) = stance.neck, stance.hips
    across, down = (0, 1) if pose == "down" else (1, 0)
    chest = [(x - 14 * across, y - 11 * down), (x + 14 * across, y + 11 * down)]
    waist = [(u + 11 * across, v + 9 * down), (u - 11 * across, v - 9 * down)]
    sketch.shape([*chest, *waist], colour, 2.2)
    sketch.shape(
        [
            (x - 7 * across, y - 6 * down),
            (x + 7 * across, y + 6 * down),
            ((x + u) / 2, (y + v) / 2),
        ],
        trim,
        1.4,
    )
    sketch.rod(waist, trim, 3.5)
    arm(*stance.arms[1])
    return ImageOps.mirror(sketch.sprite()) if side else sketch.sprite()
