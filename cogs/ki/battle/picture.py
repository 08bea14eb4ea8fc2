"""The ki bars, with the round's moves under them."""

from collections.abc import Sequence
from typing import Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from cogs.ki.battle.move_table import MoveTable
from cogs.ki.battle.palette import GREY, LOST, MARGIN, NIGHT, SIDES, TRACK, WHITE, WIDTH
from rules.ki.effects import wording
from rules.ki.events import Report
from rules.ki.game import Ki
from rules.ki.state import State
from rules.ki.veiling import UNKNOWN
from rules.values import Frozen

_HEAD, _ROW, _BAR = 76, 112, 40
_STATUS = {"down": "knocked out", "killed": "killed", "fled": "fled"}


class Bar(Frozen):
    name: str
    seat: int
    side: int
    power: int
    ki: int
    before: int
    note: str
    effects: tuple[str, ...] = ()
    hidden: bool = False
    """Its stats are secret. `power` is then 1, and `ki` and `before` say only if it stands."""

    @property
    def in_words(self) -> str:
        return "with hidden ki" if self.hidden else f"{self.ki:,} of {self.power:,} ki"

    @property
    def notes(self) -> list[str]:
        return [*filter(None, (self.note, *self.effects))]


class KiBars(Scene):
    kind = "ki-bars"

    title: str
    bars: tuple[Bar, ...]
    moves: MoveTable | None = None

    @classmethod
    def of_round(cls, game: Ki, state: State, report: Report | None, *, playing: bool) -> Self:
        """The round that has just been figured, or else the one being posted."""
        title = f"After round {report.round}" if report else f"Round {state.round}"
        bars = cls.of(game, state, title, _ki_before(game, state, report) if report else ())
        return bars.model_copy(update={"moves": MoveTable.of(game, state, report, playing=playing)})

    @classmethod
    def of(cls, game: Ki, state: State, title: str, before: Sequence[int] = ()) -> Self:
        """`before` has the ki that each seat began the round with."""
        bars = []
        for seat in (*state.party(0), *state.party(1)):
            player, fighter = game.players[seat], state.fighters[seat]
            charge = f"{fighter.charge.percent}% charged" if fighter.charge else ""
            hidden, stands = seat in game.setup.secret, int(fighter.ki > 0)
            bars.append(
                Bar(
                    name=player.name,
                    seat=seat,
                    side=fighter.side,
                    power=1 if hidden else game.setup.full(seat, fighter.form),
                    ki=stands if hidden else fighter.ki,
                    before=stands if hidden else before[seat] if before else fighter.ki,
                    note=_STATUS.get(
                        fighter.status, ", ".join(filter(None, [fighter.form, charge]))
                    ),
                    effects=tuple(wording.labels(fighter, game.setup.secret)),
                    hidden=hidden,
                )
            )
        return cls(title=title, bars=tuple(bars))

    def alt(self) -> str:
        bars = (", ".join([f"{bar.name} {bar.in_words}", *bar.notes]) for bar in self.bars)
        moves = self.moves.alt() if self.moves else ""
        return f"{self.title}. Ki bars: {'; '.join(bars)}. {moves}".strip()

    def draw(self) -> Image.Image:
        bottom = _HEAD + _ROW * len(self.bars) + 8
        image = Image.new("RGB", (WIDTH, bottom + (self.moves.height if self.moves else 0)), NIGHT)
        pen = ImageDraw.Draw(image)
        pen.text((WIDTH / 2, 40), self.title.upper(), GREY, font(28), anchor="mm")
        for row, bar in enumerate(self.bars):
            _draw_bar(pen, bar, _HEAD + row * _ROW)
        if self.moves:
            self.moves.draw(pen, bottom)
        return image


def _ki_before(game: Ki, state: State, report: Report) -> list[int]:
    """The ki that each seat began a round with, on the scale of the form that they are in now."""
    setup = game.setup
    return [
        ki * setup.full(seat, state.fighters[seat].form) // setup.full(seat, form)
        for seat, (ki, form) in enumerate(zip(report.ki_before, report.forms_before, strict=True))
    ]


def _draw_bar(pen: ImageDraw.ImageDraw, bar: Bar, top: int) -> None:
    left, right = MARGIN, WIDTH - MARGIN
    colour, shine = SIDES[bar.side]
    figures = UNKNOWN if bar.hidden else f"{_short(bar.ki)} / {_short(bar.power)}"
    pen.text((right, top + 34), figures, WHITE, font(30), anchor="rs")
    room = right - left - font(30).getlength(figures) - 24
    name = label(bar.name, f"Fighter {bar.seat + 1}", font(32), room)
    pen.text((left, top + 34), name, colour if bar.ki else GREY, font(32), anchor="ls")

    top += 48
    pen.rounded_rectangle((left, top, right, top + _BAR), 8, TRACK)
    for amount, fill in ((bar.before, LOST), (bar.ki, GREY if bar.hidden else colour)):
        if amount:
            end = left + max(8, (right - left) * amount // bar.power)
            pen.rounded_rectangle((left, top, end, top + _BAR), 8, fill)
            if fill == colour and end - left > 24:
                pen.rounded_rectangle((left + 8, top + 6, end - 8, top + 11), 3, shine)
    lost = f"−{_short(bar.before - bar.ki)}" if bar.before > bar.ki else ""
    lost = lost or f"+{_short(bar.ki - bar.before)}" * (bar.ki > bar.before)
    note = "   ".join(filter(None, (label(", ".join(bar.notes).upper(), "", font(26), 460), lost)))
    middle = (right - 12, top + _BAR / 2)
    pen.text(middle, note, WHITE, font(26), anchor="rm", stroke_width=3, stroke_fill=NIGHT)


def _short(amount: int) -> str:
    for size, letter in ((10**15, "Q"), (10**12, "T"), (10**9, "B"), (10**6, "M")):
        if amount >= size:
            return f"{amount / size:,.1f}{letter}"
    return f"{amount:,}"
