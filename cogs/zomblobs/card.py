"""The picture of a unit's card."""

from textwrap import wrap
from typing import ClassVar, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from bot.strokes import GOLD, INK, MUTED, SLATE, WHITE, stamp
from cogs.zomblobs.creatures import Look, creature
from cogs.zomblobs.sprites import HEAT, PAPER
from rules.values import Frozen
from rules.zomblobs.cards import COLDEST, HOTTEST, Card
from rules.zomblobs.content import Content
from rules.zomblobs.wording import action_text, aura_text, price_text, trait_text

_WIDTH, _EDGE, _LINE = 720, 24, 34
_BANNERS = ("#3f7d2c", "#23649e", "#a8481c", "#6b3fa0")


class Slot(Frozen):
    """An aura or an Action, in words."""

    name: str
    price: str
    text: str

    @property
    def lines(self) -> list[str]:
        return wrap(self.text, 44)


class UnitCard(Scene):
    kind: ClassVar[str] = "zomblobs.card"

    card: Card
    breed: str
    banner: str
    quirks: str
    slots: tuple[Slot, ...]
    look: Look | None = None
    """None in a scene that was stored before units were drawn as creatures."""

    @classmethod
    def of(cls, content: Content, card: Card) -> Self:
        breed = content.breed_of[card.name]
        place = [other.name for other in content.breeds].index(breed)
        auras = (Slot(name=a.name, price="Aura, always on", text=aura_text(a)) for a in card.auras)
        actions = (
            Slot(name=action.name, price=price_text(action), text=action_text(content, action))
            for action in card.actions
        )
        return cls(
            card=card,
            breed=breed,
            banner=_BANNERS[place % len(_BANNERS)],
            quirks="; ".join(trait_text(quirk) for quirk in card.quirks),
            slots=(*auras, *actions),
            look=Look.of(content, card),
        )

    @property
    def attributes(self) -> dict[str, int]:
        card = self.card
        defences = {"MDEF": card.mdef, "RDEF": card.rdef, "WILL": card.will}
        return {"Health": card.health, "Speed": card.speed} | defences

    def facts(self) -> list[str]:
        """Everything on the card but its name, as plain lines."""
        card = self.card
        return [
            f"{self.breed} {card.role} unit, Value {card.value}",
            ", ".join(f"{name} {number}" for name, number in self.attributes.items()),
            f"Heat: Norm {card.norm}, Fever {card.fever}, Coma {card.coma}",
            f"Quirk: {self.quirks}",
            *(f"{slot.name} ({slot.price}): {slot.text}" for slot in self.slots),
            f"A unit that absorbs it learns {card.last_action.name}",
        ]

    def alt(self) -> str:
        return f"The card of {self.card.name}. {'. '.join(self.facts())}."

    def draw(self) -> Image.Image:
        quirks = wrap(f"Quirk: {self.quirks}", 46)
        slots = sum(76 + _LINE * len(slot.lines) for slot in self.slots)
        image = Image.new("RGB", (_WIDTH, 470 + _LINE * len(quirks) + slots), INK)
        pen = ImageDraw.Draw(image)
        pen.rectangle((0, 0, _WIDTH, 124), self.banner)
        pen.text((_EDGE, 14), label(self.card.name, "Unit", font(52), 540), WHITE, font(52))
        kind = label(f"{self.breed} · {self.card.role}", self.card.role, font(28), 540)
        pen.text((_EDGE, 78), kind, WHITE, font(28, bold=False))
        if self.look:
            stamp(image, creature(self.look, False, 1.5), _WIDTH - 86, 68)
        y = _paragraph(pen, quirks, _EDGE, 140, WHITE) + 14
        y = self._draw_heat(pen, self._draw_attributes(pen, y))
        for slot in self.slots:
            y = _draw_slot(pen, slot, y, gold=slot is self.slots[-1])
        note = "Gold: taught by absorption"
        pen.text((_EDGE, y + 32), note, GOLD, font(24, bold=False), "lm")
        pen.rounded_rectangle((_WIDTH - 214, y + 4, _WIDTH - _EDGE, y + 60), 10, self.banner)
        pen.text((_WIDTH - 119, y + 32), f"Value {self.card.value}", WHITE, font(32), "mm")
        return image

    def _draw_attributes(self, pen: ImageDraw.ImageDraw, y: int) -> int:
        for place, (name, number) in enumerate(self.attributes.items()):
            x = _EDGE + place * 136
            pen.rounded_rectangle((x, y, x + 128, y + 100), 10, SLATE)
            pen.text((x + 64, y + 22), name, MUTED, font(24), "mm")
            pen.text((x + 64, y + 66), str(number), WHITE, font(48), "mm")
        return y + 116

    def _draw_heat(self, pen: ImageDraw.ImageDraw, y: int) -> int:
        card = self.card
        for heat in range(COLDEST, HOTTEST + 1):
            x = _EDGE + (heat - COLDEST) * 56
            fill, ink = HEAT[card.condition(heat)]
            pen.rectangle((x, y, x + 53, y + 52), fill, SLATE)
            if heat == card.norm:
                pen.circle((x + 27, y + 26), 23, WHITE, INK, 3)
            pen.text((x + 27, y + 26), str(heat), ink, font(26), "mm")
        marks = f"Heat:  Norm {card.norm} · Fever {card.fever} · Coma {card.coma}"
        pen.text((_WIDTH / 2, y + 78), marks, WHITE, font(26, bold=False), "mm")
        return y + 114


def _draw_slot(pen: ImageDraw.ImageDraw, slot: Slot, y: int, gold: bool) -> int:
    bottom = y + 64 + _LINE * len(slot.lines)
    box = (_EDGE, y, _WIDTH - _EDGE, bottom)
    pen.rounded_rectangle(box, 12, PAPER, GOLD if gold else None, 9)
    price = font(24, bold=False)
    room = _WIDTH - 2 * _EDGE - 50 - price.getlength(slot.price)
    pen.text((_EDGE + 20, y + 32), label(slot.name, "Action", font(30), room), INK, font(30), "lm")
    pen.text((_WIDTH - _EDGE - 20, y + 32), slot.price, INK, price, "rm")
    _paragraph(pen, slot.lines, _EDGE + 20, y + 54, INK)
    return bottom + 12


def _paragraph(pen: ImageDraw.ImageDraw, lines: list[str], x: int, y: int, colour: str) -> int:
    face = font(26, bold=False)
    for line in lines:
        # A quirk may name a server's own breed, in letters that the font lacks.
        words = " ".join(label(word, "?", face, _WIDTH) for word in line.split())
        pen.text((x, y), label(words, "", face, _WIDTH - x - _EDGE), colour, face)
        y += _LINE
    return y
