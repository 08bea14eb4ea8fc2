"""The picture of the board.

A client fits it into a box that is about square, so every row added makes all of it smaller.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from cogs.zomblobs import sprites
from cogs.zomblobs.sprites import GOLD, HEX_HEIGHT, INK, RADIUS, SIDES, lettering, stamp
from rules.values import Frozen
from rules.zomblobs import events as e
from rules.zomblobs.codes import token_codes
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.hexes import Facing, grid_of, reading_order
from rules.zomblobs.state import State, Unit
from rules.zomblobs.wording import MARKS

_NARROWEST = 14 * RADIUS + 12
_HEADER, _FOOTER = 46, 52
_QUEUE_SHOWN = 5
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
    printed: str = ""
    """Empty in a scene that was stored before tokens were given codes."""

    @property
    def code(self) -> str:
        """A few letters, and a number if the army has the card more than once."""
        name = label(self.name, "?", font(16), 1000)
        return self.printed or name[:2] + name[-1] * name[-1].isdigit()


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
        codes = dict(zip(state.units, token_codes(position), strict=True))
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
            tokens=tuple(_token(game, unit, codes[unit]) for unit in shown),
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
        terrain = _terrain(self.columns, self.rows, self.walls)
        image = Image.new("RGB", (terrain.width, terrain.height + _FOOTER), sprites.NIGHT)
        image.paste(terrain)
        for at in self.reachable:
            stamp(image, sprites.tile(sprites.GREEN, "#2f7d32", 2), *self._centre(at))
            stamp(image, lettering(at, 38, INK), *self._centre(at))
        if self.trail and self.trail[0] != self.trail[1]:
            self._draw_trail(image, *self.trail)
        if self.queue:
            stamp(image, sprites.tile(GOLD, "#b38600", 2), *self._centre(self._next.at))
        for token in self.tokens:
            self._draw_token(image, token)
        standing = [token for token in self.tokens if token.health]
        for at in self.targets:
            stamp(image, sprites.tile(None, sprites.RED, 6), *self._centre(at))
        for token in standing:
            self._draw_badges(image, token)
        # Arrows reach into the next hex, so they go over every token.
        for token in standing:
            stamp(image, sprites.arrow(token.facing), *self._centre(token.at))
        self._draw_header(image)
        self._draw_queue(image, terrain.height + _FOOTER // 2 - 2)
        return image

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
        if self.queue and token == self._next:
            ink = INK
            ImageDraw.Draw(image).rounded_rectangle((x - 44, y - 40, x + 44, y + 1), 14, GOLD, INK)
        stamp(image, _code(token, ink), x, y - 20)
        if not token.health:
            stamp(image, lettering("×", 44, ink), x, y + 15)

    def _draw_badges(self, image: Image.Image, token: Token) -> None:
        x, y = self._centre(token.at)
        stamp(image, sprites.heart(token.health), x - 22, y + 20)
        stamp(image, sprites.gauge(token.heat, token.condition), x + 23, y + 20)
        if token.locked:
            stamp(image, sprites.padlock(), x - 30, y - 44)

    def _draw_header(self, image: Image.Image) -> None:
        pen, middle = ImageDraw.Draw(image), image.width / 2
        for seat, sign in enumerate((-1, 1)):
            name = label(self.names[seat], f"Player {seat + 1}", font(32), middle - 140)
            stamp(image, sprites.body(seat, None, 16), middle + sign * (middle - 24), 23)
            at = (middle + sign * (middle - 50), 23)
            pen.text(at, name, _WHITE, font(32), "rm" if seat else "lm")
        stamp(image, lettering(f"{self.scores[0]} : {self.scores[1]}", 36, _WHITE), middle, 23)

    def _draw_queue(self, image: Image.Image, y: int) -> None:
        """The next units to act, each with its Time Points."""
        pen = ImageDraw.Draw(image)
        if not self.queue:
            result = "No winner"
            if self.winner is not None:
                name = self.names[self.winner]
                result = f"{label(name, f'Player {self.winner + 1}', font(38), 560)} wins"
            pen.text((image.width / 2, y), result, GOLD, font(38), "mm")
            return
        stamp(image, lettering("TP", 32, GOLD), 32, y)
        for place, index in enumerate(self.queue[:_QUEUE_SHOWN]):
            token, x = self.tokens[index], 66 + place * 140
            fill, ink = SIDES[token.seat] if place else (GOLD, INK)
            pen.rounded_rectangle((x, y - 22, x + 134, y + 22), 3 if token.seat else 22, fill)
            stamp(image, _code(token, ink), x + 48, y)
            stamp(image, lettering(str(token.time), 32, ink, bold=False), x + 110, y)


def _code(token: Token, ink: str) -> Image.Image:
    size = next((size for size in (38, 34, 30) if font(size).getlength(token.code) <= 82), 26)
    return lettering(token.code, size, ink)


def _token(game: Zomblobs, unit: Unit, code: str) -> Token:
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
        printed=code,
    )


def _width(columns: int) -> int:
    return max(_NARROWEST, round((1.5 * columns + 0.5) * RADIUS) + 12)


def _centre(columns: int, at: str) -> tuple[float, float]:
    letter, row = reading_order(at)
    column = ord(letter) - ord("A")
    x = _width(columns) / 2 + (column - (columns - 1) / 2) * 1.5 * RADIUS
    return x, _HEADER + (row - 0.5 + column % 2 / 2) * HEX_HEIGHT


@lru_cache(maxsize=3)
def _terrain(columns: int, rows: int, walls: tuple[str, ...]) -> Image.Image:
    height = round(_HEADER + rows * HEX_HEIGHT + 4)
    image = Image.new("RGB", (_width(columns), height), sprites.NIGHT)
    for at in grid_of(columns, rows, walls).cubes:
        if at in walls:
            stamp(image, sprites.wall(), *_centre(columns, at))
        else:
            stamp(image, sprites.tile("#dcd8c8", "#a39f8f"), *_centre(columns, at))
            stamp(image, lettering(at, 38, "#57533f", bold=False), *_centre(columns, at))
    return image
