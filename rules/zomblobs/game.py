"""Zomblobs, as the referee sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Any

from rules.dice import Dice
from rules.game import Adjustable, Game, Outcome, Parsed, Step, Voice
from rules.search.space import SearchSpace
from rules.values import Refused
from rules.words import clip
from rules.zomblobs import builds, events, limits
from rules.zomblobs.activation import activate, concluded, roll_defence
from rules.zomblobs.armies import deploy
from rules.zomblobs.cards import COLDEST, HOTTEST
from rules.zomblobs.computer import random_order, tactical_order
from rules.zomblobs.content import Content, Map, Options, Player, Recruit
from rules.zomblobs.events import Event
from rules.zomblobs.legality import check
from rules.zomblobs.narrator import Narrator
from rules.zomblobs.parse import ROLL_DEFENCE, is_defence, read_order, written
from rules.zomblobs.position import Position
from rules.zomblobs.state import Order, State
from rules.zomblobs.tricks import TRICKS, trick_order
from rules.zomblobs.wording import marked


class Zomblobs(Game[Content, Options, Player, State, Event]):
    id = "zomblobs"
    title = "Zomblobs"
    strategies = ("tactical", "random")
    rules_version = 2

    content_type = Content
    options_type = Options
    player_type = Player
    state_type = State

    @cached_property
    def map(self) -> Map:
        return self.content.map_named(self.options.map)

    def position(self, state: State) -> Position:
        limit = getattr(self.map.time_limit, self.options.size)
        return Position(self.content, self.map.grid, limit, state)

    @classmethod
    def check_house_rules(cls, content: Content) -> None:
        limits.check_house_rules(content)

    def start(self, dice: Dice) -> Step[State, Event]:
        units = deploy(self.content, self.options, self.players)
        first = dice.roll(2) - 1 if self.options.first is None else self.options.first
        # Acting second is an advantage, since the first side has to step into range.
        last = [unit for unit in units if unit.seat != first][-1]
        late = replace(last, time=self.content.second_side_delay)
        units = tuple(late if unit is last else unit for unit in units)
        state = State(units, first)
        limit = self.position(state).time_limit
        return Step(state, (events.Deployed(units, self.map.name, limit, first),))

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        position = self.position(state)
        order = self._read(position, seat, text)
        if order is None:
            return Parsed(ROLL_DEFENCE)
        check(position, order)
        return Parsed(written(position, order))

    def play(self, state: State, seat: int, do: str, dice: Dice) -> Step[State, Event]:
        position = self.position(state)
        if order := self._read(position, seat, do):
            return activate(position, order, dice, self.options.defenders_roll)
        return roll_defence(position, dice)

    def check_turn(self, state: State, seat: int) -> None:
        actor = self.position(state).actor
        if state.attack and seat == actor.seat:
            raise Refused("Your attack is waiting for the defender to roll.")
        if not state.attack and seat != actor.seat:
            raise Refused(f"It isn't your turn: your opponent's {actor.name} acts now.")

    def _read(self, position: Position, seat: int, text: str) -> Order | None:
        """An order, or None for the defender's roll."""
        self.check_turn(position.state, seat)
        if position.state.attack:
            if not is_defence(text):
                raise Refused("You are under attack, so roll your defence first.", (ROLL_DEFENCE,))
            return None
        if is_defence(text):
            raise Refused(f"No attack is waiting for a defence. {position.actor.name} acts now.")
        return read_order(position, text)

    def expire(self, state: State, dice: Dice) -> Step[State, Event]:
        position = self.position(state)
        actor = position.actor
        if state.attack:
            step = roll_defence(position, dice)
        else:
            step = activate(position, Order(actor.at, actor.facing, "Recover"), dice, wait=False)
        late = events.TimedOut(self.waiting(state)[0], defending=bool(state.attack))
        return Step(step.state, (late, *step.events))

    def forfeit(self, state: State, seat: int, dice: Dice) -> Step[State, Event]:
        return concluded(self.position(replace(state, forfeited=seat, attack=None)), [])

    def waiting(self, state: State) -> tuple[int, ...]:
        position = self.position(state)
        if position.ending:
            return ()
        return (1 - position.actor.seat if state.attack else position.actor.seat,)

    def outcome(self, state: State) -> Outcome | None:
        ending = self.position(state).ending
        if ending is None:
            return None
        return Outcome(() if ending.winner is None else (ending.winner,))

    def turn_label(self, state: State) -> str:
        number = max(1, state.activations + (self.outcome(state) is None))
        return f"Activation {number}" + (", defence" if state.attack else "")

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        position = self.position(state)
        return {
            "map": self.map.name,
            "time_limit": position.time_limit,
            "activations": state.activations,
            "scores": list(position.scores()),
            "acting": None if position.ending else state.units.index(position.actor),
            "attack": state.attack and asdict(state.attack) | {"dice": list(state.attack.dice)},
            "units": [
                asdict(unit) | {"absorbed": list(unit.absorbed), "inert": unit.inert}
                for unit in state.units
            ],
        }

    def narrate(self, events: Sequence[Event], notes: Mapping[str, str], voice: Voice) -> list[str]:
        narrator = Narrator(self.content, [player.name for player in self.players], voice)
        return [line for event in events for line in narrator.lines(event)]

    def lessons(self, state: State, seat: int) -> list[Recruit]:
        """What each of a side's units has absorbed, for a campaign to keep."""
        return [Recruit(unit=u.card, absorbed=u.absorbed) for u in state.units if u.seat == seat]

    def adjustables(self, state: State) -> list[Adjustable]:
        # The pools of a waiting attack depend on these numbers, and half of it is rolled.
        if state.attack:
            return []
        position = self.position(state)
        owners = [clip(player.name, 32) for player in self.players]
        return [
            Adjustable(
                f"{index}.{key}",
                f"{owners[unit.seat]}'s {marked(unit)} on {unit.at}: {label}",
                getattr(unit, key),
                low,
                high,
            )
            for index, unit in enumerate(state.units)
            if not unit.gone
            for key, label, low, high in (
                ("health", "Health", 0, position.card(unit).health),
                ("heat", "Heat", COLDEST, HOTTEST),
                ("time", "Time Points", 0, max(unit.time, position.time_limit + 1)),
            )
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> Step[State, Event]:
        index, name = key.split(".")
        units = list(state.units)
        before = units[int(index)]
        change: dict[str, Any] = {name: value}
        after = units[int(index)] = replace(before, **change)
        position = self.position(replace(state, units=tuple(units)))
        fell = before.health and not after.health
        scored = events.WentInert(after, position.card(after).value)
        return concluded(position, [scored] if fell else [])

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        if state.attack:
            return ROLL_DEFENCE
        position = self.position(state)
        if strategy in TRICKS:
            return written(position, trick_order(position, strategy, rng))
        choose = random_order if strategy == "random" else tactical_order
        return written(position, choose(position, rng))

    @classmethod
    def lineup(cls, content: Content, number: int, rng: Random) -> tuple[Options, list[Player]]:
        """Full teams. Each pairing in turn, then with seats swapped, then on the next map."""
        pairings = list(combinations(content.breeds, 2))
        lap, pairing = divmod(number, len(pairings))
        breeds = pairings[pairing][:: -1 if lap % 2 else 1]
        options = Options(size="full", map=content.maps[lap // 2 % len(content.maps)].name)
        return options, [Player(name=breed.name, breed=breed.name) for breed in breeds]

    @classmethod
    def search_spaces(cls, content: Content) -> list[SearchSpace]:
        return builds.search_spaces(content)

    def win_labels(self, state: State, outcome: Outcome) -> list[str]:
        return [self._breeds(state)[seat] for seat in outcome.winners]

    def figures(self, state: State) -> dict[str, int | str]:
        ending = self.position(state).ending
        assert ending
        breeds = self._breeds(state)
        winner = "draw" if ending.winner is None else breeds[ending.winner]
        return {
            " v ".join(sorted(breeds)): winner,
            "activations": state.activations,
            "ending": ending.how,
            "winner": "draw" if ending.winner is None else f"seat {ending.winner}",
        }

    def _breeds(self, state: State) -> list[str]:
        return [self.content.breed_of[state.units[end].card] for end in (0, -1)]


GAME = Zomblobs
