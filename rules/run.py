"""A match in progress: the one place where inputs meet an engine, live or in a replay."""

import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import TypeAdapter

from rules.dice import Dice
from rules.game import PLAIN, AnyGame, Outcome, Player, Step, Voice
from rules.inputs import (
    Adjust,
    End,
    Expiry,
    Forfeit,
    Input,
    Join,
    Move,
    Remark,
    Reseed,
    Rewind,
    Roll,
    Ruling,
    TakeBack,
    notes_of,
)
from rules.notation import read_roll, told
from rules.values import Refused
from rules.words import INPUT_LIMIT

G = TypeVar("G", bound=AnyGame)


@dataclass(frozen=True, slots=True)
class AppliedInput:
    """One applied input, in canonical form, and what it did. The opening has no input."""

    input: Input | None
    step: Step[Any, Any]
    turn: int
    """The turn that is open afterwards."""

    def narrate(self, game: AnyGame, voice: Voice = PLAIN) -> list[str]:
        events = self.step.events
        return game.narrate(events, notes_of(self.input), voice) if events else []

    def roll_line(self, game: AnyGame, voice: Voice = PLAIN) -> str:
        """The report of a member's own roll, which no game's narrator knows of, or else ""."""
        if not isinstance(given := self.input, Roll):
            return ""
        who = "The host" if given.seat is None else game.players[given.seat].name
        return told(read_roll(given.roll)[0], given.faces, who, given.notes.get("label", ""), voice)


@dataclass(frozen=True, slots=True)
class LastPost:
    """A post that may be taken back, with the state before it."""

    seat: int
    state: Any
    ended_turn: bool


@dataclass
class Run(Generic[G]):
    """A refused input leaves a run as it was."""

    game: G
    state: Any
    dice: Dice
    turn: int = 1
    """Counts requests for input. It only ever rises, even through a rewind."""
    ending: End | None = None
    snapshots: dict[int, Any] = field(default_factory=dict)
    """The state at the start of each turn that a rewind may go back to."""
    last_post: LastPost | None = None
    applied: int = 0
    """How many inputs it has had."""
    _judged: tuple[Any, Outcome | None] | None = field(
        default=None, init=False, repr=False, compare=False
    )
    """The last state whose outcome was asked for. One click asks a dozen times."""

    @classmethod
    def start(cls, game: G, dice: Dice) -> tuple[Self, AppliedInput]:
        _check_count(game)
        step = game.start(dice)
        return cls(game, step.state, dice, snapshots={1: step.state}), AppliedInput(None, step, 1)

    @property
    def outcome(self) -> Outcome | None:
        if self.ending:
            return Outcome(self.ending.winners)
        if self._judged is None or self._judged[0] is not self.state:
            self._judged = self.state, self.game.outcome(self.state)
        return self._judged[1]

    @property
    def decided(self) -> Outcome | None:
        return self.outcome or self.game.decided(self.state)

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.outcome else self.game.waiting(self.state)

    def computer_move(self, seat: int, strategy: str, rng: Random) -> Move:
        seen = self.game.conceal(self.state, seat)
        return Move(seat=seat, do=self.game.computer_move(seen, seat, strategy, rng))

    def apply(self, given: Input, newcomer: Player | None = None) -> AppliedInput:
        """Apply one input. A `Join` comes with the player who joins."""
        if self.outcome:
            raise Refused("This match is over.")
        if isinstance(given, Move):
            given = self._canonical(given)
        game, used, number = self.game, self.dice.used, self.applied + 1
        try:
            if game.cites:
                self.game = game.with_notes({number: notes_of(given)}, number)
            if isinstance(given, Roll):
                given = self._rolled(given, number)
            step = self._step(given, newcomer)
        except Refused:
            self.game, self.dice.used = game, used
            raise
        self.applied = number
        if isinstance(given, Move) and self.game.may_take_back(self.state, step.state):
            self.last_post = LastPost(given.seat, self.state, step.new_turn)
        elif not isinstance(given, Remark | Reseed):
            self.last_post = None
        self.state = step.state
        if step.new_turn:
            self.turn += 1
            self.snapshots[self.turn] = step.state
        return AppliedInput(given, step, self.turn)

    def _canonical(self, move: Move) -> Move:
        self._check_seats([move.seat])
        if len(move.do) > INPUT_LIMIT:
            raise Refused(f"That is longer than the limit of {INPUT_LIMIT:,} characters.")
        parsed = self.game.parse(self.state, move.seat, move.do)
        return Move(seat=move.seat, do=parsed.do, notes={**parsed.notes, **move.notes})

    def _rolled(self, given: Roll, number: int) -> Roll:
        self._check_seats([given.seat or 0])
        notation, label = read_roll(given.roll)
        faces = notation.roll(self.dice.apart(f"roll {number}"))
        if given.faces not in ((), faces):
            raise Refused(f"The dice give {', '.join(map(str, faces))} for that roll.")
        notes = ({"label": label} if label else {}) | given.notes
        return Roll(roll=str(notation), seat=given.seat, faces=faces, notes=notes)

    def _step(self, given: Input, newcomer: Player | None) -> Step[Any, Any]:
        game, state, dice = self.game, self.state, self.dice
        match given:
            case Move():
                return game.play(state, given.seat, given.do, dice)
            case Ruling():
                return game.judge(state, given.judge, dice)
            case Expiry():
                return game.expire(state, dice)
            case Forfeit():
                self._check_seats([given.forfeit])
                return game.forfeit(state, given.forfeit, dice)
            case Join():
                return self._join(given, newcomer)
            case Adjust():
                return self._adjust(given)
            case Rewind():
                return self._rewind(given.rewind)
            case TakeBack():
                return self._take_back(given.take_back)
            case End():
                return self._end(given)
            case Reseed():
                dice.reseed(given.reseed)
                return Step(state, new_turn=False)
            case Remark() | Roll():
                return Step(state, new_turn=False)

    def _join(self, given: Join, newcomer: Player | None) -> Step[Any, Any]:
        players = self.game.players
        if newcomer is None or given.seat != len(players):
            raise Refused(f"The next to join takes seat {len(players)}, and must be a player.")
        grown = self.game.with_players((*players, newcomer))
        _check_count(grown)
        step = grown.join(self.state, given.join, self.dice)
        self.game = grown
        # Earlier positions have no place for the newcomer.
        self.snapshots.clear()
        return step

    def _adjust(self, given: Adjust) -> Step[Any, Any]:
        dial = next((a for a in self.game.adjustables(self.state) if a.key == given.adjust), None)
        if dial is None:
            raise Refused("That is not a value that can be adjusted in this match.")
        if not dial.low <= given.to <= dial.high:
            raise Refused(f"{dial.label} must be from {dial.low} to {dial.high}.")
        return self.game.adjust(self.state, dial.key, given.to, self.dice)

    def _rewind(self, turn: int) -> Step[Any, Any]:
        if not self.game.may_rewind(self.state):
            raise Refused("This match has been decided, so it can't be rewound.")
        if turn not in self.snapshots:
            raise Refused(
                f"Turn {turn} is not one this match can go back to. "
                "It must have been played, and after the last player joined."
            )
        return Step(self.snapshots[turn])

    def _take_back(self, seat: int) -> Step[Any, Any]:
        if self.last_post is None or self.last_post.seat != seat:
            raise Refused(
                "A post can be taken back only by its author, before anything follows it."
            )
        return Step(self.last_post.state, new_turn=self.last_post.ended_turn)

    def _end(self, given: End) -> Step[Any, Any]:
        self._check_seats(given.winners)
        if given.end != "verdict" and given.winners:
            raise Refused("Only a verdict has winners.")
        if given.end == "verdict":
            step = self.game.verdict(self.state, given.winners, self.dice)
            if step:
                return step
        self.ending = given
        return Step(self.state)

    def _check_seats(self, seats: Sequence[int]) -> None:
        for seat in seats:
            if seat >= len(self.game.players):
                raise Refused(f"There is no seat {seat}. Seats are counted from 0.")


def _check_count(game: AnyGame) -> None:
    fewest, most = game.seats
    if not fewest <= len(game.players) <= most:
        span = str(most) if fewest == most else f"{fewest} to {most}"
        raise Refused(f"{game.title} takes {span} players, not {len(game.players)}.")


@cache
def _adapter(state_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(state_type)


def dump_state(game: AnyGame, state: Any) -> str:
    return _adapter(cast(Hashable, game.state_type)).dump_json(state).decode()


def load_state(game: AnyGame, saved: str) -> Any:
    if game.upgrade_steps("state", game.rules_version):
        saved = json.dumps(game.upgraded("state", json.loads(saved), game.rules_version))
    return _adapter(cast(Hashable, game.state_type)).validate_json(saved)
