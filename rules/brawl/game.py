"""Brawl behind the Game protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from random import Random
from typing import Any

from rules.brawl import computer
from rules.brawl.builds import builds
from rules.brawl.content import Content, Options
from rules.brawl.duel import points_to_fall
from rules.brawl.events import Event, Opened
from rules.brawl.narrator import Narrator
from rules.brawl.parse import canonical, distinct_names, parse
from rules.brawl.profile import Fighter
from rules.brawl.state import Meter, State
from rules.brawl.turn import Turn
from rules.dice import Dice
from rules.game import Adjustable, Game, Outcome, Parsed, Step, Voice
from rules.search.space import SearchSpace
from rules.values import Refused

_MOST_POINTS = 50
"""On a server. The work of the odds and of the computer grows with the square of this."""


class Brawl(Game[Content, Options, Fighter, State, Event]):
    id = "brawl"
    title = "Brawl"
    seats = (2, 8)
    strategies = computer.STRATEGIES
    rules_version = 2

    content_type = Content
    options_type = Options
    player_type = Fighter
    state_type = State

    @cached_property
    def names(self) -> tuple[str, ...]:
        return distinct_names(self.players)

    @classmethod
    def check_house_rules(cls, content: Content) -> None:
        for fighter in content.fighters:
            fighter.check_new()
        numbers = content.numbers
        if points_to_fall(numbers) > _MOST_POINTS:
            raise Refused(
                f"At {numbers.percent_per_point}% a point, the knockout can be at most "
                f"{_MOST_POINTS * numbers.percent_per_point}%, or fights would drag on."
            )

    def start(self, dice: Dice) -> Step[State, Event]:
        count, first = len(self.players), self.options.first
        if first is not None and first >= count:
            raise Refused(f'The option "first" should be a seat from 0 to {count - 1}.')
        seat = dice.roll(count) - 1 if first is None else first
        return Step(State((Meter(),) * count, seat), (Opened(seat, by_lot=first is None),))

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        self.check_turn(state, seat)
        return parse(self.players, state, seat, text)

    def play(self, state: State, seat: int, do: str, dice: Dice) -> Step[State, Event]:
        self.check_turn(state, seat)
        choice = canonical(do)
        if choice is None or choice.target >= len(self.players):
            raise Refused("Choose one of your moves, and a fighter who is in this match.")
        if choice.target == seat:
            raise Refused("You can't attack yourself.")
        if state.meters[choice.target].out:
            raise Refused(f"{self.names[choice.target]} is already out. Choose another target.")
        turn = self._turn(state, dice)
        turn.act(seat, choice.move, choice.target)
        return turn.finish(spent=True)

    def check_turn(self, state: State, seat: int) -> None:
        if state.meters[seat].out:
            raise Refused("You are out of this fight.")
        if seat != state.active:
            raise Refused(f"It's {self.names[state.active]}'s turn, not yours.")

    def expire(self, state: State, dice: Dice) -> Step[State, Event]:
        turn = self._turn(state, dice)
        turn.miss(state.active)
        return turn.finish(spent=True)

    def forfeit(self, state: State, seat: int, dice: Dice) -> Step[State, Event]:
        if state.meters[seat].out:
            raise Refused("You are already out of this fight.")
        turn = self._turn(state, dice)
        turn.leave(seat, "forfeit")
        return turn.finish(spent=False)

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.over else (state.active,)

    def in_play(self, state: State) -> tuple[int, ...]:
        return state.standing

    def watching(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, meter in enumerate(state.meters) if meter.out)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(state.standing) if state.over else None

    def turn_label(self, state: State) -> str:
        return f"Turn {state.turn}"

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        return {
            "turn": state.turn,
            "active": None if state.over else state.active,
            "fighters": [asdict(meter) for meter in state.meters],
        }

    def narrate(self, events: Sequence[Event], notes: Mapping[str, str], voice: Voice) -> list[str]:
        return Narrator(self.content.numbers, self.players, voice).tell(events, notes)

    def adjustables(self, state: State) -> list[Adjustable]:
        return [
            Adjustable(
                key=f"percent:{seat}",
                label=f"{self.names[seat]}'s percent",
                value=state.meters[seat].percent,
                low=0,
                high=self.content.numbers.knockout_at,
            )
            for seat in state.standing
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> Step[State, Event]:
        turn = self._turn(state, dice)
        turn.adjust(int(key.removeprefix("percent:")), value)
        # Whoever is to move faces a new position, so they get a new clock.
        return replace(turn.finish(spent=False), new_turn=True)

    @classmethod
    def anonymous(cls, player: Fighter, seat: int) -> Fighter:
        return player.unnamed(f"Player {seat + 1}")

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        return computer.choose(self.content.numbers, self.players, state, seat, strategy, rng).do

    @classmethod
    def lineup(
        cls, content: Content, number: int, rng: Random
    ) -> tuple[Options, Sequence[Fighter]]:
        """Every pairing of the ready-made fighters in turn, each way round."""
        first, second = divmod(number % len(content.fighters) ** 2, len(content.fighters))
        return Options(), (content.fighters[first], content.fighters[second])

    @classmethod
    def search_spaces(cls, content: Content) -> list[SearchSpace]:
        return [SearchSpace("duel", [Options()], builds(), "hard", tuple(computer.TRICKS))]

    def figures(self, state: State) -> dict[str, int | str]:
        return {
            "turns": state.turn,
            "winner": self.players[state.standing[0]].name,
            "ending": next(meter.out for meter in state.meters if meter.out),
        }

    def _turn(self, state: State, dice: Dice) -> Turn:
        return Turn(self.content.numbers, self.players, state, dice)


GAME = Brawl
