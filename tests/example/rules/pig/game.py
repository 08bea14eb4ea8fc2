from pydantic import PositiveInt

from rules.dice import Dice
from rules.game import Adjustable, Step
from rules.simple import Said, SimpleGame, SimpleState
from rules.values import Frozen


class Content(Frozen):
    goal: PositiveInt


class State(SimpleState):
    scores: tuple[int, int] = (0, 0)
    pot: int = 0
    roller: int = 0


class Pig(SimpleGame[Content, State]):
    id = "pig"
    title = "Pig"
    content_type = Content
    state_type = State

    def start(self, dice: Dice) -> Step[State, Said]:
        return Step(State(roller=dice.roll(2) - 1))

    def moves(self, state: State, seat: int) -> list[str]:
        return ["hold", "roll"] if seat == state.roller else []

    def move(self, state: State, seat: int, do: str, dice: Dice) -> Step[State, Said]:
        if do == "hold":
            scores = [score + state.pot * (n == seat) for n, score in enumerate(state.scores)]
            winners = (seat,) if scores[seat] >= self.content.goal else None
            after = State(scores=(scores[0], scores[1]), roller=1 - seat, winners=winners)
            return Step(after, (Said(words=f"{{{seat}}} banks {state.pot}."),))
        face = dice.roll(6)
        pot, roller = (0, 1 - seat) if face == 1 else (state.pot + face, seat)
        after = State(scores=state.scores, pot=pot, roller=roller)
        return Step(after, (Said(words=f"{{{seat}}} rolls a {face}."),))

    def turn_label(self, state: State) -> str:
        return f"{state.scores[0]} to {state.scores[1]}"

    def adjustables(self, state: State) -> list[Adjustable]:
        return [Adjustable("pot", "The pot", state.pot, 0, 1000)]


GAME = Pig
