"""The position. Seat 0 always stands to the left of seat 1, since nobody can jump."""

from dataclasses import dataclass

from rules.blob.actions import ATTACKS, MISS_PENALTIES, Action, Penalty

SPACES = "ABCDEFGHIJK"
STARTS = (SPACES.index("E"), SPACES.index("G"))
FORWARD = (1, -1)
SEATS = (0, 1)
HISTORY_LIMIT = 24


def on_stage(space: int) -> bool:
    return 0 <= space < len(SPACES)


@dataclass(frozen=True, slots=True)
class Fighter:
    space: int
    """An index into `SPACES`, or beyond either end after a ring-out."""
    hp: int
    shield: int
    missed: Action | None = None
    """Last turn's miss, if it carries a penalty."""

    @property
    def penalty(self) -> Penalty | None:
        return MISS_PENALTIES[self.missed] if self.missed else None

    @property
    def beaten(self) -> bool:
        return self.hp == 0 or not on_stage(self.space)

    @property
    def legal(self) -> tuple[Action, ...]:
        if self.penalty is Penalty.NO_ACTION:
            return (Action.NO_ACTION,)
        barred = ATTACKS if self.penalty else ()
        return tuple(a for a in Action if a not in barred and (self.shield or a != Action.BLOCK))


Fighters = tuple[Fighter, Fighter]
Actions = tuple[Action, Action]


def distance(fighters: Fighters) -> int:
    """1 when the fighters are adjacent."""
    return fighters[1].space - fighters[0].space


@dataclass(frozen=True, slots=True)
class Exchange:
    """A revealed turn, which computer players learn from."""

    distance: int
    actions: Actions
    penalised: tuple[bool, bool]


@dataclass(frozen=True, slots=True)
class State:
    fighters: Fighters
    round: int = 1
    turn: int = 1
    wins: tuple[int, int] = (0, 0)
    pending: tuple[Action | None, Action | None] = (None, None)
    """The secret choices for this turn."""
    winner: int | None = None
    turns_played: int = 0
    history: tuple[Exchange, ...] = ()
    """The last `HISTORY_LIMIT` turns, oldest first."""
    log: str | None = None
    """Two digits a turn, for both actions, where playing them from the start leads here.

    `master` needs it, so it is kept under the numbers that are solved.
    """


_ACTIONS = tuple(Action)


def logged(actions: Actions) -> str:
    return "".join(str(_ACTIONS.index(action)) for action in actions)


def last_logged(log: str) -> Actions:
    return _ACTIONS[int(log[-2])], _ACTIONS[int(log[-1])]
