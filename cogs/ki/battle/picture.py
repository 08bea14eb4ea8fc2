"""Ki's picture: the fighters, the round's clash, and under them the moves or the line-up."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from PIL import Image

from bot.pictures import ALT_LIMIT, Scene
from bot.strokes import GOLD, INK, lettering, stamp
from cogs.ki.art import energy, stage
from cogs.ki.art.palette import MARGIN, WIDTH, short
from cogs.ki.art.plates import CHIP, Bar, Card, Plate
from cogs.ki.art.stage import Act, Actor, Clash, Stage
from cogs.ki.battle.clashes import RoundShown
from cogs.ki.battle.move_table import MoveTable
from data.db.database import Reader
from data.ki import portraits
from rules.ki.combat.order import owed
from rules.ki.effects import wording
from rules.ki.events import Event
from rules.ki.game import Ki
from rules.ki.state import State
from rules.words import clip

_STATUS = {"down": "knocked out", "killed": "killed", "fled": "fled"}
_TITLE, _PLATES, _VERSUS, _GAP = 34, 76, 30, 6
_HALF = (WIDTH - 2 * MARGIN - _GAP) // 2


class KiBars(Scene):
    kind = "ki-bars"

    title: str
    bars: tuple[Bar, ...]
    moves: MoveTable | None = None
    clash: Clash | None = None

    @classmethod
    def of(
        cls, game: Ki, state: State, events: Sequence[Event] = (), *, playing: bool = True
    ) -> Self:
        """The round that the events report, or else the one being posted.

        The scene holds no amount that would give away hidden stats.
        """
        shown = RoundShown(game.setup, state, events)
        due = owed(state) if playing else {}
        return cls(
            title=f"After round {shown.report.round}" if shown.report else f"Round {state.round}",
            bars=tuple(
                _bar(shown, seat, seat in due) for side in (0, 1) for seat in state.party(side)
            ),
            moves=MoveTable.of(shown, due),
            clash=shown.clash(),
        )

    @classmethod
    async def read_portrait(cls, reader: Reader, number: int) -> bytes:
        return await portraits.in_use(reader, number) or b""

    def alt(self) -> str:
        """Details are left out until everyone fits, since Discord cuts long alt text short."""
        moves = self.moves.alt() if self.moves else ""
        for detail in (2, 1, 0):
            sides = [
                "; ".join(self._told(bar, detail) for bar in self._side(side)) for side in (0, 1)
            ]
            said = f"{self.title}. {'. Against them: '.join(sides)}. {self._clash_told()}{moves}"
            if len(said) <= ALT_LIMIT:
                break
        return said.strip()

    def _told(self, bar: Bar, detail: int) -> str:
        ki = f"{bar.ki:,} of {bar.power:,} ki" if detail == 2 else f"{short(bar.ki)} ki"
        notes = bar.notes if detail else [bar.note]
        several = len(self.bars) > 2
        notes += ["to post" * bar.due, bar.deed * (detail == 2)] * several
        first = f"{clip(bar.name, 20 + 10 * detail)} {'with hidden ki' if bar.hidden else ki}"
        return ", ".join(filter(None, [first, *notes]))

    def _clash_told(self) -> str:
        if not self.clash:
            return ""
        parts = []
        for actor in self._actors():
            act = actor.act
            takes = f", taking {act.damage:,}" if act.damage else ", taking a hit" * act.hit
            parts.append(f"{clip(actor.bar.name, 20)} ({act.move or 'no move'}{takes})")
        return f"Pictured is {self.clash.caption.lower()}, {' facing '.join(parts)}. "

    def draw(self) -> Image.Image:
        duel = [len(self._side(side)) for side in (0, 1)] == [1, 1]
        plates = [
            Plate(bar, MARGIN + bar.side * (_HALF + 16), _HALF - 10) for bar in self.bars * duel
        ]
        chips = max((len(plate.chip_lines) for plate in plates), default=0)
        ground = _TITLE + duel * _PLATES + CHIP * chips + stage.HEIGHT
        rows = [] if duel else self._line_up()
        heights = [max(card.height for card in row) if row else _VERSUS - _GAP for row in rows]
        bottom = ground + sum(height + _GAP for height in heights)
        image = Image.new("RGB", (WIDTH, bottom + (self.moves.height if self.moves else 10)), INK)
        image.paste(energy.backdrop(stage.HEIGHT + 90), (0, ground - stage.HEIGHT - 90))
        actors = self._actors()
        if len(actors) == 2:
            clash = self.clash or Clash(acts=(actors[0].act, actors[1].act))
            Stage(image, ground, clash, actors).draw(named=not duel)
        stamp(image, lettering(self.title.upper(), 24), WIDTH / 2, 20)
        for plate in plates:
            plate.draw_name(image, _TITLE + 16, 30)
            plate.draw_bar(image, _TITLE + 38, 32)
            plate.draw_chips(image, _TITLE + _PLATES)
        top = ground + _GAP
        for row, height in zip(rows, heights, strict=True):
            if not row:
                stamp(image, lettering("VS", 26, GOLD), WIDTH / 2, top + height / 2)
            for card in row:
                card.draw(image, top, height, self._upload(card.bar.seat))
            top += height + _GAP
        if self.moves:
            self.moves.draw(image, bottom)
        return image

    def _side(self, side: int) -> list[Bar]:
        return [bar for bar in self.bars if bar.side == side]

    def _upload(self, seat: int) -> bytes:
        return self.uploads[seat] if seat < len(self.uploads) else b""

    def _actors(self) -> list[Actor]:
        """Without a clash, each side is stood for by whoever has the most to show."""
        if self.clash:
            bars = {bar.seat: bar for bar in self.bars}
            return [Actor(bars[act.seat], act, self._upload(act.seat)) for act in self.clash.acts]
        leaders = [
            max(party, key=lambda bar: (not bar.note, bar.charge, bool(bar.form)))
            for side in (0, 1)
            if (party := self._side(side))
        ]
        return [Actor(bar, Act(seat=bar.seat), self._upload(bar.seat)) for bar in leaders]

    def _line_up(self) -> list[list[Card]]:
        """Even sides get a column each. Otherwise an empty row parts one side from the other."""
        columns = (MARGIN, MARGIN + _HALF + _GAP)
        first, second = self._side(0), self._side(1)
        if abs(len(first) - len(second)) < 2:
            pairs = zip_longest(first, second)
            return [[Card(bar, columns[bar.side], _HALF) for bar in pair if bar] for pair in pairs]
        rows: list[list[Card]] = []
        for party in (first, second):
            rows += [[]] * bool(rows)
            for start in range(0, len(party), 2):
                pair = party[start : start + 2]
                width = _HALF if len(party) > 1 else 2 * _HALF + _GAP
                rows.append(
                    [Card(bar, left, width) for bar, left in zip(pair, columns, strict=False)]
                )
        return rows


def _bar(shown: RoundShown, seat: int, due: bool) -> Bar:
    setup, fighter, report = shown.setup, shown.state.fighters[seat], shown.report
    power, ki = setup.full(seat, fighter.form), fighter.ki
    before = ki
    if report and seat < len(report.ki_before):
        # Their ki at the round's start is put on the scale of the form that they are in now.
        before = report.ki_before[seat] * power // setup.full(seat, report.forms_before[seat])
    if hidden := seat in setup.secret:
        power = ki = before = 0
    return Bar(
        name=setup.name(seat),
        seat=seat,
        side=fighter.side,
        power=power,
        ki=ki,
        before=before,
        note=_STATUS.get(fighter.status, ""),
        effects=tuple(wording.labels(fighter, setup.secret)),
        form=fighter.form or "",
        charge=fighter.charge.percent if fighter.charge else 0,
        hidden=hidden,
        won=seat in shown.state.winners,
        due=due,
        deed=shown.deed(seat),
    )
