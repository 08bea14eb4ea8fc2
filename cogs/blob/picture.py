"""The picture of the stage: what a position and its last reveal look like."""

from collections.abc import Sequence
from typing import ClassVar, Self, TypeVar

from PIL import Image, ImageDraw

from bot.pictures import Scene
from bot.strokes import GOLD, INK, RED, WHITE, burst, lettering, stamp
from cogs.blob.art import gauges
from cogs.blob.art.arena import FLOOR, PANEL, Camera, arena, footing, shadow
from cogs.blob.art.corner import Corner
from cogs.blob.art.ink import HEIGHT, WIDTH
from cogs.blob.art.wizards import Pose, centre_height, wizard
from rules.blob import events as e
from rules.blob.actions import ATTACKS, Action, Penalty
from rules.blob.game import BlobFighter
from rules.blob.state import FORWARD, SEATS, SPACES, Fighter, State, on_stage
from rules.words import counted

T = TypeVar("T")

_POSES = {
    **dict.fromkeys(ATTACKS, Pose.STRIKE),
    Action.NO_ACTION: Pose.READY,
    Action.BLOCK: Pose.BLOCK,
    Action.WALK_BACKWARD: Pose.RETREAT,
    Action.WALK_FORWARD: Pose.ADVANCE,
    Action.DASH_FORWARD: Pose.ADVANCE,
    Action.GRAB_ATTACK: Pose.GRAB,
}
_BARRED = {Penalty.NO_ATTACK: "can't attack", Penalty.NO_ACTION: "can't act"}


class Stage(Scene):
    kind: ClassVar[str] = "blob.stage"

    corners: tuple[Corner, Corner]
    round: int
    turn: int
    turns: int
    full_hp: int
    rounds_to_win: int
    headline: str = ""
    winners: tuple[int, ...] = ()
    """Of the match if `final`, and otherwise of the round."""
    final: bool = False

    @classmethod
    def of(cls, game: BlobFighter, state: State, events: Sequence[e.Event] = ()) -> Self:
        """The position, or the last moment of the round if `events` ended one."""
        revealed, ended = _first(events, e.Revealed), _first(events, e.RoundEnded)
        fighters = ended.fighters if ended else state.fighters
        winners = ended.winners if ended else ()
        if state.winner is not None:
            winners = (state.winner,)
        left, right = (
            Corner(
                name=game.players[seat].name,
                space=fighter.space,
                hp=fighter.hp,
                shield=fighter.shield,
                wins=state.wins[seat],
                pose=_pose(seat, fighter, revealed, winners),
                damage=revealed.before[seat].hp - fighter.hp if revealed else 0,
                action=revealed.actions[seat] if revealed else None,
                result=_result(seat, events),
                penalty=None if winners else fighter.penalty,
            )
            for seat, fighter in enumerate(fighters)
        )
        moment = revealed or state
        return cls(
            corners=(left, right),
            round=moment.round,
            turn=moment.turn,
            turns=game.content.turns,
            full_hp=game.content.hp,
            rounds_to_win=game.content.rounds_to_win,
            headline=_headline(state, fighters, events),
            winners=winners,
            final=state.winner is not None,
        )

    def verdict(self, names: Sequence[str]) -> str:
        if not self.winners:
            return ""
        who = "Both win" if self.winners == SEATS else f"{names[self.winners[0]]} wins"
        return f"{who} the match!" if self.final else f"{who} round {self.round}"

    def alt(self) -> str:
        said = [f"Blob Fighter, round {self.round}, turn {self.turn}, on a stage from A to K."]
        for corner in self.corners:
            where = f"on {SPACES[corner.space]}" if on_stage(corner.space) else "out of bounds"
            chose = f"played {corner.action.label} and " if corner.action else ""
            barred = f", and {_BARRED[corner.penalty]} this turn" if corner.penalty else ""
            said.append(
                f"{corner.name} {chose}is {where} with {corner.hp} HP, {corner.shield} Shield "
                f"and {corner.wins} of {counted(self.rounds_to_win, 'round')} won{barred}."
            )
        verdict = self.verdict([corner.name for corner in self.corners])
        return " ".join(filter(None, [*said, self.headline, verdict]))

    def draw(self) -> Image.Image:
        camera = Camera.framing(self.corners[0].space, self.corners[1].space)
        canvas = arena(camera)
        # Whoever was hurt goes behind, so that the blow is seen to land.
        for seat in sorted(SEATS, key=lambda seat: not self.corners[seat].damage):
            self._draw_fighter(canvas, camera, seat)
        ImageDraw.Draw(canvas).rectangle((0, PANEL, WIDTH, HEIGHT), INK)
        for seat, corner in enumerate(self.corners):
            self._draw_callouts(canvas, camera, seat)
            gauges.vitals(canvas, corner, seat, self.full_hp, self.rounds_to_win)
        gauges.clock(canvas, self.round, self.turn, self.turns)
        gauges.actions(canvas, self.corners)
        gauges.stage_map(canvas, self.corners)
        if self.headline:
            stamp(canvas, lettering(self.headline, 50, GOLD, 6), WIDTH / 2, 150)
        names = [gauges.short_name(corner, seat) for seat, corner in enumerate(self.corners)]
        if verdict := self.verdict(names):
            stamp(canvas, lettering(verdict, 28, WHITE, 4), WIDTH / 2, 196)
        return canvas

    def _draw_fighter(self, canvas: Image.Image, camera: Camera, seat: int) -> None:
        corner = self.corners[seat]
        y = FLOOR - centre_height(camera.tile)
        if on_stage(corner.space):
            shadow(canvas, camera, corner.space)
        else:
            y += camera.tile / 4
        stamp(canvas, wizard(seat, corner.pose, camera.tile), camera.x(footing(corner.space)), y)

    def _draw_callouts(self, canvas: Image.Image, camera: Camera, seat: int) -> None:
        corner, outwards = self.corners[seat], -FORWARD[seat]
        x = camera.x(footing(corner.space))
        if corner.damage:
            spot = (min(WIDTH - 48, max(48, x + outwards * camera.tile * 0.8)), FLOOR - 104)
            stamp(canvas, burst(46, RED, 11, 0.7), *spot)
            stamp(canvas, lettering(f"−{corner.damage}", 34, WHITE, 3), *spot)
        if self.headline:
            return
        notes = [(corner.result.upper(), 28, GOLD if corner.result == "hit" else WHITE)]
        if corner.penalty:
            notes.append((_BARRED[corner.penalty], 23, "#ff9aa2"))
        y = max(148, FLOOR - camera.tile * 1.45 - 44)
        for text, size, colour in (note for note in notes if note[0]):
            words = lettering(text, size, colour, 4)
            # Each keeps to their own half, so that two captions never collide.
            inset = max(words.width / 2 + 8, abs(x - WIDTH / 2))
            stamp(canvas, words, WIDTH / 2 + outwards * min(inset, (WIDTH - words.width) / 2), y)
            y += 30


def _first(events: Sequence[e.Event], kind: type[T]) -> T | None:
    return next((event for event in events if isinstance(event, kind)), None)


def _pose(
    seat: int, fighter: Fighter, revealed: e.Revealed | None, winners: tuple[int, ...]
) -> Pose:
    if fighter.beaten:
        return Pose.DOWN if on_stage(fighter.space) else Pose.FALL
    if winners:
        return Pose.CHEER if seat in winners else Pose.DIZZY
    if revealed and fighter.hp < revealed.before[seat].hp:
        return Pose.HURT
    if fighter.penalty is Penalty.NO_ACTION:
        return Pose.DIZZY
    return _POSES[revealed.actions[seat]] if revealed else Pose.READY


def _result(seat: int, events: Sequence[e.Event]) -> str:
    for event in reversed(events):
        match event:
            case e.Hit() if event.seat == seat:
                return "hit"
            case e.Blocked() if event.seat == seat:
                return "blocked"
            case e.Cancelled() if event.seat == seat:
                return "cancelled"
            case e.Missed() if seat in event.seats:
                return "miss"
            case e.Revealed() if seat in event.timed_out:
                return "too slow"
    return ""


def _headline(state: State, fighters: Sequence[Fighter], events: Sequence[e.Event]) -> str:
    falls = ["RING OUT!" if fighter.hp else "K.O.!" for fighter in fighters if fighter.beaten]
    if len(falls) == 2:
        return f"DOUBLE {falls[0]}" if falls[0] == falls[1] else "K.O. AND RING OUT!"
    if falls:
        return falls[0]
    for kind, words in (
        (e.Forfeited, "FORFEIT"),
        (e.RoundEnded, "TIME!"),
        (e.Traded, "TRADE!"),
    ):
        if any(isinstance(event, kind) for event in events):
            return words
    return "FIGHT!" if state.turn == 1 and state.winner is None else ""
