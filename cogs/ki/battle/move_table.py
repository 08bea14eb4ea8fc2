"""A duel's corresponding moves side by side, and whose post is next."""

from collections.abc import Mapping
from typing import Self

from PIL import Image, ImageDraw

from bot.pictures import font, label
from bot.strokes import GOLD, INK, MUTED, WHITE, lettering, stamp
from cogs.ki.art.palette import MARGIN, PANEL, SIDES, WIDTH
from cogs.ki.battle.clashes import RoundShown
from rules.ki.state import WAIT
from rules.ki.text.parse import span
from rules.values import Frozen
from rules.words import clip, listed

_LINE, _GAP, _BANNER, _NUMBER = 36, 3, 52, 34
_COLUMN = (WIDTH - 2 * MARGIN - _NUMBER) // 2
_MOST_NAMED = 2


class Cell(Frozen):
    text: str
    due: bool = False
    result: str = ""

    @property
    def told(self) -> str:
        return f"{self.text} ({self.result})" if self.result else self.text


class Row(Frozen):
    number: int
    sides: tuple[tuple[Cell, ...], ...]

    @property
    def height(self) -> int:
        return _LINE * max(1, *map(len, self.sides)) + _GAP


class MoveTable(Frozen):
    rows: tuple[Row, ...]
    next: str = ""
    next_side: int = 0

    @classmethod
    def of(cls, shown: RoundShown, due: Mapping[int, range]) -> Self:
        """Several fighters' moves would not fit, so their cards stand in for the rows."""
        state = shown.state
        seats = (*state.party(0), *state.party(1))
        rows = _rows(shown, seats, {} if shown.report else due) if len(seats) == 2 else ()
        if not due:
            return cls(rows=rows)
        names = [clip(shown.setup.name(seat), 20) for seat in due]
        who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} fighters"
        numbers = span(max(due.values(), key=len))
        side = state.fighters[next(iter(due))].side
        return cls(rows=rows, next=f"Next: {who}, {numbers}", next_side=side)

    @property
    def height(self) -> int:
        return sum(row.height for row in self.rows) + _BANNER * bool(self.next) + 10

    def alt(self) -> str:
        rows = [
            f"Move {row.number}: {' against '.join(sides)}."
            for row in self.rows
            if (
                sides := [
                    text
                    for side in row.sides
                    if (text := listed([c.told for c in side if not c.due]))
                ]
            )
        ]
        return " ".join([*rows, f"{self.next}." * bool(self.next)]).strip()

    def draw(self, image: Image.Image, top: int) -> None:
        top += 6
        for row in self.rows:
            middle = top + (row.height - _GAP) / 2
            stamp(image, lettering(str(row.number), 26, GOLD), WIDTH / 2, middle)
            for side, cells in enumerate(row.sides):
                for line, cell in enumerate(cells):
                    _draw_cell(image, cell, side, top + line * _LINE)
            top += row.height
        if self.next:
            box = (MARGIN, top + 4, WIDTH - MARGIN, top + _BANNER - 4)
            ImageDraw.Draw(image).rounded_rectangle(box, 12, SIDES[self.next_side][0])
            plain = f"Next: the {'right' if self.next_side else 'left'} side"
            text = label(self.next, plain, font(27), WIDTH - 4 * MARGIN)
            stamp(image, lettering(text, 27, INK), WIDTH / 2, top + _BANNER / 2)


def _rows(shown: RoundShown, seats: tuple[int, ...], due: Mapping[int, range]) -> tuple[Row, ...]:
    def cells(seat: int, number: int) -> tuple[Cell, ...]:
        moves = shown.posted[seat]
        if number < len(moves):
            return (Cell(text=shown.worded(moves[number]), result=shown.result(seat, number)),)
        return (Cell(text="to post", due=True),) * bool(number and number in due.get(seat, ()))

    first = 0 if any(moves[:1] not in ((), (WAIT,)) for moves in shown.posted) else 1
    end = max([*map(len, shown.posted), *(numbers.stop for numbers in due.values())])
    return tuple(
        Row(number=number, sides=tuple(cells(seat, number) for seat in seats))
        for number in range(first, end)
        if not shown.report
        or any(m[number : number + 1] not in ((), (WAIT,)) for m in shown.posted)
    )


def _draw_cell(image: Image.Image, cell: Cell, side: int, top: int) -> None:
    """The move is on the outer edge, and what came of it is towards the middle."""
    left, (colour, light) = WIDTH - MARGIN - _COLUMN if side else MARGIN, SIDES[side]
    box = (left, top, left + _COLUMN, top + _LINE - 1)
    ImageDraw.Draw(image).rectangle(
        box, INK if cell.due else PANEL, colour if cell.due else None, 2
    )
    room, middle, inwards = _COLUMN - 16, top + _LINE / 2, -1 if side else 1
    edge = left + _COLUMN - 6 if side else left + 6
    if cell.result:
        hit = cell.result.startswith("hit")
        result = lettering(cell.result, 21, WHITE if hit else MUTED, bold=hit)
        stamp(image, result, edge + inwards * (_COLUMN - 12 - result.width / 2), middle)
        room -= result.width + 4
    size, bold = (23, True) if font(23).getlength(cell.text) <= room else (21, False)
    text = label(cell.text, "(see the text)", font(size, bold), room)
    ink = colour if cell.due else MUTED if cell.text.endswith("Wait") else light
    move = lettering(text, size, ink, bold=bold)
    stamp(image, move, edge + inwards * move.width / 2, middle)
