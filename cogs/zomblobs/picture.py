"""The picture of the board."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from cogs.zomblobs import sprites
from cogs.zomblobs.sprites import GOLD, HEX_HEIGHT, INK, MUTED, RADIUS, SIDES, lettering, stamp
from rules.values import Frozen
from rules.zomblobs import events as e
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.hexes import Facing, grid_of, reading_order
from rules.zomblobs.state import State, Unit
from rules.zomblobs.wording import MARKS

_NARROWEST = 14 * RADIUS + 12
_HEADER, _FOOTER = 84, 134
_QUEUE_SHOWN = 8
_WHITE = "#ffffff"


class Token(Frozen):
    seat: int
    name: str
    at: str
    facing: Facing
    health: int
    heat: int
    condition: str
    time: int
    locked: bool

    @property
    def code(self) -> str:
        """Two letters, and a number if the army has the card more than once."""
        name = label(self.name, "?", font(16), 1000)
        return name[:2] + name[-1] if name[-1].isdigit() else name[:2]


class Board(Scene):
    kind: ClassVar[str] = "zomblobs.board"

    columns: int
    rows: int
    walls: tuple[str, ...]
    names: tuple[str, str]
    scores: tuple[int, int]
    time_limit: int
    tokens: tuple[Token, ...]
    queue: tuple[int, ...]
    """Who acts next, as places in `tokens`. Empty once the fight is over."""
    winner: int | None = None
    reachable: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    trail: tuple[str, str] | None = None

    @classmethod
    def of(cls, game: Zomblobs, state: State, events: Sequence[e.Event] = ()) -> Self:
        position = game.position(state)
        shown = [unit for unit in state.units if not unit.gone]
        moves = [(ev.start, ev.unit.at) for ev in events if isinstance(ev, e.Moved)]
        struck = [ev.target for ev in events if isinstance(ev, e.Used) and ev.target]
        names = {(unit.seat, unit.name) for unit in struck}
        return cls(
            columns=game.map.columns,
            rows=game.map.rows,
            walls=game.map.walls,
            names=(game.players[0].name, game.players[1].name),
            scores=position.scores(),
            time_limit=position.time_limit,
            tokens=tuple(_token(game, unit) for unit in shown),
            queue=() if position.ending else tuple(map(shown.index, position.queue())),
            winner=position.ending.winner if position.ending else None,
            targets=tuple(unit.at for unit in shown if (unit.seat, unit.name) in names),
            trail=moves[0] if moves else None,
        )

    def alt(self) -> str:
        units = "; ".join(
            f"{MARKS[t.seat]} {t.name} {t.at} "
            + (f"facing {t.facing}, Health {t.health}, Heat {t.heat}" if t.health else "Inert")
            for t in self.tokens
        )
        first = self.tokens[self.queue[0]] if self.queue else None
        turn = f"{MARKS[first.seat]} {first.name} acts next" if first else "The fight is over"
        score = f"Score {self.scores[0]} to {self.scores[1]}"
        return f"Hex board. {turn}. {score}. {units}. Walls: {', '.join(self.walls) or 'none'}."

    def draw(self) -> Image.Image:
        image = _terrain(self.columns, self.rows, self.walls).copy()
        for at in self.reachable:
            stamp(image, sprites.tile(sprites.GREEN, "#2f7d32", 2), *self._centre(at))
            stamp(image, lettering(at, 28, INK), *self._centre(at))
        if self.trail and self.trail[0] != self.trail[1]:
            self._draw_trail(image, *self.trail)
        for at in self.targets:
            stamp(image, sprites.tile("#ffb3ba", sprites.RED, 3), *self._centre(at))
        if self.queue:
            stamp(image, sprites.tile(GOLD, "#b38600", 2), *self._centre(self._next.at))
        for token in self.tokens:
            self._draw_token(image, token)
        # Badges reach into the next hex, so they go on top of every token.
        for token in self.tokens:
            if token.health:
                self._draw_badges(image, token)
        self._draw_header(image)
        self._draw_queue(image)
        # With a palette the PNG is a third of the size, and much quicker to compress.
        return image.quantize(255, Image.Quantize.FASTOCTREE)

    @property
    def _next(self) -> Token:
        return self.tokens[self.queue[0]]

    def _centre(self, at: str) -> tuple[float, float]:
        return _centre(self.columns, at)

    def _draw_trail(self, image: Image.Image, start: str, end: str) -> None:
        pen = ImageDraw.Draw(image)
        (x, y), (u, v) = self._centre(start), self._centre(end)
        dots = int(((u - x) ** 2 + (v - y) ** 2) ** 0.5 / 16)
        for n in range(2, dots):
            pen.circle((x + (u - x) * n / dots, y + (v - y) * n / dots), 4, "#3b2a7a")
        pen.circle((x, y), 28, None, "#3b2a7a", 3)

    def _draw_token(self, image: Image.Image, token: Token) -> None:
        x, y = self._centre(token.at)
        ink = SIDES[token.seat][1] if token.health else INK
        sprite = sprites.body(token.seat, token.facing) if token.health else sprites.puddle()
        stamp(image, sprite, x, y)
        code = token.code if token.health else f"×{token.code}"
        stamp(image, lettering(code, 25 if len(code) < 3 else 20, ink), x, y - 9)
        stamp(image, lettering(token.at, 19, ink, bold=False), x, y + 15)

    def _draw_badges(self, image: Image.Image, token: Token) -> None:
        x, y = self._centre(token.at)
        clear_of_arrow = y - 9 if token.facing in ("SE", "SW") else y + 9
        stamp(image, sprites.heart(token.health), x - 38, clear_of_arrow)
        stamp(image, sprites.gauge(token.heat, token.condition), x + 38, clear_of_arrow)
        stamp(image, sprites.arrow(token.facing), x, y)
        if token.locked:
            stamp(image, sprites.padlock(), x - 24, y + (30 if clear_of_arrow < y else -32))

    def _draw_header(self, image: Image.Image) -> None:
        pen, middle = ImageDraw.Draw(image), image.width / 2
        for seat, sign in enumerate((-1, 1)):
            name = label(self.names[seat], f"Player {seat + 1}", font(28), middle - 150)
            stamp(image, sprites.body(seat, None, 18), middle + sign * (middle - 30), 42)
            at = (middle + sign * (middle - 58), 42)
            pen.text(at, name, _WHITE, font(28), "rm" if seat else "lm")
        stamp(image, lettering(f"{self.scores[0]} : {self.scores[1]}", 38, _WHITE), middle, 42)

    def _draw_queue(self, image: Image.Image) -> None:
        y = image.height - _FOOTER + 38
        if not self.queue:
            result = "No winner"
            if self.winner is not None:
                name = self.names[self.winner]
                result = f"{label(name, f'Player {self.winner + 1}', font(38), 560)} wins"
            ImageDraw.Draw(image).text((image.width / 2, y + 8), result, GOLD, font(38), "mm")
            return
        stamp(image, lettering("Next", 26, GOLD), 62, y)
        stamp(image, lettering(f"TP / {self.time_limit}", 21, MUTED), 62, y + 42)
        for place, index in enumerate(self.queue[:_QUEUE_SHOWN]):
            token, x = self.tokens[index], 160 + place * 80
            if place == 0:
                ImageDraw.Draw(image).rounded_rectangle((x - 36, y - 33, x + 36, y + 58), 8, GOLD)
            stamp(image, sprites.body(token.seat, None, 28), x, y)
            stamp(image, lettering(token.code, 23, SIDES[token.seat][1]), x, y)
            stamp(image, lettering(str(token.time), 24, _WHITE if place else INK), x, y + 43)


def _token(game: Zomblobs, unit: Unit) -> Token:
    return Token(
        seat=unit.seat,
        name=unit.name,
        at=unit.at,
        facing=unit.facing,
        health=unit.health,
        heat=unit.heat,
        condition=game.content.cards[unit.card].condition(unit.heat),
        time=unit.time,
        locked=unit.locked,
    )


def _width(columns: int) -> int:
    return max(_NARROWEST, round((1.5 * columns + 0.5) * RADIUS) + 12)


def _centre(columns: int, at: str) -> tuple[float, float]:
    letter, row = reading_order(at)
    column = ord(letter) - ord("A")
    x = _width(columns) / 2 + (column - (columns - 1) / 2) * 1.5 * RADIUS
    return x, _HEADER + (row - 0.5 + column % 2 / 2) * HEX_HEIGHT


@lru_cache(maxsize=6)
def _terrain(columns: int, rows: int, walls: tuple[str, ...]) -> Image.Image:
    height = round(_HEADER + rows * HEX_HEIGHT + _FOOTER + 8)
    image = Image.new("RGB", (_width(columns), height), sprites.NIGHT)
    for at in grid_of(columns, rows, walls).cubes:
        if at in walls:
            stamp(image, sprites.wall(), *_centre(columns, at))
        else:
            stamp(image, sprites.tile("#dcd8c8", "#a39f8f"), *_centre(columns, at))
            stamp(image, lettering(at, 26, "#666253", bold=False), *_centre(columns, at))
    legend = "heart: Health   disc: Heat   arrow: front   ×: Inert"
    stamp(image, lettering(legend, 21, MUTED, bold=False), image.width / 2, height - 18)
    return image
