"""The field: a named card for each of a few creatures, or a crowd of emblems for many."""

import math
from collections import Counter
from statistics import median_low
from typing import NamedTuple, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from cogs.foes.emblems import (
    BACKGROUND,
    FAINT,
    GOLD,
    GONE,
    HEALTH,
    INK,
    LOSS,
    MARGIN,
    PLATE,
    WIDTH,
    die,
    stamp,
)
from rules.foes.content import Content, Emblem
from rules.foes.fight import latest
from rules.foes.state import State
from rules.words import counted, listed

CARDS = 12
"""The most creatures whose names and numbers can still be read on a phone."""

_HEADER = 130
_CARD = 116
_CROWD = 600
_PAIR_SHAPE = 0.58
"""The height of a pair in a crowd, as a share of its width."""
_LEGEND_ROW = 48
_INNER = WIDTH - 2 * MARGIN

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


class Kind(NamedTuple):
    tally: str
    emblem: Emblem
    colour: str


class Token(NamedTuple):
    kind: int
    health: int
    loses: int = 0
    power: str = ""
    name: str = ""
    strength: int = 0


class Field(Scene):
    kind = "foes field"

    title: str
    subtitle: str
    dice: tuple[int, ...]
    kinds: tuple[Kind, ...]
    tokens: tuple[Token, ...]
    """Once there are dice: pair by pair, first striker first, and then whoever sits out."""

    @classmethod
    def of(cls, content: Content, state: State) -> Self:
        shown, survivors = latest(state), state.survivors
        order = [creature.number for creature in survivors]
        losses, powers = {}, {}
        if shown:
            order = [number for bout in shown.bouts for number in (bout.first, bout.second)]
            order += [shown.sitter] if shown.sitter else []
        if shown and state.draw:
            losses = {n: bout.loss(n) for bout in shown.bouts for n in (bout.first, bout.second)}
            powers = {g.holder: g.power.name.title() for g in shown.grants if g.status != "wasted"}
        tokens = []
        for number in order:
            creature = state.creature(number)
            named = (creature.name, creature.strength) if len(order) <= CARDS else ("", 0)
            power = powers.get(number, "") if creature.health else ""
            tokens.append(
                Token(creature.kind, creature.health, losses.get(number, 0), power, *named)
            )
        alive = Counter(creature.kind for creature in survivors)
        happening = {"roll": "fought", "power": "powers drawn", "fight": "forecast"}[state.stage]
        return cls(
            title=f"Round {shown.number}: {happening}" if shown else "Fighting Foes",
            subtitle=f"{len(survivors):,} of {len(state.creatures):,} standing",
            dice=shown.dice if shown else (),
            kinds=tuple(
                Kind(counted(alive[index], kind.name, kind.plural), kind.emblem, kind.colour)
                for index, kind in enumerate(content.types)
            ),
            tokens=tuple(tokens),
        )

    def alt(self) -> str:
        dice = " The dice show {} and {}.".format(*self.dice) if self.dice else ""
        kinds = listed([kind.tally for kind in self.kinds])
        named = "; ".join(
            f"{t.name}, " + (f"strength {t.strength}, health {t.health}" if t.health else "out")
            for t in self.tokens
            if t.name
        )
        return f"{self.title}.{dice} {self.subtitle}: {kinds}. {named}".strip()

    def draw(self) -> Image.Image:
        pairs = math.ceil(len(self.tokens) / 2)
        cards = len(self.tokens) <= CARDS
        # The fewest pairs across that keep a crowd to about its usual height.
        across = 1 if cards else math.ceil(math.sqrt(pairs * _INNER * _PAIR_SHAPE / _CROWD))
        width = _INNER / across
        height = _CARD if cards else width * _PAIR_SHAPE
        legend = _HEADER + math.ceil(math.ceil(pairs / across) * height) + 12
        rows = math.ceil(len(self.kinds) / 2) + 1
        image = Image.new("RGB", (WIDTH, legend + rows * _LEGEND_ROW + 12), BACKGROUND)
        pen = ImageDraw.Draw(image)
        self._header(pen)
        # One giant must not shrink every other bar, so its own is cut off instead.
        healths = [token.health for token in self.tokens if token.health]
        full = min(max(healths), 2 * median_low(healths))
        for pair in range(pairs):
            row, column = divmod(pair, across)
            x, y = MARGIN + column * width, _HEADER + row * height
            members = self.tokens[2 * pair : 2 * pair + 2]
            gap = 8 if cards else max(2.0, width / 16)
            half = (width - gap) / 2
            if self.dice:
                right = x + half * (2 if cards else len(members))
                pen.rounded_rectangle((x, y, right, y + height - gap), gap * 1.5, PLATE)
            for place, token in enumerate(members):
                put = self._card if cards else self._emblem
                put(image, pen, token, (x + place * half, y, half, height - gap), full)
            if cards and self.dice and len(members) == 1:
                pen.text((x + half * 1.5, y + 54), "sits out", FAINT, font(30, False), "mm")
        self._legend(image, pen, legend)
        return image

    def _header(self, pen: ImageDraw.ImageDraw) -> None:
        room = _INNER - 88 * len(self.dice)
        size = next((s for s in (44, 38) if font(s).getlength(self.title) < room), 32)
        pen.text((MARGIN, 58), self.title, INK, font(size), "ls")
        pen.text((MARGIN, 104), self.subtitle, FAINT, font(32, False), "ls")
        for place, face in enumerate(self.dice):
            colour = GOLD if len(set(self.dice)) == 1 else INK
            die(pen, face, colour, WIDTH - MARGIN - 164 + 88 * place, 26, 76)

    def _card(
        self, image: Image.Image, pen: ImageDraw.ImageDraw, token: Token, box: Box, full: int
    ) -> None:
        x, y, width, _ = box
        kind, ink = self.kinds[token.kind], INK if token.health else FAINT
        stamp(image, kind.emblem, kind.colour if token.health else GONE, x + 10, y + 10, 58)
        name = label(token.name, "Creature", font(28), width - 84)
        pen.text((x + 78, y + 36), name, ink, font(28), "ls")
        if not token.health:
            _cross(pen, x + 10, y + 10, 58)
            pen.text((x + 78, y + 68), "eliminated", LOSS, font(25, False), "ls")
            return
        stats = f"STR {token.strength}  HP {token.health}"
        pen.text((x + 78, y + 68), stats, INK, font(25, False), "ls")
        note = f"−{token.loses}" if token.loses else ""
        right = x + width - 14
        for text, colour in ((note, LOSS), (token.power, GOLD)):
            if text:
                pen.text((right, y + 99), text, colour, font(25), "rs")
                right -= font(25).getlength(text) + 10
        # Every bar has the same scale, so a power's name shortens them all.
        length = 110 if any(other.power for other in self.tokens) else 230
        _bar(pen, token, (x + 12, y + 82, length, 16), full)

    def _emblem(
        self, image: Image.Image, pen: ImageDraw.ImageDraw, token: Token, box: Box, full: int
    ) -> None:
        x, y, width, height = box
        kind, size = self.kinds[token.kind], round(width * 0.8)
        left, top = x + (width - size) / 2, y + width * 0.06
        if token.power:
            pen.rounded_rectangle((x, y, x + width, y + height), width / 6, GOLD)
        colour = BACKGROUND if token.power else kind.colour if token.health else GONE
        stamp(image, kind.emblem, colour, left, top, size)
        if token.health:
            _bar(pen, token, (left, y + height * 0.83, size, height * 0.11), full)
        else:
            _cross(pen, left, top, size)

    def _keys(self) -> list[tuple[str, str]]:
        keys = [(HEALTH, "health")]
        if any(token.loses for token in self.tokens):
            keys.append((LOSS, "health it will lose"))
        if any(token.power for token in self.tokens):
            keys.append((GOLD, "power"))
        return keys

    def _legend(self, image: Image.Image, pen: ImageDraw.ImageDraw, top: int) -> None:
        for index, kind in enumerate(self.kinds):
            row, column = divmod(index, 2)
            x, y = MARGIN + column * _INNER / 2, top + row * _LEGEND_ROW
            stamp(image, kind.emblem, kind.colour, x, y, 40)
            tally = label(kind.tally, kind.tally.split()[0], font(30), _INNER / 2 - 56)
            pen.text((x + 52, y + 21), tally, INK, font(30), "lm")
        x, y = MARGIN, top + math.ceil(len(self.kinds) / 2) * _LEGEND_ROW + 21
        for colour, meaning in self._keys():
            pen.rectangle((x + 4, y - 7, x + 36, y + 7), colour)
            pen.text((x + 46, y), meaning, FAINT, font(26, False), "lm")
            x += 70 + font(26, False).getlength(meaning)


def _bar(pen: ImageDraw.ImageDraw, token: Token, box: Box, full: int) -> None:
    x, y, width, height = box
    scale = width / max(full, token.health)
    pen.rectangle((x, y, x + width, y + height), BACKGROUND)
    if token.loses:
        pen.rectangle((x, y, x + token.health * scale, y + height), LOSS)
    if token.health > token.loses:
        pen.rectangle((x, y, x + (token.health - token.loses) * scale, y + height), HEALTH)
    if token.health > full:
        cut = x + width * 0.8
        pen.line((cut + height / 3, y, cut - height / 3, y + height), BACKGROUND, round(height / 3))


def _cross(pen: ImageDraw.ImageDraw, x: float, y: float, size: int) -> None:
    near, far = size * 0.2, size * 0.8
    for top, bottom in ((near, far), (far, near)):
        pen.line((x + near, y + top, x + far, y + bottom), LOSS, max(1, round(size / 12)))
