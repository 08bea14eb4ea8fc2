"""The ki bars that follow a damage report."""

from collections.abc import Sequence
from typing import Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from rules.ki.game import Ki
from rules.ki.state import State
from rules.values import Frozen

_WIDTH, _MARGIN, _HEAD, _ROW, _BAR = 720, 28, 76, 112, 40
_NIGHT, _TRACK, _LOST = "#161a2b", "#2c3350", "#8f2f45"
_WHITE, _GREY = "#f4f5fb", "#a9b0cc"
_SIDES = (("#ff9d2e", "#ffd08a"), ("#3fb6ff", "#a8e0ff"))
_STATUS = {"down": "knocked out", "killed": "killed", "fled": "fled"}


class Bar(Frozen):
    name: str
    seat: int
    side: int
    power: int
    ki: int
    before: int
    note: str


class KiBars(Scene):
    kind = "ki-bars"

    title: str
    bars: tuple[Bar, ...]

    @classmethod
    def of(cls, game: Ki, state: State, title: str, before: Sequence[int] = ()) -> Self:
        """`before` has the ki that each seat began the round with."""
        bars = []
        for seat in (*state.party(0), *state.party(1)):
            player, fighter = game.players[seat], state.fighters[seat]
            charge = f"{fighter.charge.percent}% charged" if fighter.charge else ""
            bars.append(
                Bar(
                    name=player.name,
                    seat=seat,
                    side=fighter.side,
                    power=player.power,
                    ki=fighter.ki,
                    before=before[seat] if before else fighter.ki,
                    note=_STATUS.get(fighter.status, charge),
                )
            )
        return cls(title=title, bars=tuple(bars))

    def alt(self) -> str:
        bars = (
            f"{bar.name} {bar.ki:,} of {bar.power:,} ki" + (f", {bar.note}" if bar.note else "")
            for bar in self.bars
        )
        return f"{self.title}. Ki bars: {'; '.join(bars)}."

    def draw(self) -> Image.Image:
        image = Image.new("RGB", (_WIDTH, _HEAD + _ROW * len(self.bars) + 8), _NIGHT)
        pen = ImageDraw.Draw(image)
        pen.text((_WIDTH / 2, 40), self.title.upper(), _GREY, font(28), anchor="mm")
        for row, bar in enumerate(self.bars):
            _draw_bar(pen, bar, _HEAD + row * _ROW)
        return image


def _draw_bar(pen: ImageDraw.ImageDraw, bar: Bar, top: int) -> None:
    left, right = _MARGIN, _WIDTH - _MARGIN
    colour, shine = _SIDES[bar.side]
    figures = f"{_short(bar.ki)} / {_short(bar.power)}"
    pen.text((right, top + 34), figures, _WHITE, font(30), anchor="rs")
    room = right - left - font(30).getlength(figures) - 24
    name = label(bar.name, f"Fighter {bar.seat + 1}", font(32), room)
    pen.text((left, top + 34), name, colour if bar.ki else _GREY, font(32), anchor="ls")

    top += 48
    pen.rounded_rectangle((left, top, right, top + _BAR), 8, _TRACK)
    for amount, fill in ((bar.before, _LOST), (bar.ki, colour)):
        if amount:
            end = left + max(8, (right - left) * amount // bar.power)
            pen.rounded_rectangle((left, top, end, top + _BAR), 8, fill)
            if fill == colour and end - left > 24:
                pen.rounded_rectangle((left + 8, top + 6, end - 8, top + 11), 3, shine)
    lost = f"−{_short(bar.before - bar.ki)}" if bar.before > bar.ki else ""
    note = "   ".join(filter(None, (bar.note.upper(), lost)))
    middle = (right - 12, top + _BAR / 2)
    pen.text(middle, note, _WHITE, font(26), anchor="rm", stroke_width=3, stroke_fill=_NIGHT)


def _short(amount: int) -> str:
    for size, letter in ((10**9, "B"), (10**6, "M")):
        if amount >= size:
            return f"{amount / size:,.1f}{letter}"
    return f"{amount:,}"
