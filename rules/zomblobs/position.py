"""What a position allows: who acts, where they may go, what they may hit, and with what dice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from rules.zomblobs.cards import Action, Card, Trait, clamp_heat
from rules.zomblobs.content import Content
from rules.zomblobs.hexes import Facing, Grid
from rules.zomblobs.pools import DEFENCES, FLANKED, Contest, Stat, Strength
from rules.zomblobs.state import State, Unit


@dataclass(frozen=True, slots=True)
class Ending:
    how: Literal["rout", "score", "forfeit"]
    winner: int | None
    scores: tuple[int, int]


class Position:
    """A state together with its cards and its map."""

    def __init__(self, content: Content, grid: Grid, time_limit: int, state: State) -> None:
        self.content = content
        self.grid = grid
        self.time_limit = time_limit
        self.state = state
        self.units = state.units
        self.active = [unit for unit in state.units if unit.health]
        self.occupied = {unit.at: unit for unit in state.units if not unit.gone}

    def after(self, state: State) -> "Position":
        return Position(self.content, self.grid, self.time_limit, state)

    def moved(self, to: str, facing: Facing) -> "Position":
        """The same activation, with the actor somewhere else."""
        actor = self.actor
        there = replace(actor, at=to, facing=facing)
        units = tuple(there if unit is actor else unit for unit in self.units)
        return self.after(replace(self.state, units=units))

    def card(self, unit: Unit) -> Card:
        return self.content.cards[unit.card]

    # Time Points and the score

    @cached_property
    def actor(self) -> Unit:
        """The unit whose activation it is."""
        if self.state.attack:
            return self.units[self.state.attack.attacker]
        return min(self.active, key=lambda unit: (unit.time, unit.seat != self.state.next_tie))

    def tied(self) -> bool:
        """Whether the actor goes first only because it is its side's turn to win a tie."""
        actor = self.actor
        return any(unit.seat != actor.seat and unit.time == actor.time for unit in self.active)

    def queue(self) -> list[Unit]:
        """The units with time left, in the order they would act if each acted once."""
        left = [unit for unit in self.active if unit.time <= self.time_limit]
        tie, order = self.state.next_tie, []
        while left:
            unit = min(left, key=lambda u: (u.time, u.seat != tie))
            left.remove(unit)
            order.append(unit)
            if any(other.seat != unit.seat and other.time == unit.time for other in left):
                tie = 1 - tie
        return order

    def scores(self) -> tuple[int, int]:
        scored = [0, 0]
        for unit in self.units:
            if not unit.health:
                scored[1 - unit.seat] += self.card(unit).value
        return scored[0], scored[1]

    @cached_property
    def ending(self) -> Ending | None:
        if self.state.forfeited is not None:
            return Ending("forfeit", 1 - self.state.forfeited, self.scores())
        standing = {unit.seat for unit in self.active}
        if len(standing) == 1:
            return Ending("rout", standing.pop(), self.scores())
        if any(unit.time <= self.time_limit for unit in self.active):
            return None
        first, second = self.scores()
        return Ending("score", None if first == second else int(second > first), (first, second))

    # Quirks and auras

    def traits(self, unit: Unit) -> Iterator[tuple[str, Trait]]:
        """The quirks and auras that hold for a unit where it stands, each with its source."""
        card = self.card(unit)
        temper = card.temper(unit.heat)
        for quirk in card.quirks:
            if quirk.when in (None, temper):
                yield "quirk", quirk
        for other in self._bearers:
            if (other.seat, other.name) == (unit.seat, unit.name):
                continue
            relation = "allies" if other.seat == unit.seat else "enemies"
            for aura in self.card(other).auras:
                if (
                    self.grid.distance[other.at][unit.at] <= aura.radius
                    and aura.affects in ("all", relation)
                    and aura.gives.when in (None, temper)
                ):
                    yield aura.name, aura.gives

    @cached_property
    def _bearers(self) -> list[Unit]:
        return [unit for unit in self.active if self.card(unit).auras]

    def may_be(self, unit: Unit, what: str) -> bool:
        return all(trait.may_not_be != what for _, trait in self.traits(unit))

    # Moving

    def in_coma(self, unit: Unit) -> bool:
        return unit.heat >= self.card(unit).coma

    def speed(self, unit: Unit) -> int:
        if unit.locked or self.in_coma(unit):
            return 0
        return max(0, self.card(unit).speed + sum(trait.speed for _, trait in self.traits(unit)))

    def destinations(self) -> dict[str, int]:
        """Where the actor may end its move, its own hex included, and the steps to each."""
        return self.grid.reach(self.actor.at, self.speed(self.actor), self.occupied)

    # Acting

    def known(self, unit: Unit) -> dict[str, Action]:
        """Every Action that a unit has, by name."""
        content = self.content
        learned = (content.cards[name].last_action for name in unit.absorbed)
        actions = (*self.card(unit).actions, *learned, content.absorb, content.recover)
        return {action.name: action for action in actions}

    def usable(self, unit: Unit) -> list[Action]:
        """The Actions that its Heat allows."""
        if self.in_coma(unit):
            return [self.content.recover]
        temper = self.card(unit).temper(unit.heat)
        return [action for action in self.known(unit).values() if action.needs in (None, temper)]

    def suits(self, action: Action, target: Unit) -> bool:
        """Whether this is the kind of unit that the actor may use the Action on."""
        if action.kind == "absorb":
            return target.inert
        relation = "ally" if target.seat == self.actor.seat else "enemy"
        return action.aimed and target.health > 0 and action.targets in ("any", relation)

    def blockers(self, unit: Unit) -> set[str]:
        """The hexes whose units it can't see past."""
        through = any(trait.sees_through_units for _, trait in self.traits(unit))
        return set() if through else self.occupied.keys() - {unit.at}

    def blockers_anywhere(self, unit: Unit) -> set[str]:
        """The same after any move, which may leave an aura behind."""
        card = self.card(unit)
        now = (None, card.temper(unit.heat))
        through = any(quirk.sees_through_units and quirk.when in now for quirk in card.quirks)
        return set() if through else self.occupied.keys() - {unit.at}

    def sees(self, unit: Unit, at: str) -> bool:
        return self.grid.sees(unit.at, at, self.blockers(unit))

    def targets(self, action: Action) -> list[Unit]:
        """The units that the actor may use an Action on, from where it stands."""
        distance = self.grid.distance[self.actor.at]
        return [
            unit
            for unit in self.units
            if self.suits(action, unit)
            and distance[unit.at] <= action.range
            and self.sees(self.actor, unit.at)
        ]

    def likely_targets(self, action: Action) -> list[Unit]:
        """Nobody means to lock down their own unit by leaving the target out."""
        found = self.targets(action)
        return [u for u in found if u.seat != self.actor.seat] if action.targets == "any" else found

    def choices(self) -> list[Action]:
        """The Actions that the actor could take from where it stands."""
        return [a for a in self.usable(self.actor) if not a.aimed or self.targets(a)]

    def flanks(self, at: str, target: Unit) -> bool:
        behind = self.grid.ahead(target.at, target.facing, at) < 0
        return behind and self.may_be(target, "flanked")

    def contest(self, attacker: Unit, action: Action, target: Unit) -> Contest | None:
        """The two pools, or None if no dice are rolled."""
        if action.kind not in DEFENCES or target.seat == attacker.seat:
            return None
        stat = DEFENCES[action.kind]
        defence = self._modifiers(target, stat, attacker)
        if action.pow is None:
            base, used = self.card(attacker).will, stat
        else:
            base, used = action.pow, "pow"
            if self.flanks(attacker.at, target):
                defence += (FLANKED,)
        return Contest(
            Strength(used, base, self._modifiers(attacker, used, target)),
            Strength(stat, getattr(self.card(target), stat), defence),
        )

    def _modifiers(self, unit: Unit, stat: Stat, foe: Unit) -> tuple[tuple[str, int], ...]:
        breed = self.content.breed_of[foe.card]
        return tuple(
            (source, amount)
            for source, trait in self.traits(unit)
            if (amount := getattr(trait, stat)) and trait.against in (None, breed)
        )

    def heat_after(self, unit: Unit, action: Action) -> int:
        """A unit's Heat once it has paid for an Action."""
        if action.kind != "recover":
            return clamp_heat(unit.heat + action.heat)
        most = self.content.recover_heat
        return unit.heat + max(-most, min(most, self.card(unit).norm - unit.heat))
