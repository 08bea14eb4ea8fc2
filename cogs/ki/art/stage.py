"""Two fighters face to face, acting out one pair of corresponding moves."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.pictures import font, label
from bot.strokes import GOLD, ICE, RED, WHITE, Point, burst, lettering, stamp
from cogs.ki.art import energy, heads
from cogs.ki.art.bodies import SCALE, STANCES, Pose, body
from cogs.ki.art.palette import SIDES, WIDTH, short
from cogs.ki.art.plates import Bar
from rules.values import Frozen

HEIGHT = 300
_MOODS: dict[Pose, heads.Mood] = {
    "strike": "shout",
    "blast": "shout",
    "power": "shout",
    "cheer": "shout",
    "hurt": "hurt",
    "down": "out",
}
_FUMES = {"poison": "#b76bff", "burn": "#ff7a2e", "bleed": RED, "regenerate": "#7be495"}


class Act(Frozen):
    """One fighter's part in a clash."""

    seat: int
    pose: Pose = "ready"
    move: str = ""
    percent: int = 0
    """The size of the blast that they fire or charge."""
    hit: bool = False
    damage: int = 0
    """What they took, unless it would give hidden stats away."""


class Clash(Frozen):
    acts: tuple[Act, Act]
    """By side."""
    caption: str = ""
    settled: bool = True
    """False while the moves are only posted, so that nothing has landed yet."""


@dataclass(frozen=True)
class Actor:
    bar: Bar
    act: Act
    upload: bytes

    @property
    def ahead(self) -> int:
        return -1 if self.bar.side else 1

    @property
    def pose(self) -> Pose:
        if self.bar.out or self.bar.note == "fled":
            return "down" if self.bar.out else "run"
        if self.act.pose != "ready":
            return self.act.pose
        if self.act.hit:
            return "hurt"
        return "cheer" if self.bar.won else "charge" if self.bar.charge else "ready"


class Stage:
    """`bottom` is where the ground ends."""

    def __init__(self, image: Image.Image, bottom: int, clash: Clash, actors: list[Actor]) -> None:
        self.image, self.bottom, self.clash, self.actors = image, bottom, clash, actors
        self.y = bottom - energy.GROUND - 36 * SCALE
        poses = {actor.act.pose for actor in actors}
        close = clash.settled and "strike" in poses and "blast" not in poses
        self.gap = (104 if poses == {"strike"} else 84) if close else 226

    def at(self, actor: Actor, x: float, y: float) -> Point:
        """A point of the actor's body, in the picture."""
        back = 44 * (actor.pose in ("dodge", "down") and self.gap < 200)
        return WIDTH / 2 + actor.ahead * (x * SCALE - self.gap - back), self.y + y * SCALE

    def draw(self, *, named: bool) -> None:
        pairs = list(zip(self.actors, reversed(self.actors), strict=True))
        for actor in self.actors:
            x, y = self.at(actor, 0, 40)
            ImageDraw.Draw(self.image).ellipse((x - 62, y - 8, x + 62, y + 8), "#3d2a52")
            if actor.bar.form:
                stamp(self.image, energy.aura(SCALE), *self.at(actor, 0, -17))
        for actor, other in pairs:
            if actor.act.pose == "blast" and not actor.bar.out:
                self._fire(actor, other)
        for actor in self.actors:
            self._draw_fighter(actor)
            self._draw_conditions(actor)
        for actor, other in pairs:
            self._draw_impact(actor, other)
            self._draw_words(actor, named)
        if self.clash.caption:
            caption = lettering(self.clash.caption.upper(), 28, GOLD, 4)
            stamp(self.image, caption, WIDTH / 2, self.bottom - HEIGHT + 22)

    def _fire(self, actor: Actor, other: Actor) -> None:
        """A beam ends on its target, on another beam or, if it is dodged, on the ground."""
        radius, (x, y) = energy.blast_radius(actor.act.percent), self.at(actor, 46, -3)
        level = y
        if other.act.pose == "blast" and not other.bar.out:
            end = WIDTH / 2 + actor.ahead * (70 * (other.act.hit - actor.act.hit) - radius / 2)
        elif not self.clash.settled:
            end = WIDTH / 2 + actor.ahead * 30
        elif other.pose == "dodge":
            end, level = self.at(other, 34, 29)
        else:
            end = self.at(other, 44 if other.pose in ("block", "strike") else 10, 0)[0]
            end -= actor.ahead * radius * 0.7
        energy.beam(self.image, actor.bar.side, (x, y), (end, level), radius)
        stamp(self.image, energy.orb(actor.bar.side, radius // 2 + 4), x, y)
        stamp(self.image, energy.orb(actor.bar.side, radius), end, level)

    def _draw_fighter(self, actor: Actor) -> None:
        bar, pose, pen = actor.bar, actor.pose, ImageDraw.Draw(self.image)
        lift = -16 * (pose == "dodge")
        held = actor.act.percent if actor.act.pose == "charge" else bar.charge
        held *= self.clash.settled or pose != "blast"  # A posted blast has left their hands.
        if held:
            radius = energy.blast_radius(held)
            ahead = 32 + radius / SCALE if pose == "charge" else -40
            stamp(self.image, energy.orb(bar.side, radius), *self.at(actor, ahead, lift - 1))
        if pose in ("dodge", "run", "strike"):
            start = -30 if pose == "strike" else 34
            for y, length in ((-22, 20), (-4, 30), (14, 22)):
                end = start + (-length if pose == "strike" else length)
                pen.line((self.at(actor, start, y + lift), self.at(actor, end, y + lift)), WHITE, 4)
        stamp(self.image, body(bar.side, pose), *self.at(actor, 0, lift))
        x, height = STANCES[pose].head
        if actor.upload:
            head, height = heads.portrait(actor.upload, bar.side, 124, bar.out), height - 9
        else:
            head = heads.head(bar.seat, bar.side, _MOODS.get(pose, "calm"), bool(bar.form), SCALE)
        stamp(self.image, head, *self.at(actor, x, height + lift))
        if pose == "block":
            stamp(self.image, energy.guard(bar.side), *self.at(actor, 38, -6))

    def _draw_conditions(self, actor: Actor) -> None:
        """These marks repeat what the fighter's chips say in words."""
        pen = ImageDraw.Draw(self.image)
        for place, effect in enumerate(text.split()[0] for text in actor.bar.effects):
            if effect == "shield":
                stamp(self.image, energy.bubble(), *self.at(actor, 0, -16))
            elif effect == "stunned":
                for x, y in ((-30, -52), (0, -64), (30, -54)):
                    stamp(self.image, burst(15, GOLD, 5), *self.at(actor, x, y))
            elif effect in _FUMES:
                for x, y, radius in ((-40, 16, 9), (-47, -4, 6), (-39, -20, 8), (36, 22, 7)):
                    spot = self.at(actor, x - place % 3 * 4, y + place % 3 * 7)
                    pen.circle(spot, radius, _FUMES[effect], WHITE, 2)

    def _draw_impact(self, actor: Actor, other: Actor) -> None:
        if actor.act.pose == other.act.pose == "blast" and not (actor.bar.out or other.bar.out):
            x = WIDTH / 2 + actor.ahead * 70 * (other.act.hit - actor.act.hit)
            stamp(self.image, burst(44, WHITE, 8, 0.3), x, self.y - 3 * SCALE)
        elif actor.pose == "strike" and self.clash.settled and other.pose != "dodge":
            stamp(self.image, burst(26, GOLD, 8), *self.at(actor, 57, -6))
        if actor.act.hit:
            text = f"−{short(actor.act.damage)}" if actor.act.damage else "HIT"
            x, y = self.at(actor, -68 if self.gap < 200 else 62, -54)
            stamp(self.image, burst(50, RED, 11, 0.72), x, y)
            stamp(self.image, lettering(text, 30 if len(text) < 6 else 24, WHITE, 3), x, y)
        if actor.bar.out:
            x, y = self.at(actor, -12, -36)
            stamp(self.image, lettering("KO", 54, ICE, 5), x, y)

    def _draw_words(self, actor: Actor, named: bool) -> None:
        """Under each fighter is their move, and among several fighters their name too."""
        name = actor.bar.shown_name(23, 150 if actor.act.move else 330) * named
        words = ": ".join(filter(None, (name, actor.act.move)))
        if words:
            sprite = lettering(label(words, name, font(23), 340), 23, SIDES[actor.bar.side][1], 3)
            x = WIDTH / 2 - actor.ahead * min(190, WIDTH / 2 - 8 - sprite.width / 2)
            stamp(self.image, sprite, x, self.bottom - 17)
