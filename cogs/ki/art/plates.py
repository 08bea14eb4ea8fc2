"""A fighter's name, ki bar and conditions: large in a duel, and as a card among several."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import font, label
from bot.strokes import GOLD, ICE, INK, MUTED, RED, SLATE, WHITE, lettering, stamp
from cogs.ki.art import energy, heads
from cogs.ki.art.palette import GREEN, LOST, PANEL, SIDES, short
from rules.values import Frozen

CHIP = 30
"""The height of a line of chips."""
_CHIP_LINES, _FACE = 3, 88
_OUT = ("knocked out", "killed")


class Bar(Frozen):
    """One fighter. If their stats are `hidden`, the three amounts are all 0."""

    name: str
    seat: int
    side: int
    power: int
    ki: int
    before: int
    note: str
    """How they left the battle, if they have. Scenes of 0.2.0 have the form and charge here too."""
    effects: tuple[str, ...] = ()
    form: str = ""
    charge: int = 0
    hidden: bool = False
    won: bool = False
    due: bool = False
    """Whether it is their turn to post."""
    deed: str = ""
    """Their newest move or, after a round, their best attack."""

    @property
    def notes(self) -> list[str]:
        return [text for text, _ in self.chips]

    @property
    def chips(self) -> list[tuple[str, str]]:
        """Each thing that holds for them, with a colour for it."""
        charge = f"{self.charge}% charged" * bool(self.charge)
        chips = [("winner" * self.won, GOLD), (self.note, RED if self.out else MUTED)]
        chips += [(self.form, GOLD), (charge, SIDES[self.side][1])]
        chips += [(effect, ICE) for effect in self.effects]
        return [chip for chip in chips if chip[0]]

    @property
    def out(self) -> bool:
        return self.note in _OUT

    def shown_name(self, size: int, room: float) -> str:
        """A long name keeps the number on its end, which tells it from its namesakes."""
        first, _, last = self.name.rpartition(" ")
        plain, face = f"Fighter {self.seat + 1}", font(size)
        if first and last.strip("(#)").isascii() and last.strip("(#)").isdigit() and len(last) < 5:
            return f"{label(first, 'Fighter', face, room - face.getlength(f' {last}'))} {last}"
        return label(self.name, plain, face, room)


@dataclass(frozen=True)
class Plate:
    """The room that one fighter's name, bar and chips have."""

    bar: Bar
    left: int
    width: int

    @property
    def chip_lines(self) -> list[list[Image.Image]]:
        """What does not fit in the last line is counted."""
        lines: list[list[Image.Image]] = []
        chips = self.bar.chips
        for place, (text, colour) in enumerate(chips):
            chip = _chip(text, colour, self.width)
            if not lines or sum(each.width + 4 for each in lines[-1]) + chip.width > self.width:
                lines.append([])
            more = len(chips) - place
            if len(lines) == _CHIP_LINES + 1 and more > 1:
                lines[-1].append(_chip(f"and {more} more", MUTED, self.width))
                break
            lines[-1].append(chip)
        return lines

    def put(self, image: Image.Image, sprite: Image.Image, along: float, y: float) -> None:
        """Stamp a sprite at a distance from the edge that belongs to the fighter's side."""
        along += sprite.width / 2
        stamp(image, sprite, self.left + (self.width - along if self.bar.side else along), y)

    def draw_name(self, image: Image.Image, y: float, size: int) -> None:
        bar, room = self.bar, self.width
        if change := bar.ki - bar.before:
            text = f"{'+' if change > 0 else '−'}{short(abs(change))}"
            sprite = lettering(text, size - 3, GREEN if change > 0 else "#ff8794")
            room -= sprite.width
            self.put(image, sprite, room, y)
        colour = MUTED if bar.out else SIDES[bar.side][0]
        self.put(image, lettering(bar.shown_name(size, room - 8), size, colour), 0, y)

    def draw_bar(self, image: Image.Image, top: int, height: int) -> None:
        bar, pen, right = self.bar, ImageDraw.Draw(image), self.left + self.width
        pen.rectangle((self.left, top, right, top + height), SLATE, MUTED, 2)
        if bar.hidden:
            for x in range(self.left + 6, right - 20, 22):
                pen.line((x, top + height - 3, x + 14, top + 3), "#6d6396", 6)
        # What was lost in the round is a thin strip, so that it differs by more than its colour.
        for amount, fill, inset in (
            (bar.before, LOST, height - 9),
            (bar.ki, SIDES[bar.side][0], 3),
        ):
            if amount:
                length = max(4, (self.width - 6) * min(amount, bar.power) // bar.power)
                start = right - 3 - length if bar.side else self.left + 3
                pen.rectangle((start, top + inset, start + length, top + height - 3), fill)
        figures = "ki hidden" if bar.hidden else f"{short(bar.ki)} / {short(bar.power)}"
        self.put(image, lettering(figures, height - 6, WHITE, 3), 4, top + height / 2 + 1)

    def draw_chips(self, image: Image.Image, top: float) -> None:
        for number, line in enumerate(self.chip_lines):
            along = 0
            for chip in line:
                self.put(image, chip, along, top + CHIP * (number + 0.5))
                along += chip.width + 4


@dataclass(frozen=True)
class Card:
    """One of several fighters, with their face on their own side's edge."""

    bar: Bar
    left: int
    width: int

    @property
    def plate(self) -> Plate:
        return Plate(self.bar, self.left + (8 if self.bar.side else _FACE), self.width - _FACE - 8)

    @property
    def height(self) -> int:
        return max(88, 68 + 26 * bool(self.bar.deed) + CHIP * len(self.plate.chip_lines))

    def draw(self, image: Image.Image, top: int, height: int, upload: bytes) -> None:
        bar, plate, pen = self.bar, self.plate, ImageDraw.Draw(image)
        box = (self.left, top, self.left + self.width, top + height)
        pen.rectangle(box, PANEL, SIDES[bar.side][0] if bar.due else None, 2)
        x = self.left + (self.width - _FACE / 2 if bar.side else _FACE / 2)
        if bar.form:
            stamp(image, energy.aura(0.68), x, top + 46)
        if upload:
            stamp(image, heads.portrait(upload, bar.side, 72, bar.out), x, top + 45)
        else:
            mood: heads.Mood = "out" if bar.out else "calm"
            stamp(image, heads.head(bar.seat, bar.side, mood, bool(bar.form), 1), x, top + 50)
        if bar.charge:
            orb = energy.orb(bar.side, energy.blast_radius(bar.charge) // 4 + 4)
            stamp(image, orb, x + (-24 if bar.side else 24), top + 66)
        if bar.due:
            stamp(image, lettering("NEXT", 21, WHITE, 3), x, top + min(height - 13, 90))
        plate.draw_name(image, top + 18, 25)
        plate.draw_bar(image, top + 35, 27)
        if bar.deed:
            deed = label(bar.deed, "(see the text)", font(21, False), plate.width)
            plate.put(image, lettering(deed, 21, WHITE, bold=False), 0, top + 78)
        plate.draw_chips(image, top + 65 + 26 * bool(bar.deed))


@lru_cache(maxsize=64)
def _chip(text: str, colour: str, room: int) -> Image.Image:
    """A long label is set lighter and then cut, but it keeps the rounds that it has left."""
    face = font(21) if font(21).getlength(text) <= room - 12 else font(20, False)
    what, bracket, lasts = text.rpartition(" (") if text.endswith(")") else (text, "", "")
    lasts = label(bracket + lasts, "", face, room / 2 + 20).strip()
    lasts = f" {lasts}" * bool(lasts)
    text = label(what, "(see the text)", face, room - 12 - face.getlength(lasts)) + lasts
    chip = Image.new("RGBA", (round(face.getlength(text)) + 12, CHIP - 4))
    pen = ImageDraw.Draw(chip)
    pen.rounded_rectangle((0, 0, chip.width - 1, chip.height - 1), 7, colour)
    pen.text((chip.width / 2, chip.height / 2), text, INK, face, "mm")
    return chip
