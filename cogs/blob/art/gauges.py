"""Everything around the fight: names, HP, Shield, rounds, the two actions and the map."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.pictures import font, label
from bot.strokes import GOLD, ICE, INK, MUTED, RED, SLATE, WHITE, burst, lettering, stamp
from cogs.blob.art.arena import PANEL, footing
from cogs.blob.art.corner import Corner
from cogs.blob.art.ink import SEAT_COLOURS, WIDTH
from cogs.blob.art.wizards import wizard
from rules.blob.state import SPACES

_MARGIN, _BAR = 14, 280


def short_name(corner: Corner, seat: int) -> str:
    return label(corner.name, f"Player {seat + 1}", font(26), _BAR)


def _x(seat: int, inset: float) -> float:
    """Seat 1's gauges mirror seat 0's."""
    return WIDTH - _MARGIN - inset if seat else _MARGIN + inset


def _box(seat: int, start: float, end: float, top: int, bottom: int) -> tuple[float, ...]:
    left, right = sorted((_x(seat, start), _x(seat, end)))
    return left, top, right, bottom


def _align(canvas: Image.Image, sprite: Image.Image, seat: int, inset: float, y: int) -> None:
    stamp(canvas, sprite, _x(seat, inset + sprite.width / 2), y)


def vitals(canvas: Image.Image, corner: Corner, seat: int, full_hp: int, rounds: int) -> None:
    pen = ImageDraw.Draw(canvas)
    _align(canvas, lettering(short_name(corner, seat), 26, SEAT_COLOURS[seat]), seat, 0, 24)
    pen.rounded_rectangle(_box(seat, 0, _BAR, 44, 78), 7, INK, WHITE, 2)
    health = RED if corner.hp * 4 <= full_hp else "#58d668"
    for hp, colour in ((corner.hp + corner.damage, "#ffe9a8"), (corner.hp, health)):
        if hp:
            pen.rectangle(_box(seat, 5, 5 + (_BAR - 10) * hp / full_hp, 49, 73), colour)
    _align(canvas, lettering(f"{corner.hp} HP", 23, WHITE, 3), seat, 8, 61)
    stamp(canvas, _shield(ICE if corner.shield else SLATE), _x(seat, 13), 99)
    words = lettering(f"{corner.shield} Shield", 22, ICE if corner.shield else MUTED)
    _align(canvas, words, seat, 29, 99)
    for number in range(rounds):
        medal = burst(16, GOLD if number < corner.wins else "#66589c", 5)
        stamp(canvas, medal, _x(seat, _BAR - 16 - number * min(34, 110 // rounds)), 100)


@cache
def _shield(colour: str) -> Image.Image:
    sprite = Image.new("RGBA", (72, 84))
    corners = [(36, 2), (68, 14), (66, 48), (54, 68), (36, 82), (18, 68), (6, 48), (4, 14)]
    ImageDraw.Draw(sprite).polygon(corners, colour)
    return sprite.reduce(3)


def clock(canvas: Image.Image, round_number: int, turn: int, turns: int) -> None:
    stamp(canvas, lettering(f"ROUND {round_number}", 21, GOLD), WIDTH / 2, 24)
    stamp(canvas, lettering("TURN", 18, MUTED), WIDTH / 2, 56)
    count = lettering(
        f"{turn}/{turns}", 30 if turns < 100 else 24, RED if turns - turn < 5 else WHITE
    )
    stamp(canvas, count, WIDTH / 2, 85)


def actions(canvas: Image.Image, corners: Sequence[Corner]) -> None:
    """Before any reveal, the plates hold the names."""
    pen, middle = ImageDraw.Draw(canvas), PANEL + 28
    for seat, corner in enumerate(corners):
        spent = corner.result == "cancelled"
        plate = _box(seat, 0, 314, middle - 20, middle + 20)
        pen.rounded_rectangle(plate, 9, SLATE if spent else SEAT_COLOURS[seat])
        text = corner.action.upper() if corner.action else short_name(corner, seat)
        words, x = lettering(text, 26, MUTED if spent else INK), _x(seat, 157)
        stamp(canvas, words, x, middle)
        if spent:
            pen.line((x - words.width / 2, middle, x + words.width / 2, middle), RED, 3)
    stamp(canvas, lettering("VS", 26, GOLD), WIDTH / 2, middle)


def stage_map(canvas: Image.Image, corners: Sequence[Corner]) -> None:
    """The whole stage, since the camera may show only part of it."""
    pen, pitch, middle = ImageDraw.Draw(canvas), 55, PANEL + 75
    standing = {footing(corner.space): seat for seat, corner in enumerate(corners)}
    for space in range(-1, len(SPACES) + 1):
        x, seat = WIDTH / 2 + (space - len(SPACES) // 2) * pitch, standing.get(space)
        if space not in range(len(SPACES)):
            if seat is not None:
                stamp(canvas, lettering("OUT", 19, SEAT_COLOURS[seat]), x, middle)
            continue
        empty = "#7a2440" if space in (0, len(SPACES) - 1) else SLATE
        cell = (x - 25, middle - 17, x + 25, middle + 17)
        pen.rounded_rectangle(cell, 6, empty if seat is None else SEAT_COLOURS[seat])
        if seat is None:
            stamp(canvas, lettering(SPACES[space], 22, MUTED), x, middle)
        else:
            side = 1 if seat else -1
            stamp(canvas, wizard(seat, corners[seat].pose, 24), x + side * 12, middle - 2)
            stamp(canvas, lettering(SPACES[space], 22, INK), x - side * 13, middle)
