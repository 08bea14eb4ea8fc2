"""The round's corresponding moves side by side, and whose post is next."""

from dataclasses import replace
from typing import Self

from PIL import ImageDraw

from bot.pictures import font, label
from cogs.ki.battle.palette import GREY, MARGIN, NIGHT, SIDES, TRACK, WIDTH
from rules.game import PLAIN
from rules.ki.combat.order import owed
from rules.ki.events import Report
from rules.ki.game import Ki
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT, Action, State
from rules.ki.text.parse import span
from rules.values import Frozen
from rules.words import clip, listed

_LINE, _GAP, _BANNER, _NUMBER = 42, 6, 68, 44
_COLUMN = (WIDTH - 2 * MARGIN - _NUMBER) // 2


class Cell(Frozen):
    text: str
    due: bool = False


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
    def of(cls, game: Ki, state: State, report: Report | None, *, playing: bool) -> Self:
        due = owed(state) if playing else {}
        posted = report.posted if report else tuple(fighter.posted for fighter in state.fighters)
        rows = []
        for number in range(
            max([*map(len, posted), *(() if report else (n.stop for n in due.values()))], default=0)
        ):
            sides: tuple[list[Cell], ...] = ([], [])
            for seat, moves in enumerate(posted):
                side = state.fighters[seat].side
                who = f"{clip(game.setup.name(seat), 8)}: " * (len(state.party(side)) > 1)
                if number < len(moves):
                    sides[side].append(Cell(text=who + _worded(game, moves[number])))
                elif not report and number in due.get(seat, ()) and number:
                    sides[side].append(Cell(text=f"{who}to post", due=True))
            if number or any(moves[:1] not in ((), (WAIT,)) for moves in posted):
                rows.append(Row(number=number, sides=tuple(map(tuple, sides))))
        if not due:
            return cls(rows=tuple(rows))
        names = listed([clip(game.setup.name(seat), 20) for seat in due])
        numbers = span(max(due.values(), key=len))
        side = state.fighters[next(iter(due))].side
        return cls(rows=tuple(rows), next=f"Next: {names}, {numbers}", next_side=side)

    @property
    def height(self) -> int:
        return sum(row.height for row in self.rows) + _BANNER * bool(self.next) + 14

    def alt(self) -> str:
        rows = [
            f"Move {row.number}: {' against '.join(sides)}."
            for row in self.rows
            if (
                sides := [
                    text
                    for side in row.sides
                    if (text := listed([c.text for c in side if not c.due]))
                ]
            )
        ]
        return " ".join([*rows, f"{self.next}." * bool(self.next)]).strip()

    def draw(self, pen: ImageDraw.ImageDraw, top: int) -> None:
        for row in self.rows:
            middle = top + (row.height - _GAP) / 2
            pen.text((WIDTH / 2, middle), str(row.number), GREY, font(28), anchor="mm")
            for side, cells in enumerate(row.sides):
                for line, cell in enumerate(cells):
                    _draw_cell(pen, cell, side, top + line * _LINE)
            top += row.height
        if self.next:
            box = (MARGIN, top + 12, WIDTH - MARGIN, top + _BANNER - 4)
            pen.rounded_rectangle(box, 10, SIDES[self.next_side][0])
            plain = f"Next: the {'blue' if self.next_side else 'orange'} side"
            text = label(self.next, plain, font(30), WIDTH - 3 * MARGIN)
            pen.text((WIDTH / 2, (box[1] + box[3]) / 2), text, NIGHT, font(30), anchor="mm")


def _worded(game: Ki, action: Action) -> str:
    """As short as it can be: in a duel the target goes without saying."""
    worded = Narrator(game.setup, PLAIN).action(replace(action, struggle=False))
    return worded.replace(" at ", " › ").replace(" for ", " › ") + " ⚡" * action.struggle


def _draw_cell(pen: ImageDraw.ImageDraw, cell: Cell, side: int, top: int) -> None:
    left = WIDTH - MARGIN - _COLUMN if side else MARGIN
    colour, light = SIDES[side]
    box = (left, top, left + _COLUMN, top + _LINE - 2)
    pen.rounded_rectangle(box, 8, NIGHT if cell.due else TRACK, colour if cell.due else None, 2)
    face = next(
        (font(size) for size in (26, 22) if font(size).getlength(cell.text) <= _COLUMN - 16),
        font(19),
    )
    text = label(cell.text, "(see the text)", face, _COLUMN - 16)
    ink = colour if cell.due else GREY if cell.text.endswith("Wait") else light
    pen.text((left + _COLUMN / 2, top + _LINE / 2 - 1), text, ink, face, anchor="mm")
