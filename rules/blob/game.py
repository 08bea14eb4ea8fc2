"""Blob Fighter as the referee sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from rules.blob.actions import ATTACKS, Action
from rules.blob.computer import players
from rules.blob.computer.tricks import TRICKS
from rules.blob.content import Content, Options
from rules.blob.events import Adjusted, Event, Forfeited, RoundStarted
from rules.blob.limits import check_house_rules
from rules.blob.narrator import Narrator, penalty_sentence
from rules.blob.parse import exact_action, read_action
from rules.blob.rounds import fresh_fighters, reveal, undecided
from rules.blob.solved.review import Review
from rules.blob.solved.table import covers
from rules.blob.solved.wording import Reviewer
from rules.blob.state import SEATS, SPACES, State, on_stage
from rules.dice import Dice
from rules.game import PLAIN, Adjustable, Game, Outcome, Parsed, Player, Step, Voice
from rules.intent import Order, Typed
from rules.search.space import SearchSpace
from rules.values import Refused

T = TypeVar("T")


class BlobFighter(Game[Content, Options, Player, State, Event]):
    id = "blob"
    title = "Blob Fighter"
    strategies = players.STRATEGIES
    rules_version = 2
    """The rules are those of version 1, whose states have no log."""

    content_type = Content
    options_type = Options
    player_type = Player
    state_type = State

    @property
    def solved(self) -> bool:
        """Whether this match has the numbers that `master`, hints and reviews need."""
        return covers(self.content)

    @classmethod
    def check_house_rules(cls, content: Content) -> None:
        check_house_rules(content)

    def start(self, dice: Dice) -> Step[State, Event]:
        fighters = fresh_fighters(self.content)
        log = "" if self.rules_version > 1 and self.solved else None
        return Step(State(fighters, log=log), (RoundStarted(1, fighters),))

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        return Parsed(read_action(text).value)

    def intent(self, state: State, seat: int, typed: Typed) -> Order:
        return Order(exact_action(typed.text).value)

    def play(self, state: State, seat: int, do: str, dice: Dice) -> Step[State, Event]:
        action = read_action(do)
        if reason := self.forbidden(state, seat, action):
            raise Refused(reason)
        state = replace(state, pending=_with(state.pending, seat, action))
        if self.options.full_clock or undecided(state):
            return Step(state, new_turn=False)
        return reveal(self.content, state)

    def expire(self, state: State, dice: Dice) -> Step[State, Event]:
        return reveal(self.content, state)

    def forfeit(self, state: State, seat: int, dice: Dice) -> Step[State, Event]:
        return Step(replace(state, pending=(None, None), winner=1 - seat), (Forfeited(seat),))

    def forbidden(self, state: State, seat: int, action: Action) -> str | None:
        """Why this seat may not choose this action now."""
        fighter = state.fighters[seat]
        if state.winner is not None:
            return "This match is over."
        if action in fighter.legal:
            return None
        if action is Action.BLOCK and fighter.legal != (Action.NO_ACTION,):
            return "You have no Shield left, so you can't block until the next round."
        return penalty_sentence(fighter, "You", "you")

    def penalty(self, state: State, seat: int, voice: Voice = PLAIN) -> str | None:
        """A sentence on the miss penalty that this seat is under."""
        if state.winner is not None:
            return None
        return penalty_sentence(state.fighters[seat], voice.text(self.players[seat].name), "they")

    def chosen(self, state: State, seat: int) -> Action | None:
        """What this seat has submitted for the open turn. It is for their eyes only."""
        return state.pending[seat]

    def waiting(self, state: State) -> tuple[int, ...]:
        return undecided(state) if state.winner is None else ()

    def outcome(self, state: State) -> Outcome | None:
        return None if state.winner is None else Outcome((state.winner,))

    def turn_label(self, state: State) -> str:
        return f"Round {state.round}, turn {state.turn}"

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        view = {
            "round": state.round,
            "turn": state.turn,
            "wins": list(state.wins),
            "fighters": [
                {
                    "space": SPACES[fighter.space] if on_stage(fighter.space) else None,
                    "hp": fighter.hp,
                    "shield": fighter.shield,
                    "penalty": fighter.penalty.value if fighter.penalty else None,
                }
                for fighter in state.fighters
            ],
            "waiting": list(self.waiting(state)),
        }
        return view if seat is None else {**view, "chosen": state.pending[seat]}

    def conceal(self, state: State, seat: int | None = None) -> State:
        left, right = (state.pending[s] if s == seat else None for s in SEATS)
        return replace(state, pending=(left, right))

    def narrate(self, events: Sequence[Event], notes: Mapping[str, str], voice: Voice) -> list[str]:
        return Narrator(self.players, voice).tell(events)

    def review(
        self, steps: Sequence[Step[State, Event]], outcome: Outcome | None
    ) -> dict[str, Any]:
        return Reviewer(Review.of(self.content, steps, outcome), self.players).values()

    def adjustables(self, state: State) -> list[Adjustable]:
        content, (left, right) = self.content, state.fighters
        # Spaces count from 1 here, and the fighters may not pass each other.
        room = ((1, right.space), (left.space + 2, len(SPACES)))
        return [
            Adjustable(f"{key}:{seat}", f"{self.players[seat].name}'s {label}", value, low, high)
            for seat, fighter in enumerate(state.fighters)
            for key, label, value, low, high in (
                ("hp", "HP", fighter.hp, 1, content.hp),
                ("shield", "Shield", fighter.shield, 0, content.shield),
                ("space", "space (A is 1)", fighter.space + 1, *room[seat]),
                ("wins", "rounds won", state.wins[seat], 0, content.rounds_to_win - 1),
            )
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> Step[State, Event]:
        what, _, number = key.partition(":")
        seat = int(number)
        fighter = state.fighters[seat]
        match what:
            case "hp":
                fighter = replace(fighter, hp=value)
            case "shield":
                fighter = replace(fighter, shield=value)
            case "space":
                fighter = replace(fighter, space=value - 1)
            case "wins":
                state = replace(state, wins=_with(state.wins, seat, value))
        # A choice made for the old position may be unwise, or illegal, in the new one.
        state = replace(state, fighters=_with(state.fighters, seat, fighter), pending=(None, None))
        return Step(replace(state, log=None), (Adjusted(),))

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        return players.choose(self.content, state, seat, strategy, rng).value

    @classmethod
    def lineup(cls, content: Content, number: int, rng: Random) -> tuple[Options, Sequence[Player]]:
        return Options(), (Player(name="Left"), Player(name="Right"))

    @classmethod
    def search_spaces(cls, content: Content) -> list[SearchSpace]:
        top_level = "master" if covers(content) else "hard"
        tricks = (*(attack.value for attack in ATTACKS), *TRICKS)
        return [SearchSpace("duel", [Options()], {"blob": Player(name="Blob")}, top_level, tricks)]

    @classmethod
    def caveat(cls, content: Content, strategy: str) -> str | None:
        """What whoever picks this computer player should be told."""
        if strategy == "master" and not covers(content):
            return (
                "Master knows only the rulebook's numbers, so hard plays under these house rules."
            )
        return None

    def figures(self, state: State) -> dict[str, int | str]:
        return {"rounds": state.round, "turns": state.turns_played}


def _with(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])


GAME = BlobFighter
