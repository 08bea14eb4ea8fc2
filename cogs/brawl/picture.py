"""The percent meters."""

from typing import ClassVar, Literal

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from rules.values import Frozen

Status = Literal["", "to move", "paralysed", "KO", "forfeit", "winner"]
Colour = tuple[int, int, int]

_WIDTH, _ROW, _MARGIN, _FOOT = 720, 104, 24, 34
_BAR_END = 508
_BACK, _TRACK, _INK, _DIM = (24, 26, 33), (52, 56, 68), (244, 244, 248), (150, 155, 168)
_HEAT = ((110, 214, 140), (255, 214, 80), (255, 146, 56), (255, 84, 84))
_TAGS: dict[Status, Colour] = {
    "to move": (130, 190, 255),
    "paralysed": _HEAT[1],
    "KO": _HEAT[3],
    "forfeit": _DIM,
    "winner": _HEAT[0],
}


class Gauge(Frozen):
    name: str
    percent: int
    gained: int = 0
    """The part of `percent` that the last turn added."""
    status: Status = ""


class Meters(Scene):
    kind: ClassVar[str] = "brawl"

    rows: tuple[Gauge, ...]
    critical_over: int
    knockout_at: int

    def alt(self) -> str:
        said = [f"{r.name} {r.percent}%" + (f", {r.status}" if r.status else "") for r in self.rows]
        return f"Percent meters, with a knockout at {self.knockout_at}%. {'; '.join(said)}."

    def draw(self) -> Image.Image:
        height = _ROW * len(self.rows) + _FOOT + 12
        image = Image.new("RGB", (_WIDTH, height), _BACK)
        pen = ImageDraw.Draw(image)
        for seat, row in enumerate(self.rows):
            self._draw_row(pen, seat, row, 12 + seat * _ROW)
        small, top = font(22, bold=False), height - _FOOT - 6
        pen.text((_BAR_END, top), f"KO {self.knockout_at}%", _DIM, small, "ra")
        if 0.15 < self.critical_over / self.knockout_at < 0.6:  # Elsewhere it would not fit.
            mark = (self._x(self.critical_over), top)
            pen.text(mark, f"critical {self.critical_over}%", _DIM, small, "ma")
        return image

    def _draw_row(self, pen: ImageDraw.ImageDraw, seat: int, row: Gauge, top: int) -> None:
        out = row.status in ("KO", "forfeit")
        heat = _DIM if out else self._heat(row.percent)
        room: float = _BAR_END - _MARGIN
        if row.status:
            tag = row.status.upper()
            pen.text((_BAR_END, top + 38), tag, _TAGS[row.status], font(22), "rs")
            room -= font(22).getlength(tag) + 14
        name = label(row.name, f"Player {seat + 1}", font(30), room)
        pen.text((_MARGIN, top + 38), name, _DIM if out else _INK, font(30), "ls")

        upper, lower = top + 52, top + 84
        pen.rectangle((_MARGIN, upper, _BAR_END, lower), _TRACK)
        if row.percent:
            pen.rectangle((_MARGIN, upper, self._x(row.percent), lower), heat)
        if row.gained:
            fresh = (self._x(row.percent - row.gained), upper, self._x(row.percent), lower)
            pen.rectangle(fresh, _mix(heat, _INK, 0.6))
            pen.text((_WIDTH - _MARGIN, top + 30), f"+{row.gained}", _INK, font(24), "rs")
        mark = self._x(self.critical_over)
        pen.line((mark, upper, mark, lower), _BACK, 3)
        pen.text((_WIDTH - _MARGIN, lower), f"{row.percent}%", heat, font(52), "rs")

    def _x(self, percent: int) -> float:
        return _MARGIN + (_BAR_END - _MARGIN) * min(percent / self.knockout_at, 1)

    def _heat(self, percent: int) -> Colour:
        along = min(percent / self.knockout_at, 1) * (len(_HEAT) - 1)
        step = min(int(along), len(_HEAT) - 2)
        return _mix(_HEAT[step], _HEAT[step + 1], along - step)


def _mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
