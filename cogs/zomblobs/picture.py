"""The picture of the board.

A client fits it into a box that is about square, so every row added makes all of it smaller.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import ClassVar, Self

from PIL import Image, ImageDraw

from bot.pictures import Scene, font, label
from bot.strokes import GOLD, INK, WHITE, Point, arrow, burst, lettering, stamp
from cogs.zomblobs import sprites
from cogs.zomblobs.creatures import creature
from cogs.zomblobs.sprites import HEX_HEIGHT, RADIUS, SIDES
from cogs.zomblobs.tokens import Strike, Token
from rules.zomblobs import events as e
from rules.zomblobs.codes import token_codes
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.hexes import grid_of, reading_order
from rules.zomblobs.state import State
from rules.zomblobs.wording import MARKS

_NARROWEST = 14 * RADIUS + 12
_HEADER, _FOOTER = 46, 66
_FLOORS = ("#356763", "#31605d", "#3a6e68")
_NEXT = "#35e6ff"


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
    strike: Strike | None = None

    @classmethod
    def of(cls, game: Zomblobs, state: State, events: Sequence[e.Event] = ()) -> Self:
        position = game.position(state)
        shown = [unit for unit in state.units if not unit.gone]
        codes = dict(zip(state.units, token_codes(position), strict=True))
        moves = [(ev.start, ev.unit.at) for ev in events if isinstance(ev, e.Moved)]
        return cls(
            columns=game.map.columns,
            rows=game.map.rows,
            walls=game.map.walls,
            names=(game.players[0].name, game.players[1].name),
            scores=position.scores(),
            time_limit=position.time_limit,
            tokens=tuple(Token.of(game, unit, codes[unit]) for unit in shown),
            queue=() if position.ending else tuple(map(shown.index, position.queue())),
            winner=position.ending.winner if position.ending else None,
            strike=Strike.last(state, events),
            trail=moves[-1] if moves else None,
        )

    def alt(self) -> str:
        turn = "The fight is over"
        if self.queue:
            turn = f"{MARKS[self._next.seat]} {self._next.name} acts next"
        last = f" {self.strike.told}." if self.strike else ""
        return (
            f"Hex board.{last} {turn}. Score {self.scores[0]} to {self.scores[1]}. "
            f"{'; '.join(token.alt() for token in self.tokens)}. "
            f"Walls: {', '.join(self.walls) or 'none'}."
        )

    def draw(self) -> Image.Image:
        image = _terrain(self.columns, self.rows, self.walls).copy()
        for at in self.reachable:
            stamp(image, sprites.tile("#c8f2b8", "#2f7d32", 2), *self._centre(at))
            stamp(image, lettering(at, 36, INK), *self._centre(at))
        if self.trail and self.trail[0] != self.trail[1]:
            self._draw_trail(image, *self.trail)
        if self.queue:
            stamp(image, burst(66, _NEXT, 16, 0.8), *self._centre(self._next.at))
        if self.strike:
            stamp(image, sprites.tile(self.strike.colour, WHITE, 3), *self._centre(self.strike.end))
        for token in self.tokens:
            token.draw_body(image, *self._centre(token.at))
        if self.strike and self.strike.start != self.strike.end:
            self._draw_blow(image, self.strike)
        grid, taken = grid_of(self.columns, self.rows, self.walls), {t.at for t in self.tokens}
        for token in self.tokens:
            ahead = grid.step(token.at, token.facing)
            token.draw_marks(image, *self._centre(token.at), ahead is None or ahead in taken)
        for at in self.targets:
            stamp(image, sprites.sights(), *self._centre(at))
        if self.strike:
            self._draw_strike(image, self.strike)
        self._draw_header(image)
        self._draw_queue(image)
        return image

    @property
    def _next(self) -> Token:
        return self.tokens[self.queue[0]]

    def _centre(self, at: str) -> Point:
        return _centre(self.columns, at)

    def _draw_trail(self, image: Image.Image, start: str, end: str) -> None:
        pen, here, there = ImageDraw.Draw(image), self._centre(start), self._centre(end)
        for step in range(34, round(dist(here, there)), 17):
            pen.circle(_towards(here, there, step), 6, WHITE, INK, 2)
        pen.circle(here, 30, None, WHITE, 3)

    def _draw_blow(self, image: Image.Image, strike: Strike) -> None:
        """The arrow runs a little to one side, where no facing arrow hides its head."""
        start, end = self._centre(strike.start), self._centre(strike.end)
        length = dist(start, end)
        aside, short = (28, 38) if length > 1.5 * HEX_HEIGHT else (39, 0)
        across, down = (end[1] - start[1]) * aside / length, (start[0] - end[0]) * aside / length
        if down > 0:
            across, down = -across, -down
        ends = _towards(start, end, short), _towards(end, start, short)
        tail, tip = ((x + across, y + down) for x, y in ends)
        arrow(image, tail, tip, strike.colour, 13)

    def _draw_strike(self, image: Image.Image, strike: Strike) -> None:
        start, end = self._centre(strike.start), self._centre(strike.end)
        x, y = self._clear_spot(start, end)
        stamp(image, burst(44, strike.colour, 11, 0.72), x, y)
        size = 40 if len(strike.result) < 3 else 26
        stamp(image, lettering(strike.result, size, WHITE, 3), x, y - 7)
        name = lettering(label(strike.action, "Action", font(23), 150), 23, WHITE, 4)
        stamp(image, name, min(max(x, name.width / 2), image.width - name.width / 2), y + 28)

    def _clear_spot(self, start: Point, end: Point) -> Point:
        """Where a strike's starburst hides no unit: in the empty hex nearest to its target."""
        taken = {token.at for token in self.tokens}
        hexes = grid_of(self.columns, self.rows, self.walls).cubes
        empty = [self._centre(at) for at in hexes if at not in taken]

        def awkwardness(spot: Point) -> tuple[int, int]:
            detour = dist(start, spot) + dist(spot, end) - dist(start, end)
            return round(dist(spot, end)) + 100 * (detour < 20), round(spot[1])

        spot = min(empty, key=awkwardness, default=end)
        return _towards(spot, end, 8) if spot != end else end

    def _draw_header(self, image: Image.Image) -> None:
        pen, middle = ImageDraw.Draw(image), image.width / 2
        for seat, sign in enumerate((-1, 1)):
            name = label(self.names[seat], f"Player {seat + 1}", font(32), middle - 140)
            stamp(image, sprites.base(seat, 0.38), middle + sign * (middle - 26), 23)
            at = (middle + sign * (middle - 52), 23)
            pen.text(at, name, WHITE, font(32), "rm" if seat else "lm")
        stamp(image, lettering(f"{self.scores[0]} : {self.scores[1]}", 36, GOLD), middle, 23)

    def _draw_queue(self, image: Image.Image) -> None:
        """The order of play. It is also the key that gives each creature's code."""
        pen, top = ImageDraw.Draw(image), image.height - _FOOTER + 3
        if not self.queue:
            result = "No winner"
            if self.winner is not None:
                name = self.names[self.winner]
                result = f"{label(name, f'Player {self.winner + 1}', font(44), 560)} wins"
            pen.text((image.width / 2, top + 30), result, GOLD, font(44), "mm")
            return
        shown = self.queue[: (image.width - 8) // 126]
        left = (image.width - 126 * len(shown)) / 2
        for place, index in enumerate(shown):
            token, x = self.tokens[index], left + place * 126
            fill, ink = SIDES[token.seat]
            box, edge = (x + 2, top, x + 123, top + 60), None if place else _NEXT
            pen.rounded_rectangle(box, 2 if token.seat else 24, fill, edge, 4)
            if token.look:
                stamp(image, creature(token.look, False, 0.6), x + 33, top + 32)
            size = 26 if font(26).getlength(token.code) < 54 else 22
            stamp(image, lettering(token.code, size, ink), x + 90, top + 19)
            stamp(
                image,
                lettering(f"{token.time} TP", 22 if token.time < 10 else 19, ink, bold=False),
                x + 90,
                top + 44,
            )


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _width(columns: int) -> int:
    return max(_NARROWEST, round((1.5 * columns + 0.5) * RADIUS) + 12)


def _centre(columns: int, at: str) -> Point:
    letter, row = reading_order(at)
    column = ord(letter) - ord("A")
    x = _width(columns) / 2 + (column - (columns - 1) / 2) * 1.5 * RADIUS
    return x, _HEADER + (row - 0.5 + column % 2 / 2) * HEX_HEIGHT


@lru_cache(maxsize=3)
def _terrain(columns: int, rows: int, walls: tuple[str, ...]) -> Image.Image:
    height = round(_HEADER + rows * HEX_HEIGHT + _FOOTER)
    image = Image.new("RGB", (_width(columns), height), INK)
    for at, (x, y, _) in grid_of(columns, rows, walls).cubes.items():
        if at in walls:
            stamp(image, sprites.wall(), *_centre(columns, at))
        else:
            stamp(image, sprites.tile(_FLOORS[(x - y) % 3], "#234a4d"), *_centre(columns, at))
            ImageDraw.Draw(image).text(_centre(columns, at), at, "#b5dcd0", font(29, False), "mm")
    return image
