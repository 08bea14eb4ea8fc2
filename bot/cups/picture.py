"""A page of a bracket or of a table, narrow enough to read on a phone."""

from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from data.namesakes import split_tag

WIDTH, MARGIN = 780, 18
_HEADER, _LINE, _GAP = 140, 40, 26
_BACKGROUND, _PLATE, _INK, _FAINT, _GOLD = "#1e2030", "#33374f", "#f1f2f8", "#9ba1bd", "#ffcf4a"
_COLOURS = {"won": _GOLD, "lost": _FAINT, "open": _INK}


class Name(NamedTuple):
    text: str = ""
    seed: int = 0
    """From 1. With 0, the text is no entrant's name."""
    state: Literal["won", "lost", "open"] = "lost"


class Box(NamedTuple):
    column: int
    middle: float
    """How far down the page, from 0 to 1."""
    names: tuple[Name, Name]
    fed_by: tuple[int, ...]
    """The boxes on this page whose winners come here."""


class Bracket(Scene):
    kind = "cup bracket"

    title: str
    subtitle: str
    columns: tuple[str, ...]
    rows: int
    boxes: tuple[Box, ...]

    def alt(self) -> str:
        shown = ", ".join(self.columns)
        return f"The bracket of {self.title}: {shown}. The message lists the same matches."

    def draw(self) -> Image.Image:
        height = self.rows * (2 * _LINE + 16)
        image, pen = _sheet(self.title, self.subtitle, height)
        step = (WIDTH - 2 * MARGIN + _GAP) // len(self.columns)
        width = step - _GAP
        for number, heading in enumerate(self.columns):
            pen.text((MARGIN + number * step, _HEADER - 16), heading, _FAINT, font(22), "lm")
        anchors = [(MARGIN + b.column * step, _HEADER + b.middle * height) for b in self.boxes]
        for box, (x, y) in zip(self.boxes, anchors, strict=True):
            for from_x, from_y in (anchors[number] for number in box.fed_by):
                bend = x - _GAP / 2
                pen.line([(from_x + width, from_y), (bend, from_y), (bend, y), (x, y)], _FAINT, 2)
            pen.rounded_rectangle((x, y - _LINE, x + width, y + _LINE), 8, _PLATE)
            pen.line([(x, y), (x + width, y)], _BACKGROUND, 2)
            for name, line_y in zip(box.names, (y - _LINE / 2, y + _LINE / 2), strict=True):
                _write(pen, name, x + 10, line_y, width - 20)
        return image


class StandingsPicture(Scene):
    kind = "cup table"

    title: str
    subtitle: str
    headings: tuple[str, ...]
    first_place: int
    lines: tuple[tuple[Name, tuple[str, ...]], ...]

    def alt(self) -> str:
        return f"The table of {self.title}. The message lists the same places and points."

    def draw(self) -> Image.Image:
        row = _LINE + 6
        image, pen = _sheet(self.title, self.subtitle, len(self.lines) * row)
        edges = [WIDTH - MARGIN - 10 - back for back in (265, 120, 0)]
        for edge, heading in zip(edges, self.headings, strict=True):
            pen.text((edge, _HEADER - 16), heading, _FAINT, font(20), "rm")
        for number, (name, figures) in enumerate(self.lines):
            top, colour = _HEADER + number * row, _COLOURS[name.state]
            pen.rounded_rectangle((MARGIN, top + 2, WIDTH - MARGIN, top + row - 2), 8, _PLATE)
            y = top + row / 2
            pen.text((MARGIN + 62, y), str(self.first_place + number), _FAINT, font(24), "rm")
            _write(pen, name, MARGIN + 78, y, 305)
            for edge, figure in zip(edges, figures, strict=True):
                pen.text((edge, y), figure, colour, font(24, bold=edge == edges[0]), "rm")
        return image


def _sheet(title: str, subtitle: str, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (WIDTH, _HEADER + height + MARGIN), _BACKGROUND)
    pen, room = ImageDraw.Draw(image), WIDTH - 2 * MARGIN
    pen.text((MARGIN, 38), label(title, "Cup", font(36), room), _INK, font(36), "lm")
    plain = font(24, bold=False)
    pen.text((MARGIN, 80), label(subtitle, "", plain, room), _FAINT, plain, "lm")
    return image, pen


def _write(pen: ImageDraw.ImageDraw, name: Name, x: float, y: float, room: float) -> None:
    face = font(26, bold=name.state == "won")
    text, tag = split_tag(name.text)
    fallback = f"Seed {name.seed}" if name.seed else ""
    text = label(text, fallback, face, room - face.getlength(tag)) + tag
    pen.text((x, y), text, _COLOURS[name.state], face, "lm")
