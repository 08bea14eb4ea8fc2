"""One unit as the board shows it, and the last Action that was aimed at one."""

from collections.abc import Sequence
from typing import Self

from PIL import Image, ImageOps

from bot.pictures import font, label
from bot.strokes import ICE, RED, WHITE, lettering, polar, stamp
from cogs.zomblobs import sprites
from cogs.zomblobs.creatures import Look, creature
from rules.values import Frozen
from rules.zomblobs import events as e
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.hexes import Facing
from rules.zomblobs.pools import successes
from rules.zomblobs.state import State, Unit
from rules.zomblobs.wording import MARKS

_BADGES = {"S": (-36, 36), "SE": (-37, -4), "SW": (4, 37)}
"""How far across the heart and the Heat gauge sit, where the middle would be under the arrow."""
_EFFECTS = {"delay": "delayed", "push": "pushed", "lockdown": "locked"}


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
    look: Look | None = None
    """None in a scene that was stored before units were drawn as creatures."""

    @classmethod
    def of(cls, game: Zomblobs, unit: Unit, code: str) -> Self:
        card = game.content.cards[unit.card]
        return cls(
            seat=unit.seat,
            name=unit.name,
            at=unit.at,
            facing=unit.facing,
            health=unit.health,
            heat=unit.heat,
            condition=card.condition(unit.heat),
            time=unit.time,
            locked=unit.locked,
            printed=code,
            look=Look.of(game.content, card),
        )

    @property
    def code(self) -> str:
        """A few letters, and a number if the army has the card more than once."""
        name = label(self.name, "?", font(16), 1000)
        return self.printed or name[:2] + name[-1] * name[-1].isdigit()

    def alt(self) -> str:
        said = f"{MARKS[self.seat]} {self.name} {self.at}"
        if not self.health:
            return f"{said} Inert"
        return (
            f"{said} facing {self.facing}, Health {self.health}, Heat {self.heat}"
            + ", locked" * self.locked
        )

    def draw_body(self, image: Image.Image, x: float, y: float) -> None:
        if not self.health:
            stamp(image, sprites.puddle(), x, y - 6)
            stamp(image, sprites.base(self.seat, 0.2), x - 27, y + 27)
            stamp(image, lettering(self.code, 24, WHITE, 3), x + 11, y + 27)
            return
        stamp(image, sprites.base(self.seat), x, y)
        if self.look is None:
            stamp(image, lettering(self.code, 30, WHITE, 3), x, y - 6)
            return
        figure = creature(self.look, self.condition == "coma")
        # The creature stands back from its arrow, and turns to the west if that is its way.
        across, down = polar(5, sprites.bearing(self.facing))
        figure = ImageOps.mirror(figure) if self.facing.endswith("W") else figure
        stamp(image, figure, x - across, y - 4 - down)

    def draw_marks(self, image: Image.Image, x: float, y: float, hemmed_in: bool) -> None:
        """These reach past the hex, so they are drawn after every unit's body.

        The arrow of a unit that is `hemmed_in`, with no empty hex ahead, stays in its own hex.
        """
        if not self.health:
            return
        left, right = _BADGES.get(self.facing, (-17, 18))
        low = y + (14 if self.facing == "S" else 32)
        stamp(image, sprites.heart(self.health), x + left, low)
        stamp(image, sprites.gauge(self.heat, self.condition), x + right, low)
        if self.locked:
            stamp(image, sprites.padlock(), x - 40, y - 12)
        if self.look and self.code[-1].isdigit():
            corner = 30 if self.facing == "NW" else -30
            stamp(image, lettering(self.code[-1], 26, WHITE, 4), x + corner, y - 32)
        across, down = polar(32 if hemmed_in else 50, sprites.bearing(self.facing))
        stamp(image, sprites.pointer(self.facing), x + across, y + down)


class Strike(Frozen):
    """An Action that one unit aimed at another. `start` and `end` are their hexes."""

    start: str
    end: str
    action: str
    result: str
    """What came of it, short enough for a starburst."""
    told: str
    """The same in a sentence, for the alt text."""
    harmful: bool

    @property
    def colour(self) -> str:
        return RED if self.harmful else ICE

    @classmethod
    def last(cls, state: State, events: Sequence[e.Event]) -> Self | None:
        """The last Action in `events`, if it had a target."""
        named = (event.resumes if isinstance(event, e.Rolled) else event for event in events)
        uses = [(n, event) for n, event in enumerate(named) if isinstance(event, e.Used)]
        if not uses or (target := uses[-1][1].target) is None:
            return None
        events, used = events[uses[-1][0] :], uses[-1][1]

        def is_target(unit: Unit) -> bool:
            return (unit.seat, unit.name) == (target.seat, target.name)

        effects = [ev for ev in events if isinstance(ev, e.Affected) and is_target(ev.unit)]
        roll = next((ev for ev in reversed(events) if isinstance(ev, e.Rolled)), None)
        if effects:
            result, meaning = _result(effects[0])
        elif used.action.kind == "absorb":
            result, meaning = "gulp", "absorbed"
        elif state.attack:
            result, meaning = "?", "the defence is still to be rolled"
        elif any(isinstance(event, e.Immune) for event in events):
            result = meaning = "immune"
        else:
            result, meaning = "miss", "no effect"
        if roll and roll.defence is not None:
            meaning = f"successes {successes(roll.attack)} to {successes(roll.defence)}, {meaning}"
        who, whom = (f"{MARKS[unit.seat]} {unit.name}" for unit in (used.unit, target))
        return cls(
            start=used.unit.at,
            end=effects[-1].unit.at if effects else target.at,
            action=used.action.name,
            result=result,
            told=f"{who} used {used.action.name} on {whom}: {meaning}",
            harmful=bool(effects) and used.unit.seat != target.seat,
        )


def _result(event: e.Affected) -> tuple[str, str]:
    match event.effect:
        case "damage":
            return f"−{event.amount}", f"{event.amount} damage"
        case "heal":
            return f"+{event.amount}", f"healed {event.amount}"
        case "heat":
            word = "cooled" if event.amount < 0 else "heated"
            return word, word
        case effect:
            return _EFFECTS[effect], _EFFECTS[effect]
