"""The picture of a fight: the fighters on their ledges, and under them the last rolls."""

from math import ceil, dist
from typing import ClassVar, Literal

from PIL import Image, ImageDraw, ImageOps

from bot.pictures import Scene, font, label
from bot.strokes import (
    GOLD,
    ICE,
    INK,
    MUTED,
    RED,
    SLATE,
    WHITE,
    Point,
    arrow,
    burst,
    lettering,
    mix,
    stamp,
)
from cogs.brawl import sprites
from cogs.brawl.blows import Blow, Check
from cogs.brawl.sprites import SEAT_COLOURS, WIDTH, Pose
from rules.brawl.turn import PARALYSIS_DIE
from rules.values import Frozen
from rules.words import clip

Status = Literal["", "to move", "paralysed", "KO", "forfeit", "winner"]

_ROLLS_SHOWN = 4
_ROLL_HEIGHT = 74
_BETWEEN_TIERS = 14
_PLATE = 92
"""The height of the ledge under a fighter, which has their name, percent and meter."""
_HEAT = ("#6ed68c", "#ffd650", "#ff9238", "#ff5454")
_TAGS: dict[Status, str] = {"to move": ICE, "paralysed": GOLD, "KO": RED, "winner": GOLD}


class Gauge(Frozen):
    name: str
    percent: int
    gained: int = 0
    """The part of `percent` that the last turn added."""
    status: Status = ""

    @property
    def out(self) -> bool:
        return self.status in ("KO", "forfeit")


class Meters(Scene):
    kind: ClassVar[str] = "brawl"

    rows: tuple[Gauge, ...]
    critical_over: int
    knockout_at: int
    blows: tuple[Blow | Check, ...] = ()

    def alt(self) -> str:
        names = [clip(row.name, 30) for row in self.rows]
        meters = "; ".join(
            f"{name} {row.percent}%" + (f", {row.status}" if row.status else "")
            for name, row in zip(names, self.rows, strict=True)
        )
        rolls = [blow.told(names) for blow in self.blows[-_ROLLS_SHOWN:]]
        return " ".join([f"A brawl, with a knockout at {self.knockout_at}%. {meters}.", *rolls])

    def draw(self) -> Image.Image:
        shown, hidden = self.blows[-_ROLLS_SHOWN:], len(self.blows[:-_ROLLS_SHOWN])
        top = self._tier if len(self.rows) <= 4 else 2 * self._tier + _BETWEEN_TIERS
        image = Image.new(
            "RGB", (WIDTH, top + 34 * bool(hidden) + _ROLL_HEIGHT * len(shown) + 6), INK
        )
        image.paste(sprites.sky(top))
        for seat, target in dict.fromkeys((blow.seat, blow.target) for blow in self._attacks):
            self._draw_arrow(image, seat, target)
        for seat in range(len(self.rows)):
            self._draw_fighter(image, seat)
            self._draw_ledge(image, seat)
        if hidden:
            stamp(
                image,
                lettering(f"The last {len(shown)} of {len(self.blows)} rolls", 24, MUTED),
                WIDTH / 2,
                top + 19,
            )
            top += 34
        pen = ImageDraw.Draw(image)
        for place, blow in enumerate(shown):
            y = top + 3 + _ROLL_HEIGHT * (place + 0.5)
            pen.rounded_rectangle((4, y - 35, WIDTH - 4, y + 35), 12, "#2b2150")
            stamp(image, sprites.head(blow.seat), 40, y)
            name = self._name(blow.seat, 24, 184)
            pen.text((78, y - 16), name, SEAT_COLOURS[blow.seat], font(24), "lm")
            if isinstance(blow, Check):
                self._draw_check(image, blow, y)
            else:
                self._draw_roll(image, blow, y)
        return image

    @property
    def _attacks(self) -> list[Blow]:
        return [blow for blow in self.blows if isinstance(blow, Blow)]

    @property
    def _columns(self) -> int:
        return len(self.rows) if len(self.rows) <= 4 else ceil(len(self.rows) / 2)

    @property
    def _scale(self) -> float:
        return 1.7 if len(self.rows) <= 2 else 0.9

    @property
    def _tier(self) -> int:
        return round(_PLATE + 34 + 112 * self._scale)

    def _feet(self, seat: int) -> Point:
        tier, column = divmod(seat, self._columns)
        count = min(self._columns, len(self.rows) - tier * self._columns)
        x = WIDTH / 2 + (column - (count - 1) / 2) * WIDTH / self._columns
        if self._is_upper(seat):
            return x, self._tier
        return x, (tier + 1) * self._tier + tier * _BETWEEN_TIERS - _PLATE

    def _is_upper(self, seat: int) -> bool:
        """The upper of two tiers has its plates overhead, so that no arrow has to cross one."""
        return seat < self._columns < len(self.rows)

    def _name(self, seat: int, size: int, room: float) -> str:
        return label(self.rows[seat].name, f"Player {seat + 1}", font(size), room)

    def _pose(self, seat: int) -> Pose:
        row = self.rows[seat]
        if row.out or row.status == "winner":
            return "down" if row.out else "cheer"
        for blow in reversed(self._attacks):
            if seat == blow.seat:
                return "strike"
            if seat == blow.target:
                return "hurt" if blow.landed else "dodge"
        return "ready"

    def _side(self, seat: int) -> int:
        """1 if the fighter looks right and -1 if left: at their last rival, or else inwards."""
        rivals = [b.seat + b.target - seat for b in self._attacks if seat in (b.seat, b.target)]
        x = self._feet(seat)[0]
        return 1 if x <= (self._feet(rivals[-1])[0] if rivals else WIDTH / 2) else -1

    def _draw_ledge(self, image: Image.Image, seat: int) -> None:
        row, pen, (x, y) = self.rows[seat], ImageDraw.Draw(image), self._feet(seat)
        half = WIDTH / self._columns / 2 - 6
        if self._is_upper(seat):
            pen.rectangle((x - 44, y, x + 44, y + 6), SEAT_COLOURS[seat])
            y = 0
        pen.rectangle((x - half, y, x + half, y + _PLATE), INK)
        pen.rectangle((x - half, y, x + half, y + 6), SEAT_COLOURS[seat])
        heat, left, right = (
            MUTED if row.out else self._heat(row.percent),
            x - half + 8,
            x + half - 8,
        )
        percent = f"{row.percent}%"
        if self._columns <= 2:
            room = right - left - font(46).getlength(percent) - 10
            pen.text((left, y + 52), self._name(seat, 30, room), WHITE, font(30), "ls")
            pen.text((right, y + 54), percent, heat, font(46), "rs")
        else:
            pen.text((x, y + 22), self._name(seat, 24, right - left), WHITE, font(24), "mm")
            pen.text((x, y + 51), percent, heat, font(32), "mm")

        def along(percent: int) -> float:
            return left + (right - left) * min(percent / self.knockout_at, 1)

        upper, lower = y + 70, y + 84
        pen.rectangle((left, upper, right, lower), SLATE)
        if row.percent:
            pen.rectangle((left, upper, along(row.percent), lower), heat)
        if row.gained:
            pen.rectangle(
                (along(row.percent - row.gained), upper, along(row.percent), lower), WHITE
            )
        mark = along(self.critical_over)
        pen.line((mark, upper, mark, lower), INK, 3)

    def _draw_arrow(self, image: Image.Image, seat: int, target: int) -> None:
        """Each arrow keeps to its own right, so that a blow and its answer do not overlap."""
        (x, y), (u, v) = self._feet(seat), self._feet(target)
        length, scale = dist((x, y), (u, v)), self._scale
        across, down = (u - x) / length, (v - y) / length
        gap, aside = 52 * scale, 16 * scale
        shift = (-down * aside, across * aside - 52 * scale)
        start = (x + across * gap + shift[0], y + down * gap + shift[1])
        end = (u - across * gap + shift[0], v - down * gap + shift[1])
        arrow(image, start, end, SEAT_COLOURS[seat], round(6 + 6 * scale))

    def _draw_fighter(self, image: Image.Image, seat: int) -> None:
        row, (x, y), scale, side = self.rows[seat], self._feet(seat), self._scale, self._side(seat)
        figure = sprites.hero(seat, self._pose(seat), scale)
        figure = figure if side > 0 else ImageOps.mirror(figure)
        stamp(image, figure, x, y - (28 if row.out else 48) * scale)
        duel = self._columns <= 2
        if row.status:
            tag = lettering(row.status.upper(), 26 if duel else 22, _TAGS.get(row.status, WHITE), 4)
            stamp(image, tag, x, y - 112 * scale - 14)
        if row.gained:
            spot = (x - side * (120 if duel else 54), y - 88 * scale)
            stamp(image, burst(56 if duel else 36, RED, 11, 0.72), *spot)
            stamp(image, lettering(f"+{row.gained}", 32 if duel else 23, WHITE, 3), *spot)

    def _draw_check(self, image: Image.Image, check: Check, y: float) -> None:
        pen = ImageDraw.Draw(image)
        pen.text((78, y + 15), "Paralysis", WHITE, font(24), "lm")
        stamp(image, sprites.die(PARALYSIS_DIE, check.rolled, check.passed), 302, y)
        pen.text((WIDTH - 20, y), check.result, GOLD if check.passed else WHITE, font(27), "rm")

    def _draw_roll(self, image: Image.Image, blow: Blow, y: float) -> None:
        """The attacker and their die, then the dodge and the target."""
        pen = ImageDraw.Draw(image)
        stamp(image, ImageOps.mirror(sprites.head(blow.target)), WIDTH - 40, y)
        move = f"{blow.note}: {blow.move}" if blow.note else blow.move
        pen.text(
            (78, y + 15), label(move, blow.note or "Attack", font(24), 184), WHITE, font(24), "lm"
        )
        pen.text(
            (642, y - 16),
            self._name(blow.target, 24, 184),
            SEAT_COLOURS[blow.target],
            font(24),
            "rm",
        )
        pen.text((642, y + 15), blow.result, GOLD if blow.landed else WHITE, font(27), "rm")
        stamp(image, sprites.die(*blow.roll, blow.landed), 302, y)
        if blow.dodge:
            sign = ">" if blow.roll[1] > blow.dodge[1] else "=" if blow.landed else "<"
            stamp(image, lettering(sign, 34, MUTED), 360, y)
            stamp(image, sprites.die(*blow.dodge, not blow.landed), 418, y)
        else:
            stamp(image, lettering("no dodge", 21, MUTED), 400, y)

    def _heat(self, percent: int) -> str:
        along = min(percent / self.knockout_at, 1) * (len(_HEAT) - 1)
        step = min(int(along), len(_HEAT) - 2)
        return mix(_HEAT[step], _HEAT[step + 1], along - step)
