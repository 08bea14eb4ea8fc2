"""The scoreboard: a row for each player, with a bar for each counter."""

from collections.abc import Sequence
from typing import Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from bot.strokes import GOLD, ICE, INK, MUTED, RED, SLATE, WHITE, burst, lettering, mix, stamp
from rules.freeform.game import FreeForm
from rules.freeform.state import Changed, Event, State
from rules.values import Frozen

_WIDTH, _MARGIN, _HEAD, _GAP = 720, 20, 62, 12
_GREEN = "#5fe39a"
_COLOURS = (GOLD, ICE, "#ff9ecb", _GREEN)
_CARD = mix(INK, SLATE, 0.45)

Box = tuple[float, float, float, float]


class Column(Frozen):
    name: str
    start: int
    values: tuple[int, ...]
    changes: tuple[int, ...]


class Scoreboard(Scene):
    kind = "freeform.scoreboard"
    names: tuple[str, ...]
    columns: tuple[Column, ...]
    out: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    @classmethod
    def of(
        cls, game: FreeForm, state: State, events: Sequence[Event], winners: tuple[int, ...]
    ) -> Self:
        by = {e.counter.id: dict(e.by) for e in events if isinstance(e, Changed)}
        columns = [
            Column(
                name=game.writing.counter(counter),
                start=counter.start,
                values=counter.values,
                changes=tuple(by.get(counter.id, {}).get(n, 0) for n in range(len(game.players))),
            )
            for counter in state.counters
        ]
        names = tuple(player.name for player in game.players)
        return cls(names=names, columns=tuple(columns), out=state.out, winners=winners)

    def alt(self) -> str:
        rows = (
            f"{name}{' (out)' * (seat in self.out)}: "
            + ", ".join(f"{column.name} {column.values[seat]:,}" for column in self.columns)
            for seat, name in enumerate(self.names)
        )
        return f"A scoreboard. {'. '.join(rows)}."

    def draw(self) -> Image.Image:
        height = 76 if len(self.names) <= 6 else 46
        image = Image.new("RGB", (_WIDTH, _HEAD + height * len(self.names) + _MARGIN - 8), INK)
        pen, size = ImageDraw.Draw(image), 30 if height > 50 else 22
        left = 280 if len(self.columns) < 3 else 220
        span = (_WIDTH - _MARGIN - left) / len(self.columns)
        for number, column in enumerate(self.columns):
            face = font(26 if len(self.columns) < 3 else 19)
            title = label(column.name, f"Counter {number + 1}", face, span - _GAP)
            middle = left + span * number + (span - _GAP) / 2
            pen.text((middle, _HEAD / 2 + 2), title, _COLOURS[number], face, "mm")
        for seat in range(len(self.names)):
            top, bottom = _HEAD + height * seat, _HEAD + height * (seat + 1) - 8
            pen.rounded_rectangle((_MARGIN, top, _WIDTH - _MARGIN, bottom), 12, _CARD)
            self._name(image, seat, (_MARGIN + 14, top, left - _GAP, bottom), size)
            for number in range(len(self.columns)):
                edge, inset = left + span * number, height / 8
                box = (edge, top + inset, edge + span - _GAP, bottom - inset)
                self._bar(image, seat, number, box, size - 6 * (len(self.columns) > 2))
        return image

    def _name(self, image: Image.Image, seat: int, box: Box, size: int) -> None:
        left, top, right, bottom = box
        pen, face, middle = ImageDraw.Draw(image), font(size), (top + bottom) / 2
        if seat in self.winners:
            stamp(image, burst(size * 2 // 3, GOLD, 5), left + size / 2, middle)
            left += size + 10
        name = label(self.names[seat], f"Player {seat + 1}", face, right - left)
        pen.text((left, middle), name, MUTED if seat in self.out else WHITE, face, "lm")
        if seat in self.out:
            pen.line((left - 4, middle, left + face.getlength(name) + 4, middle), RED, 3)

    def _bar(self, image: Image.Image, seat: int, number: int, box: Box, size: int) -> None:
        """A full bar is the counter's start, or the best that anyone has if that is more."""
        left, top, right, bottom = box
        pen, column, middle = ImageDraw.Draw(image), self.columns[number], (top + bottom) / 2
        value, change = column.values[seat], column.changes[seat]
        pen.rounded_rectangle(box, 8, INK)
        if value > 0:
            filled = max(16, (right - left) * value / max(column.start, *column.values))
            colour = SLATE if seat in self.out else mix(_COLOURS[number], INK, 0.3)
            pen.rounded_rectangle((left, top, left + filled, bottom), 8, colour)
        figure = lettering(_short(value), size, RED if value < 0 else WHITE, 3)
        stamp(image, figure, left + 6 + figure.width / 2, middle)
        tag = lettering(_short(change, "+"), size * 4 // 5, _GREEN if change > 0 else RED)
        if change and figure.width + tag.width + 16 < right - left:
            pen.rounded_rectangle((right - tag.width - 10, top + 3, right - 3, bottom - 3), 6, INK)
            stamp(image, tag, right - 6 - tag.width / 2, middle)


def _short(value: int, sign: str = "") -> str:
    """The message has the whole number."""
    for size, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(value) >= max(size, 10_000):
            return f"{value / size:{sign}.4g}{letter}"
    return f"{value:{sign},}"
