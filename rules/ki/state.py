"""The position of a battle."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

Verb = Literal["wait", "use", "charge", "hold", "flee", "intercept"]
Status = Literal["joining", "fighting", "down", "killed", "fled", "withdrew"]
How = Literal["knockout", "verdict", "escape", "all down", "round limit", "deserted"]


@dataclass(frozen=True, slots=True)
class Action:
    """One numbered move of a post. To `use` a blast is to fire it."""

    verb: Verb = "wait"
    move: str = ""
    target: int | None = None
    blows: int = 1
    struggle: bool = False
    free: tuple[str, ...] = ()

    @property
    def performed(self) -> tuple[str, ...]:
        """The moves that an onlooker sees carried out."""
        return (*self.free, self.move) if self.verb in ("use", "intercept") else self.free


WAIT = Action()


@dataclass(frozen=True, slots=True)
class Charge:
    move: str
    percent: int


@dataclass(frozen=True, slots=True)
class Choice:
    """What a victor does with a loser. The three spoils and `nothing` all spare them."""

    kind: Literal["spare", "kill", "learn", "steal", "rob", "nothing"]
    loser: int
    what: str = ""


@dataclass(frozen=True, slots=True)
class Condition:
    """An effect that stays on a fighter. `effect` names its entry in the table of effects."""

    effect: str
    amount: int = 0
    """Ki, a percent or a number of moves, as its entry has it."""
    rounds: int | None = None
    """The rounds that it has left, this one included. Without them it does not wear off."""
    what: str = ""
    """The stat or the move that it is about."""
    by: int | None = None
    with_form: bool = False
    """Whether it ends with its holder's transformation."""
    recovery: int = 0
    """The moves that its holder must make afterwards, before it can be put on them again."""
    since: int = 0
    """The first move of this round that it can take."""

    @property
    def key(self) -> tuple[str, str]:
        return self.effect, self.what

    def covers(self, other: "Condition") -> bool:
        """Whether it is the same effect as another, and at least as strong and as lasting."""
        outlasts = self.rounds is None or (other.rounds is not None and self.rounds >= other.rounds)
        sure = other.with_form or not self.with_form
        return self.key == other.key and self.amount >= other.amount and outlasts and sure


@dataclass(frozen=True)
class Fighter:
    side: int
    ki: int
    status: Status = "fighting"
    moves: int = 0
    """The number of their last move in this round."""
    posted: tuple[Action, ...] = ()
    """This round's moves, from move 0."""
    charge: Charge | None = None
    used: tuple[str, ...] = ()
    copied: tuple[str, ...] = ()
    blooded: bool = False
    """Whether they have dealt or taken damage in a completed round."""
    fate: Choice | None = None
    fate_by: int | None = None
    """Who made that choice, or whose blast killed them."""
    form: str | None = None
    """The transformation that they are in."""
    spent: tuple[str, ...] = ()
    """Each use, in a completed round, of a move that is limited for the battle, or an item."""
    missed: int = 0
    """Deadlines missed since their last post, where the house rules count them."""
    conditions: tuple[Condition, ...] = ()
    shown: bool = False
    """Whether the game master has shown stats that were hidden."""

    def but(self, **changes: Any) -> Self:
        # The computer changes fighters thousands of times a move, and `replace` is slow.
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__, **changes)
        return changed

    @property
    def in_force(self) -> tuple[Condition, ...]:
        """An effect does not stack with itself, so only the strongest of each counts."""
        if len(self.conditions) < 2:
            return self.conditions
        weakest_first = sorted(self.conditions, key=lambda held: held.amount)
        strongest = {held.key: held for held in weakest_first}
        return tuple(held for held in self.conditions if strongest[held.key] is held)

    def condition(self, effect: str, what: str = "") -> Condition | None:
        return next((held for held in self.in_force if held.key == (effect, what)), None)


@dataclass(frozen=True, slots=True)
class Ending:
    how: How
    side: int | None = None
    """The side that won, if one did."""


@dataclass(frozen=True, slots=True)
class State:
    fighters: tuple[Fighter, ...]
    round: int = 1
    ending: Ending | None = None
    over: bool = False
    """Between `ending` and this, the victors decide what becomes of the losers."""

    @property
    def attackers(self) -> int:
        """The side that opens this round."""
        return (self.round - 1) % 2

    def standing(self, side: int | None = None) -> tuple[int, ...]:
        return tuple(
            seat
            for seat, fighter in enumerate(self.fighters)
            if fighter.status == "fighting" and side in (None, fighter.side)
        )

    def opponents(self, seat: int) -> tuple[int, ...]:
        return self.standing(1 - self.fighters[seat].side)

    def allies(self, seat: int) -> tuple[int, ...]:
        return tuple(s for s in self.standing(self.fighters[seat].side) if s != seat)

    def party(self, side: int) -> tuple[int, ...]:
        """Everyone who has fought for a side, standing or not."""
        return tuple(
            seat
            for seat, fighter in enumerate(self.fighters)
            if fighter.side == side and fighter.status not in ("joining", "withdrew")
        )

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.ending or self.ending.side is None:
            return ()
        return tuple(s for s in self.party(self.ending.side) if self.fighters[s].status != "fled")

    def changed(self, seat: int, **changes: Any) -> Self:
        fighters = list(self.fighters)
        fighters[seat] = fighters[seat].but(**changes)
        return replace(self, fighters=tuple(fighters))
