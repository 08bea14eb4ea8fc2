"""A review's picture: how the two players' chances moved."""

from typing import ClassVar, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from bot.strokes import INK, MUTED, RED, WHITE, lettering, stamp
from cogs.blob.art.ink import SEAT_COLOURS, WIDTH
from rules.blob.solved.review import Review

_HEIGHT = 500
_LEFT, _TOP, _RIGHT, _BOTTOM = 24, 100, WIDTH - 24, 400
_AREAS = ("#1d6e68", "#7d4a33")
_SMOOTH = 2
"""The lines are drawn this much larger and reduced, because Pillow's are jagged."""


class Graph(Scene):
    kind: ClassVar[str] = "blob.review"

    names: tuple[str, str]
    chances: tuple[float, ...]
    """Seat 0's, before each turn and at the end."""
    rounds: dict[int, int]
    """The index of each round's first turn."""
    marks: dict[int, bool]
    """By index, whether each turn that mattered had a mistake."""

    @classmethod
    def of(cls, review: Review, names: tuple[str, str]) -> Self:
        turns = review.turns
        # A forfeit or a verdict gets a step of its own, so that no turn is blamed for it.
        ending = dict.fromkeys([turns[-1].after, review.chance])
        return cls(
            names=names,
            chances=(*(turn.before for turn in turns), *ending),
            rounds={turn.round: index for index, turn in reversed(list(enumerate(turns)))},
            marks={index: turns[index].had_mistake for index in review.key_turns()},
        )

    def alt(self) -> str:
        starts = [
            f"{self.chances[at]:.0%} as round {n} began" for n, at in sorted(self.rounds.items())
        ]
        return (
            f"A graph of {self.names[0]}'s chance against {self.names[1]}, turn by turn: "
            f"{', '.join(starts)}, and {self.chances[-1]:.0%} at the end."
        )

    def draw(self) -> Image.Image:
        canvas = Image.new("RGB", (WIDTH, _HEIGHT), INK)
        canvas.paste(self._plot(), (_LEFT, _TOP))
        for seat, y in enumerate((_BOTTOM + 72, 30)):
            name = label(self.names[seat], f"Player {seat + 1}", font(30), 440)
            words = lettering(f"{name}'s chance", 30, SEAT_COLOURS[seat])
            stamp(canvas, words, _LEFT + words.width / 2, y)
        stamp(canvas, lettering("50%", 24, WHITE, 3), _RIGHT - 36, (_TOP + _BOTTOM) / 2 + 18)
        starts = sorted(self.rounds.items())
        ends = [at for _, at in starts[1:]] + [len(self.chances) - 1]
        for (number, start), end in zip(starts, ends, strict=True):
            left, right = self._x(start), self._x(end)
            words = lettering(f"Round {number}" if right - left > 130 else str(number), 26, MUTED)
            stamp(canvas, words, (left + right) / 2, _BOTTOM + 24)
        self._draw_marks(canvas)
        return canvas

    def _x(self, index: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * index / (len(self.chances) - 1)

    def _y(self, chance: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * chance

    def _plot(self) -> Image.Image:
        width, height = (_RIGHT - _LEFT) * _SMOOTH, (_BOTTOM - _TOP) * _SMOOTH
        plot = Image.new("RGB", (width, height), _AREAS[1])
        pen = ImageDraw.Draw(plot)
        line = [
            ((self._x(index) - _LEFT) * _SMOOTH, (self._y(chance) - _TOP) * _SMOOTH)
            for index, chance in enumerate(self.chances)
        ]
        pen.polygon([(0, height), *line, (width, height)], _AREAS[0])
        pen.line((0, height / 2, width, height / 2), MUTED, 2)
        for x, _ in (line[index] for index in self.rounds.values() if index):
            pen.line((x, 0, x, height), INK, 8)
        pen.line(line, WHITE, 9, "curve")
        return plot.reduce(_SMOOTH)

    def _draw_marks(self, canvas: Image.Image) -> None:
        """The numbers stand in a row above the plot, far enough apart to read.

        A mistake's is square, and a lost guess's is round.
        """
        pen, pitch, x = ImageDraw.Draw(canvas), 46, 0.0
        for number, (index, mistake) in enumerate(sorted(self.marks.items()), 1):
            spot = self._x(index + 0.5), self._y(sum(self.chances[index : index + 2]) / 2)
            x = min(max(spot[0], x + pitch), _RIGHT - pitch * (len(self.marks) - number))
            colour = RED if mistake else WHITE
            pen.line((x, _TOP - 24, spot[0], _TOP, *spot), colour, 2)
            pen.circle(spot, 8, colour, INK, 2)
            badge = (x - 20, _TOP - 46, x + 20, _TOP - 6)
            pen.rounded_rectangle(badge, 2 if mistake else 20, colour)
            stamp(canvas, lettering(str(number), 28, INK), x, _TOP - 26)
