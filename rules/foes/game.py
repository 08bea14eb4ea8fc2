"""Fighting Foes. Seat 0 is the host, and every further seat is a backer."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rules.dice import Dice
from rules.foes import events, limits
from rules.foes.content import HEALTH_LIMIT, MOST_BACKERS, Content, Options
from rules.foes.events import Event
from rules.foes.field import draw_creatures, draw_round
from rules.foes.fight import fight
from rules.foes.narrator import Narrator
from rules.foes.parse import STAGES, Order, read
from rules.foes.powers import process_powers
from rules.foes.state import Cause, Creature, Stage, State, wounded
from rules.foes.view import public_view
from rules.game import Adjustable, Game, Outcome, Parsed, Player, Step, Voice
from rules.values import Refused

HOST = 0


class Foes(Game[Content, Options, Player, State, Event]):
    id = "foes"
    title = "Fighting Foes"
    seats = (1, 1 + MOST_BACKERS)
    paced_by_clock = True

    content_type = Content
    options_type = Options
    player_type = Player
    state_type = State

    @classmethod
    def check_house_rules(cls, content: Content) -> None:
        limits.check_house_rules(content)

    def start(self, dice: Dice) -> Step[State, Event]:
        creatures = draw_creatures(self.content, self.options.creatures, dice)
        state = State(creatures, backed=(None,) * len(self.players))
        return Step(state, (events.Drawn(state),))

    def parse(self, state: State, seat: int, text: str) -> Parsed:
        return Parsed(str(read(state, text)))

    def play(self, state: State, seat: int, do: str, dice: Dice) -> Step[State, Event]:
        order = read(state, do)
        if isinstance(order, Order) and order.verb == "back":
            return _back(state, seat, order.number)
        if seat != HOST:
            raise Refused("Only the host can do that.")
        if isinstance(order, Order):
            return _edit(state, order)
        _check_stage(state, order)
        return self._advance(state, dice)

    def expire(self, state: State, dice: Dice) -> Step[State, Event]:
        return self._advance(state, dice)

    def forfeit(self, state: State, seat: int, dice: Dice) -> Step[State, Event]:
        if seat == HOST:
            return Step(replace(state, called_off=True), (events.CalledOff(),))
        if state.backed[seat] is None:
            raise Refused("You are not backing a creature.")
        return Step(_with_backing(state, seat, None), (events.Withdrew(seat),), new_turn=False)

    def join(self, state: State, do: str, dice: Dice) -> Step[State, Event]:
        order = read(state, do)
        if not isinstance(order, Order) or order.verb != "back":
            raise Refused("The only way to join a tournament is to back a creature.")
        return _back(replace(state, backed=(*state.backed, None)), len(state.backed), order.number)

    def _advance(self, state: State, dice: Dice) -> Step[State, Event]:
        match state.stage:
            case "roll":
                numbers = [creature.number for creature in state.survivors]
                after = replace(state, draw=draw_round(numbers, dice))
                return Step(after, (events.Rolled(after),))
            case "power":
                after = process_powers(state, self.content.powers, dice)
                return _aftermath(state, after, events.PowersProcessed(after))
            case "fight":
                after = fight(state)
                return _aftermath(state, after, events.Fought(after))

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if self.outcome(state) else (HOST,)

    def watching(self, state: State) -> tuple[int, ...]:
        return tuple(range(HOST + 1, len(state.backed)))

    def outcome(self, state: State) -> Outcome | None:
        """The winners are the champion's backers, of whom there may be none."""
        if champion := state.champion:
            return Outcome(state.backers(champion.number))
        return Outcome() if state.called_off else None

    def turn_label(self, state: State) -> str:
        if champion := state.champion:
            return f"Won by {champion.name}"
        return f"Round {state.round}, {STAGES[state.stage]}"

    def view(self, state: State, seat: int | None = None) -> dict[str, Any]:
        return public_view(self.content, state)

    def narrate(self, events: Sequence[Event], notes: Mapping[str, str], voice: Voice) -> list[str]:
        narrator = Narrator(self.content, self.players, voice)
        return [line for event in events for line in narrator.tell(event)]

    def adjustables(self, state: State) -> list[Adjustable]:
        return [
            Adjustable(f"health #{c.number}", f"{c.name}'s health", c.health, 0, HEALTH_LIMIT)
            for c in state.survivors
        ]

    def adjust(self, state: State, key: str, value: int, dice: Dice) -> Step[State, Event]:
        creature = state.creature(int(key.removeprefix("health #")))
        return _set_health(state, creature, value, "drained")

    def computer_move(self, state: State, seat: int, strategy: str, rng: Random) -> str:
        """A host has no choice to make."""
        return state.stage

    @classmethod
    def lineup(cls, content: Content, number: int, rng: Random) -> tuple[Options, Sequence[Player]]:
        return Options(), [Player(name="Host")]

    def win_labels(self, state: State, outcome: Outcome) -> list[str]:
        champion = state.champion
        return [self.content.types[champion.kind].name] if champion else []

    def figures(self, state: State) -> dict[str, int | str]:
        return {"rounds": len(state.past)}


def _check_stage(state: State, asked: Stage) -> None:
    if asked == state.stage:
        return
    if state.draw is None:
        why = "The dice have not been rolled yet"
    elif asked == "roll":
        why = "The dice are already rolled"
    elif asked == "fight":
        why = "The powers come before the fight"
    elif state.draw.grants:
        why = "The powers are already processed"
    else:
        why = "Only doubles bring powers"
    raise Refused(f"{why}. The next stage is {STAGES[state.stage]}.", (state.stage,))


def _standing(state: State, number: int) -> Creature:
    creature = state.creature(number)
    if not creature.health:
        raise Refused(f"{creature.name} has already been eliminated.")
    return creature


def check_backing(state: State) -> None:
    if not state.backing_open:
        raise Refused("Backing closed with the first roll of the dice.")


def _back(state: State, seat: int, number: int) -> Step[State, Event]:
    check_backing(state)
    creature = _standing(state, number)
    if state.backed[seat] == number:
        raise Refused(f"You are already backing {creature.name}.")
    after = _with_backing(state, seat, number)
    return Step(after, (events.Backed(seat, creature),), new_turn=False)


def _with_backing(state: State, seat: int, number: int | None) -> State:
    return replace(state, backed=(*state.backed[:seat], number, *state.backed[seat + 1 :]))


def _edit(state: State, order: Order) -> Step[State, Event]:
    creature = _standing(state, order.number)
    if order.verb == "delete":
        return _set_health(state, creature, 0, "deleted")
    if order.verb == "remove":
        return _set_health(state, creature, creature.health - order.amount, "drained")
    if creature.health + order.amount > HEALTH_LIMIT:
        raise Refused(
            f"{creature.name} has {creature.health:,} health, "
            f"and it can't be raised past {HEALTH_LIMIT:,}."
        )
    return _set_health(state, creature, creature.health + order.amount, "drained")


def _set_health(state: State, creature: Creature, health: int, cause: Cause) -> Step[State, Event]:
    """An edit leaves the clock and the host's button alone, unless it ends the tournament."""
    creatures = list(state.creatures)
    creatures[creature.number - 1] = wounded(creature, creature.health - health, state.round, cause)
    after = replace(state, creatures=tuple(creatures))
    step = _aftermath(state, after, events.Edited(after, creature))
    return replace(step, new_turn=after.champion is not None)


def _aftermath(before: State, after: State, event: Event) -> Step[State, Event]:
    """Name the backers of whoever has just fallen, and crown a last survivor."""
    lost = defaultdict(list)
    for seat, number in enumerate(after.backed):
        if number and before.creature(number).health and not after.creature(number).health:
            lost[number].append(seat)
    told = [event, *(events.BackersLost(after.creature(n), tuple(lost[n])) for n in sorted(lost))]
    if after.champion:
        # Nobody is left to strike, so this only files an open round in the champion's path.
        after = fight(after) if after.draw else after
        told.append(events.Crowned(after))
    return Step(after, tuple(told))


GAME = Foes
