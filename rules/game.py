"""The protocol that every game follows.

A `Game` object is one match's set-up: its rules version, content, options and players. It never
changes. Play is a series of states, each made from the last by a pure method.

States and events refer to players by seat and hold none of their text (no names,
descriptions or narration), so that a member can be erased and the match still replays.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from rules.dice import Dice
from rules.intent import Intent, Typed
from rules.values import Frozen, Name, Refused


class Player(Frozen):
    """What a player brings to a match. Games add their own fields."""

    name: Name


C = TypeVar("C", bound=Frozen)
O = TypeVar("O", bound=Frozen)  # noqa: E741
P = TypeVar("P", bound=Player)
S = TypeVar("S")
E = TypeVar("E")


@dataclass(frozen=True, slots=True)
class Step(Generic[S, E]):
    """What one input did.

    With `new_turn` the clock starts again and the buttons already posted go stale. It is
    false while the same request stays open: a secret choice, or one ally of two posting.
    """

    state: S
    events: tuple[E, ...] = ()
    new_turn: bool = True


@dataclass(frozen=True, slots=True)
class Parsed:
    """Typed text, split into the canonical input and the narration that goes beside it.

    `do` names targets by seat and parses to itself, whatever the players are called.
    The game chooses the keys of `notes`.
    """

    do: str
    notes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a match ended. No winners is a draw."""

    winners: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Adjustable:
    """A number that a moderator may set. `key` is logged, so it holds no name."""

    key: str
    label: str
    value: int
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Voice:
    """How a narrator marks up words. All text that users wrote passes through one of these."""

    text: Callable[[str], str] = str
    strong: Callable[[str], str] = str
    styled: Callable[[str], str] | None = None

    def prose(self, narration: str) -> str:
        """A member's narration, which keeps its own italics and spoilers where the voice can."""
        return (self.styled or self.text)(narration)


PLAIN = Voice()


@dataclass(frozen=True, slots=True)
class Upgrade:
    """How one rules version reshapes the JSON values that earlier versions stored.

    A match keeps its version when it is saved again in the new shape, so each function must
    leave alone a value that it has already upgraded.
    """

    content: Callable[[Any], Any] | None = None
    options: Callable[[Any], Any] | None = None
    player: Callable[[Any], Any] | None = None
    state: Callable[[Any], Any] | None = None


Stored = Literal["content", "options", "player", "state"]


class Game(ABC, Generic[C, O, P, S, E]):
    """The rules of one game. Every method refuses bad input by raising `Refused`."""

    id: ClassVar[str]
    title: ClassVar[str]
    seats: ClassVar[tuple[int, int]] = (2, 2)
    """The fewest and the most players."""
    strategies: ClassVar[tuple[str, ...]] = ("random",)
    """The computer players that `computer_move` knows, the default first."""
    paced_by_clock: ClassVar[bool] = False
    """Whether a clock, if the match has one, plays the turns, so that nobody owes a move."""
    handles_absence: ClassVar[bool] = False
    """Whether the rules, and not the referee, deal with a player who keeps missing deadlines."""
    takes_back: ClassVar[bool] = False
    """Whether a post may be taken back. That is fair only if posting reveals no roll or secret."""
    judged: ClassVar[bool] = False
    """Whether the match's host is its judge, so that no match can start without one."""
    cites: ClassVar[bool] = False
    """Whether states and events name earlier inputs by number, to show their notes later."""
    notes: Mapping[int, Mapping[str, str]] = {}
    """In a game that `cites`, inputs' notes by their number. They are for showing, and for
    reading what is typed. Play must not depend on them, since any may have been erased."""
    input_number: int = 0
    """In a game that `cites`, the number of the input that is being applied, from 1."""
    rules_version: int = 1
    """On the class, the newest version. On an object, the version that its match began with."""
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}
    """By the version that needs them. A new key with a default needs none."""

    content_type: type[C]
    options_type: type[O]
    player_type: type[P]
    state_type: type[S]
    """A frozen dataclass or `Frozen` model that survives a trip through JSON."""

    def __init__(self, content: C, options: O, players: Sequence[P]) -> None:
        self.content = content
        self.options = options
        self.players = tuple(players)

    @classmethod
    def under(cls, rules_version: int, content: C, options: O, players: Sequence[P]) -> Self:
        """The game as a given version of the rules plays it."""
        game = cls(content, options, players)
        game.rules_version = rules_version
        return game

    def with_players(self, players: Sequence[P]) -> Self:
        game = self.under(self.rules_version, self.content, self.options, players)
        return game.with_notes(self.notes, self.input_number) if self.cites else game

    def with_notes(self, notes: Mapping[int, Mapping[str, str]], input_number: int = 0) -> Self:
        game = copy(self)
        game.notes, game.input_number = {**self.notes, **notes}, input_number
        return game

    @classmethod
    def upgrade_steps(cls, part: Stored, rules_version: int) -> list[Callable[[Any], Any]]:
        """What brings values stored under a version to today's shape, oldest step first."""
        if rules_version > cls.rules_version:
            raise Refused(
                f"It needs version {rules_version} of {cls.title}'s rules, and this Battleboard "
                f"has only up to {cls.rules_version}. Upgrade Battleboard."
            )
        later = (cls.upgrades[n] for n in sorted(cls.upgrades) if n > rules_version)
        return [step for upgrade in later if (step := getattr(upgrade, part))]

    @classmethod
    def upgraded(cls, part: Stored, values: Any, rules_version: int) -> Any:
        for step in cls.upgrade_steps(part, rules_version):
            values = step(deepcopy(values))
        return values

    @classmethod
    def check_house_rules(cls, content: C) -> None:
        """Refuse content that a server may not choose, because it could stall or break play.

        A host's own file, and what a match began with, are not held to this.
        """
        return

    # Play

    @abstractmethod
    def start(self, dice: Dice) -> Step[S, E]:
        """The opening position. Refuses options and players that do not fit the content."""

    @abstractmethod
    def parse(self, state: S, seat: int, text: str) -> Parsed:
        """Read what a player typed."""

    def intent(self, state: S, seat: int, typed: Typed) -> Intent | None:
        """Tell an order from talk, where the game takes narration. Asides are already taken out.

        Only a move in an exact form is an `Order`, and anything inferred is a `ReadBack`. Raise
        `Refused` for an order that breaks a rule. With None, what `parse` reads is an order.
        """
        return None

    def own_words(self, state: S) -> Collection[str]:
        """Words such as "yield" that are moves now, and so do not mean giving up the match."""
        return ()

    def movers(self, seat: int, do: str) -> tuple[int, ...]:
        """The seats that an input moves for, in a game where one post can hold several seats'."""
        return (seat,)

    @abstractmethod
    def play(self, state: S, seat: int, do: str, dice: Dice) -> Step[S, E]:
        """Apply a canonical input, checking that this seat may give it now."""

    @abstractmethod
    def expire(self, state: S, dice: Dice) -> Step[S, E]:
        """The clock ran out. This always ends the turn."""

    @abstractmethod
    def forfeit(self, state: S, seat: int, dice: Dice) -> Step[S, E]:
        """A player gives up, on their turn or not."""

    def judge(self, state: S, ruling: str, dice: Dice) -> Step[S, E]:
        """Apply a `Ruling`. Who may give one is the caller's to check."""
        raise Refused(f"{self.title} has no judge.")

    def join(self, state: S, do: str, dice: Dice) -> Step[S, E]:
        """Seat the last of `players`, who is new. `do` is canonical, and says how."""
        raise Refused(f"Nobody can join {self.title} once it has started.")

    # The position

    @abstractmethod
    def waiting(self, state: S) -> tuple[int, ...]:
        """The seats that still owe an input."""

    def is_timed(self, state: S) -> bool:
        """False for a turn in which no clock runs, such as one that waits for the judge."""
        return True

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until no further input can be given."""

    def decided(self, state: S) -> Outcome | None:
        """The result, which may be known before the winners have had their last say."""
        return self.outcome(state)

    @abstractmethod
    def turn_label(self, state: S) -> str:
        """A few words that place the position, such as "Round 2, turn 5"."""

    @abstractmethod
    def view(self, state: S, seat: int | None = None) -> dict[str, Any]:
        """The position as JSON values, as one seat or the public may see it."""

    def conceal(self, state: S, seat: int | None = None) -> S:
        """The state without the secrets that this seat, or the public, may not know."""
        return state

    def keeps_secrets(self) -> bool:
        """Whether the record holds something that its players may not read even after the end."""
        return False

    def sides(self, state: S) -> tuple[tuple[int, ...], ...]:
        """The seats that compete, grouped into teams."""
        return tuple((seat,) for seat in range(len(self.players)))

    def in_play(self, state: S) -> tuple[int, ...]:
        """The seats that can still win, and so have a say in a pause or a draw."""
        return tuple(seat for side in self.sides(state) for seat in side)

    def watching(self, state: S) -> tuple[int, ...]:
        """The seats that have nothing more to play, so that the match takes none of their time."""
        return ()

    @abstractmethod
    def narrate(self, events: Sequence[E], notes: Mapping[str, str], voice: Voice) -> list[str]:
        """The events of one step as lines of text, for Discord and the terminal alike."""

    def review(self, steps: Sequence[Step[S, E]], outcome: Outcome | None) -> dict[str, Any]:
        """How well a match was played, as JSON values. "summary" holds lines of plain text.

        `steps` are the opening and every input's, in order.
        """
        raise Refused(f"{self.title} has no review.")

    # Moderators and privacy

    @abstractmethod
    def adjustables(self, state: S) -> list[Adjustable]:
        """The numbers that a moderator may set now."""

    @abstractmethod
    def adjust(self, state: S, key: str, value: int, dice: Dice) -> Step[S, E]:
        """Set one of `adjustables`. The key and the bounds are already checked."""

    def verdict(self, state: S, winners: tuple[int, ...], dice: Dice) -> Step[S, E] | None:
        """Play out a declared win or draw. With None, the match simply ends that way."""
        return None

    def cited(self, state: S) -> Collection[int]:
        """The inputs whose notes are loaded with this state, in a game that `cites`."""
        return ()

    def disclosed(self, events: Sequence[E]) -> Collection[int]:
        """The inputs whose `SECRET` notes these events show to everyone."""
        return ()

    def clearing(self, seat: int) -> str | None:
        """The ruling that drops a seat's secret for a substitute. With None, the turn restarts."""
        return None

    def may_take_back(self, before: S, after: S) -> bool:
        """Whether the post that led from one state to the other may be taken back."""
        return self.takes_back and not self.decided(after)

    def may_rewind(self, state: S) -> bool:
        """False once something has been decided that a rewind could not take back."""
        return True

    @classmethod
    def anonymous(cls, player: P, seat: int) -> P:
        """The same player for the rules, without any text that a member wrote."""
        return player.model_copy(update={"name": f"Player {seat + 1}"})

    # Computer players and simulation

    @abstractmethod
    def computer_move(self, state: S, seat: int, strategy: str, rng: Random) -> str:
        """A legal input for a waiting seat. `state` is already concealed from that seat."""

    @classmethod
    @abstractmethod
    def lineup(cls, content: C, number: int, rng: Random) -> tuple[O, Sequence[P]]:
        """The options and players of a simulation's match `number`, counted from 0."""

    def win_labels(self, state: S, outcome: Outcome) -> list[str]:
        """What a simulation credits with this match's win."""
        return [str(seat) for seat in outcome.winners]

    def figures(self, state: S) -> dict[str, int | str]:
        """Facts about a finished match, such as its length, for a simulation to count."""
        return {}


AnyGame = Game[Any, Any, Any, Any, Any]
