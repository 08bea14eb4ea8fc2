"""A starting point for a game in which a move is one of a few words."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from rules.dice import Dice
from rules.game import Adjustable, C, Game, Outcome, Parsed, Player, Step, Voice
from rules.values import Frozen, Refused
from rules.words import fold, listed, nearest


class NoOptions(Frozen):
    pass


class SimpleState(Frozen):
    winners: tuple[int, ...] | None = None
    """None while the match goes on, and empty for a draw."""


class Said(Frozen):
    """An event in the game's own words. Each "{0}", "{1}" and so on becomes that seat's name."""

    words: str


S = TypeVar("S", bound=SimpleState)


class SimpleGame(Game[C, NoOptions, Player, S, Said]):
    """For two players. Write `start`, `moves`, `move` and `turn_label`, and override the rest
    where the game differs: `conceal` if it has secrets, `adjustables` and `adjust` for moderators.
    """

    options_type = NoOptions
    player_type = Player

    @abstractmethod
    def moves(self, state: S, seat: int) -> Sequence[str]:
        """What a seat may play now, if anything. The clock plays the first."""

    @abstractmethod
    def move(self, state: S, seat: int, do: str, dice: Dice) -> Step[S, Said]:
        """Apply one of `moves`."""

    def parse(self, state: S, seat: int, text: str) -> Parsed:
        if not (legal := self.moves(state, seat)):
            raise Refused("It isn't your turn.")
        for do in legal:
            if fold(do) == fold(text):
                return Parsed(do)
        raise Refused(f"You can {listed(legal, 'or')}.", nearest(text, legal))

    def play(self, state: S, seat: int, do: str, dice: Dice) -> Step[S, Said]:
        return self.move(state, seat, self.parse(state, seat, do).do, dice)

    def expire(self, state: S, dice: Dice) -> Step[S, Said]:
        events: list[Said] = []
        for seat in self.waiting(state):
            step = self.move(state, seat, self.moves(state, seat)[0], dice)
            state = step.state
            events += [Said(words=f"{{{seat}}} ran out of time."), *step.events]
            if step.new_turn:
                break
        return Step(state, tuple(events))

    def forfeit(self, state: S, seat: int, dice: Dice) -> Step[S, Said]:
        ended = state.model_copy(update={"winners": (1 - seat,)})
        return Step(ended, (Said(words=f"{{{seat}}} gives up."),))

    def waiting(self, state: S) -> tuple[int, ...]:
        seats = () if self.outcome(state) else range(len(self.players))
        return tuple(seat for seat in seats if self.moves(state, seat))

    def outcome(self, state: S) -> Outcome | None:
        return None if state.winners is None else Outcome(state.winners)

    def view(self, state: S, seat: int | None = None) -> dict[str, Any]:
        return dict(to_jsonable_python(self.conceal(state, seat)))

    def narrate(self, events: Sequence[Said], notes: Mapping[str, str], voice: Voice) -> list[str]:
        names = [voice.strong(player.name) for player in self.players]
        return [event.words.format(*names) for event in events]

    def adjustables(self, state: S) -> list[Adjustable]:
        return []

    def adjust(self, state: S, key: str, value: int, dice: Dice) -> Step[S, Said]:
        """Sets the field of the state that `key` names."""
        return Step(state.model_copy(update={key: value}))

    def computer_move(self, state: S, seat: int, strategy: str, rng: Random) -> str:
        return rng.choice(self.moves(state, seat))

    @classmethod
    def lineup(cls, content: C, number: int, rng: Random) -> tuple[NoOptions, Sequence[Player]]:
        return NoOptions(), [Player(name="Ann"), Player(name="Bob")]
