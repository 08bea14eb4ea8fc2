"""A match as the referee knows it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal

from pydantic import Field

from data.namesakes import Person, spelling, told_apart, with_owner
from rules.dice import SeededDice
from rules.game import Player
from rules.run import G, Run
from rules.values import Frozen

Pauser = Literal["idle", "players", "moderator", "host", "away"]
Origin = Literal["challenge", "practice", "rematch", "cup", "lesson", "hosted"]


class Terms(Frozen):
    """What is agreed before a match starts."""

    game: str
    guild_id: int
    channel_id: int
    options: dict[str, Any] = Field(default_factory=dict)
    clock: int | None = None
    """Seconds a turn, or None for no clock."""
    rated: bool = True
    arranger_id: int | None = None
    """The member who hosts the match. None if nobody does, or if they have been erased."""
    quiet: bool = False
    """Spectators' messages are removed from the board."""


class Entrant(Frozen):
    """Who sits in a seat."""

    user_id: int | None
    """The member whose record it is. None for the computer, an NPC or an erased member."""
    name: str
    """The member's own name. Their character's is in the game's `Player`."""
    ref: str | None = None
    """What they bring, such as a profile. Only the game's adapter reads it."""
    computer: str | None = None
    """The strategy, if the computer plays this seat."""
    controller_id: int | None = None
    """The member who plays a seat that is nobody's own. One member may control several."""

    @property
    def played_by(self) -> int | None:
        """The member who gives this seat's moves."""
        return self.controller_id or self.user_id


@dataclass
class Match(Generic[G]):
    id: int
    terms: Terms
    seats: list[Entrant]
    run: Run[G]
    seed: str
    board_id: int
    """The match's thread, or else its channel."""
    created_at: float
    last_message_id: int | None = None
    input_count: int = 0
    moved_in: int = 0
    """The last turn in which a member moved."""
    missed: int = 0
    """Turns in a row that ran out without any member moving."""
    turn_started_at: float = 0
    active_at: float = 0
    """When a member last did anything."""
    deadline: float | None = None
    paused_by: Pauser | None = None
    time_left: float | None = None
    """What the clock starts with once the match resumes, or once its turn has been shown."""
    unshown_from: int | None = None
    """Until the open turn has reached its players, the `input_count` at which its clock was set."""
    behind_since: float | None = None
    ended_at: float | None = None
    origin: Origin = "challenge"
    pause_ends_at: float | None = None
    missed_by: tuple[int, ...] = ()
    """By seat, the deadlines missed in a row. Empty while nobody has missed one."""

    def __post_init__(self) -> None:
        self.tell_apart()

    @property
    def people(self) -> list[Person]:
        return [(seat.user_id, seat.name) for seat in self.seats]

    def tell_apart(self, names: Mapping[Person, str] | None = None) -> None:
        """Mark members who share a name here, or in `names` from several matches."""
        names = names or told_apart(self.people)
        changed = {n: names[who] for n, who in enumerate(self.people) if names[who] != who[1]}
        players = list(self.game.players)
        for seat, name in changed.items():
            if players[seat].name == self.seats[seat].name:  # A character keeps its own name.
                players[seat] = players[seat].model_copy(update={"name": name})
            self.seats[seat] = self.seats[seat].model_copy(update={"name": name})
        if changed:
            self.run.game = self.game.with_players(players)

    @property
    def game(self) -> G:
        return self.run.game

    @property
    def state(self) -> Any:
        return self.run.state

    @property
    def turn(self) -> int:
        return self.run.turn

    @property
    def current_seed(self) -> str:
        """It differs from `seed`, the first, once the bot has been restored from a backup."""
        return self.run.dice.seed if isinstance(self.run.dice, SeededDice) else self.seed

    @property
    def over(self) -> bool:
        return self.run.outcome is not None

    @property
    def in_thread(self) -> bool:
        return self.board_id != self.terms.channel_id

    @property
    def link(self) -> str:
        board = f"https://discord.com/channels/{self.terms.guild_id}/{self.board_id}"
        return f"{board}/{self.last_message_id}" if self.last_message_id else board

    @property
    def runs_itself(self) -> bool:
        return self.game.paced_by_clock and self.terms.clock is not None

    @property
    def playing_members(self) -> tuple[int, ...]:
        """The user ids of those who do more than watch."""
        watching = set(self.game.watching(self.state))
        return self.members_playing(n for n in range(len(self.seats)) if n not in watching)

    @property
    def awaited_members(self) -> tuple[int, ...]:
        """The user ids of those who owe an input now."""
        seats = () if self.paused_by or self.runs_itself else self.run.waiting
        return self.members_playing(seats)

    def members_playing(self, seats: Iterable[int]) -> tuple[int, ...]:
        """The user ids of those who give these seats' moves, each once."""
        return tuple(dict.fromkeys(user for n in seats if (user := self.seats[n].played_by)))

    def seats_of(self, user_id: int) -> tuple[int, ...]:
        """The seats that a member plays: their own, and any that they control."""
        return tuple(n for n, seat in enumerate(self.seats) if seat.played_by == user_id)

    def seat_of(self, user_id: int) -> int | None:
        """The seat that a member plays. Of several, it is the one that is next to move."""
        seats = self.seats_of(user_id)
        if len(seats) < 2:
            return next(iter(seats), None)
        by_urgency = (*self.run.waiting, *self.game.in_play(self.state), *seats)
        return next(seat for seat in by_urgency if seat in seats)

    def own_seat(self, user_id: int) -> int | None:
        """The seat whose result goes on a member's record."""
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def name_character(self, seat: int, name: str) -> None:
        """Name a seat's character, with its member's name too if another has the same."""
        others = (player.name for n, player in enumerate(self.game.players) if n != seat)
        if spelling(name) in map(spelling, others):
            name = with_owner(name, self.seats[seat].name)
        renamed = self.game.players[seat].model_copy(update={"name": name})
        self.reseat(seat, self.seats[seat], renamed)

    def reseat(self, seat: int, entrant: Entrant, player: Player) -> None:
        """Change who sits in a seat, or what they are called. The rules must see no change."""
        game = self.game
        players = [player if n == seat else other for n, other in enumerate(game.players)]
        self.run.game = game.with_players(players)
        self.seats[seat] = entrant


AnyMatch = Match[Any]
