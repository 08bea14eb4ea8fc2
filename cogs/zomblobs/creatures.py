"""The creatures. A breed decides the body, and a role decides what the creature carries.

Everything is worked out from the card, so a server's own breeds and units are drawn too.
"""

from collections.abc import Callable
from functools import lru_cache
from math import cos, radians, sin
from typing import Literal, Self

from PIL import Image

from bot.strokes import GOLD, ICE, INK, RED, WHITE, Point, Sketch, mix, oval, star
from rules.values import Frozen
from rules.zomblobs.cards import Card
from rules.zomblobs.content import Content

_SHIPPED = {"Zomblob": 0, "Aspirant": 1, "Feral": 2}
"""These breeds keep their bodies wherever they come in a server's list."""
_SKINS = (
    ("#86d445", "#c6d93e", "#4fc98a"),
    ("#7cc4f5", "#c5d3e6", "#8f9cff"),
    ("#ff9442", "#e8b765", "#f2705c"),
    ("#ff8ad1", "#d79bff", "#ffb3b8"),
    ("#e8504f", "#b9763f", "#a069e0"),
    ("#a9a59b", "#c9ab84", "#7fa3a0"),
)
"""For each body, the skins of a role's first, second and third cards."""
_WOOD, _STEEL, _IRON, _BONE = "#b9793f", "#e9f1f7", "#5b6478", "#fff3d6"


class Look(Frozen):
    """It is stored in posts that wait to be sent, so the meaning of its numbers never changes."""

    body: int
    role: Literal["melee", "ranged", "support"]
    variant: int
    """The card's place among its breed's cards of the same role."""
    stout: bool

    @classmethod
    def of(cls, content: Content, card: Card) -> Self:
        breed = content.breed_named(content.breed_of[card.name])
        names = [other.name for other in content.breeds]
        taken = {_SHIPPED.get(name) for name in names}
        spare = [body for body in (3, 4, 5, 0, 1, 2) if body not in taken]
        bodies = _SHIPPED | dict(zip((n for n in names if n not in _SHIPPED), spare, strict=False))
        peers = [other.name for other in breed.units if other.role == card.role]
        return cls(
            body=bodies.get(breed.name, 3),
            role=card.role,
            variant=peers.index(card.name),
            stout=card.health - card.speed > 2,
        )

    @property
    def skin(self) -> str:
        return _SKINS[self.body][self.variant % 3]


@lru_cache(maxsize=64)
def creature(look: Look, asleep: bool = False, scale: float = 1) -> Image.Image:
    """A sprite that looks to the right, 92 pixels square at full scale."""
    painter = _Painter(look, asleep, scale)
    _BODIES[look.body](painter)
    # Cards past a role's third share gear and skin with an earlier one, and have spots as well.
    for spot in range(look.variant // 3):
        painter.disc(-24 + 8 * spot, 16, 3.5, WHITE, 1.5)
    _GEAR[look.role](painter)
    return painter.sprite()


class _Painter(Sketch):
    def __init__(self, look: Look, asleep: bool, scale: float) -> None:
        super().__init__(92, scale)
        self.skin, self.shade = look.skin, mix(look.skin, INK, 0.3)
        self.kind, self.asleep = look.variant % 3, asleep
        self.girth = 28 if look.stout else 24

    def dome(self, ripple: Callable[[int], float] = lambda angle: 0) -> list[Point]:
        """A blob's outline. `ripple` adds to its radius at each angle."""
        outline = []
        for angle in range(0, 360, 10):
            x, y, extra = cos(radians(angle)), sin(radians(angle)), ripple(angle)
            height = 18 if y > 0 else 33
            outline.append((-6 + x * (self.girth + extra), 7 + y * (height + extra)))
        return outline

    def flesh(self, outline: list[Point]) -> None:
        self.shape(outline, self.shade, 0)
        self.shape([(x * 0.88 + 1, y * 0.86 - 2) for x, y in outline], self.skin, 0)
        self.line(outline + outline[:2], width=2.6)

    def eye(self, x: float, y: float, size: float, colour: str = WHITE) -> None:
        if self.asleep:
            self.line([(x - size, y), (x, y + 3), (x + size, y)])
        else:
            self.disc(x, y, size, colour, 1.8)
            self.disc(x + size / 4, y, size * 0.45, INK, 0)

    def zombie(self) -> None:
        """It drips, its brain shows, and its eyes don't match."""
        for x, y in ((-17, -24), (-8, -28), (1, -25)):
            self.disc(x, y, 7.5, "#ff8fb1")
        self.flesh(
            self.dome(lambda a: 4 * sin(radians(a * 9)) if a < 180 else -5 * (250 < a < 290))
        )
        self.eye(-13, -5, 9)
        self.eye(6, -3, 5.5, GOLD)
        self.shape([(-17, 9), (9, 7), (6, 17), (-12, 18)], INK, 0)
        for x in (-12, -1):
            self.shape([(x, 8), (x + 5, 8), (x + 5, 13), (x, 13)], _BONE, 0)

    def knight(self) -> None:
        """A square helmet with a plume and a glowing visor."""
        left, right = -5 - self.girth, self.girth - 7
        self.shape(
            [(-12, -22), (-24, -33), (-8, -38), (2, -32), (1, -22)],
            (RED, GOLD, WHITE)[self.kind],
            2,
        )
        self.flesh(
            [
                (left, 24),
                (left, -13),
                (left + 11, -25),
                (right - 11, -25),
                (right, -13),
                (right, 24),
            ]
        )
        self.shape(
            [
                (left + 5, -11),
                (right - 2, -11),
                (right - 2, 3),
                (2, 3),
                (1, 17),
                (-8, 17),
                (-9, 3),
                (left + 5, 3),
            ],
            INK,
            0,
        )
        for x in (-13, 6):
            self.line([(x - 5, -4), (x + 5, -4)], "#5dfff0", 1.5 if self.asleep else 6)

    def beast(self) -> None:
        """Fur, ears and fangs."""
        for x, out in ((-19, -1), (7, 1)):
            tip = (x + 7 * out, -38 + 4 * (self.kind == 0))
            self.shape(
                [(x - 9, -14), tip, (x + 9, -14)], _BONE if self.kind == 0 else self.shade, 2.2
            )
            if self.kind == 2:
                self.disc(*tip, 4, GOLD)
        self.flesh(self.dome(lambda a: 3 if a % 20 else -2.5))
        for x, inward in ((-14, 1), (5, -1)):
            self.eye(x, -5, 6.5, GOLD)
            self.line([(x - 8 * inward, -14), (x + 8 * inward, -8)], width=4)
        self.shape([(-18, 6), (10, 6), (5, 18), (-13, 18)], INK, 0)
        for x in (-15, 0):
            self.shape([(x, 6), (x + 7, 6), (x + 3.5, 17)], WHITE, 0)

    def jelly(self) -> None:
        """One eye, above a fringe of tentacles."""
        for x in (-24, -12, 0, 12):
            self.rod([(x, 4), (x - 3, 16), (x + 1, 28)], self.shade, 5)
        self.flesh([(x, y * 0.8 - 8) for x, y in self.dome()])
        self.eye(-4, -9, 12)

    def toadstool(self) -> None:
        self.shape(oval(-6, 8, self.girth - 6, 18, 20), _BONE, 2.6)
        self.flesh([(x * 1.15, y * 0.6 - 17) for x, y in self.dome()])
        for x, y in ((-22, -14), (-7, -24), (9, -15)):
            self.disc(x, y, 4.5, WHITE, 0)
        self.eye(-12, 8, 5)
        self.eye(2, 8, 5)

    def boulder(self) -> None:
        wide = self.girth
        self.flesh(
            [
                (-8 - wide, 23),
                (-4 - wide, -8),
                (-22, -30),
                (-13, -19),
                (-4, -35),
                (5, -19),
                (wide - 8, -24),
                (wide - 2, 23),
            ]
        )
        self.eye(-14, -3, 6, ICE)
        self.eye(5, -3, 6, ICE)
        self.line([(-17, 13), (-9, 9), (-2, 15), (8, 10)])

    def melee(self) -> None:
        """A spiked club, a sword or an axe."""
        self.rod([(24, 20), (30, -22)], _WOOD, 4)
        if self.kind == 0:
            self.shape(star(30, -20, 16, 10, 8), _STEEL, 2.2)
        elif self.kind == 1:
            self.shape([(20, 0), (24, -29), (33, -40), (37, -27), (33, 2)], _STEEL, 2.2)
            self.rod([(16, 1), (37, 4)], GOLD, 3)
        else:
            self.shape(
                [
                    (16, -34),
                    (30, -26),
                    (42, -33),
                    (44, -17),
                    (39, -4),
                    (28, -14),
                    (14, -8),
                    (12, -21),
                ],
                _STEEL,
                2.2,
            )
        self.disc(25, 12, 6, self.skin)

    def ranged(self) -> None:
        """A cannon, a bow or a ray gun."""
        if self.kind == 1:
            self.line([(20, -29), (20, 23)], WHITE, 2)
            self.rod([(19, -30), (30, -20), (34, -3), (30, 14), (19, 24)], _WOOD, 4)
            self.rod([(15, -3), (37, -3)], _BONE, 2)
            self.shape([(34, -10), (45, -3), (34, 4)], _STEEL, 1.8)
            return
        barrel = [(11, 4), (27, -21), (43, -9), (24, 15)]
        self.shape(barrel, "#b06cf0" if self.kind else _IRON, 2.4)
        self.rod([(25, -22), (43, -8)], GOLD, 4)
        self.shape(star(37, -28, 9, 4.5, 6), ICE if self.kind else RED, 1.6)
        self.disc(19, 13, 6, self.skin)

    def support(self) -> None:
        """A halo, and a staff with an orb, a star or a flag."""
        halo = oval(-6, -35, 18, 5.5, 16)
        self.rod(halo + halo[:2], GOLD, 3.5)
        self.rod([(27, 24), (29, -22)], _WOOD, 3)
        if self.kind == 0:
            self.disc(29, -19, 11, "#f08cff")
            self.shape(star(29, -19, 9, 3, 4), WHITE, 0)
        elif self.kind == 1:
            self.shape(star(29, -19, 15, 7), GOLD, 2)
        else:
            self.shape([(27, -34), (45, -22), (27, -8)], RED, 2)
        self.disc(26, 10, 6, self.skin)


_BODIES = (
    _Painter.zombie,
    _Painter.knight,
    _Painter.beast,
    _Painter.jelly,
    _Painter.toadstool,
    _Painter.boulder,
)
_GEAR = {"melee": _Painter.melee, "ranged": _Painter.ranged, "support": _Painter.support}
