"""Computer players: one that picks any legal order, and one that weighs them all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from rules.zomblobs.cards import Action, Card, Effects, clamp_heat
from rules.zomblobs.hexes import FACINGS, Facing
from rules.zomblobs.pools import odds
from rules.zomblobs.position import Position
from rules.zomblobs.state import Order, Unit

# Every weight is in points of Value.
_KILL = 0.5
"""The share of a unit's Value that lies in its last point of Health."""
_TIME_POINT = 0.7
_COMA = 4.0
_READY_DIE = 0.35
_CAUTION = 0.12
_STEP_CLOSER = 0.5
_NEW_ACTION = 1.2
_WHIM = 0.25


def random_order(position: Position, rng: Random) -> Order:
    actor = position.actor
    if position.in_coma(actor):
        return Order(actor.at, actor.facing, "Recover")
    to, facing = rng.choice(list(position.destinations())), rng.choice(FACINGS)
    there = position.moved(to, facing)
    action = rng.choice(there.choices())
    target = rng.choice(there.targets(action)).at if action.aimed else None
    return Order(to, facing, action.name, target)


def tactical_order(position: Position, rng: Random) -> Order:
    """The best order one activation deep: what it gains, less the danger where it ends."""
    actor = position.actor
    if position.in_coma(actor):
        return Order(actor.at, actor.facing, "Recover")
    judge = _Judge(position)
    ground = {at: judge.ground(at) + rng.random() * _WHIM for at in position.destinations()}
    _, to, action, target = max(judge.plans(ground), key=lambda plan: plan[0])
    return Order(to, judge.facing(to), action.name, target)


@cache
def _blow(attack: int, defence: int, health: int, extra: int = 0) -> tuple[float, float, float]:
    """A POW attack's chance to hit, the Health it takes on average, and its chance to kill."""
    chances = odds(attack, defence)
    taken = sum(min(n + extra, health) * p for n, p in enumerate(chances.margins) if n)
    kills = chances.at_least(max(1, health - extra))
    return float(chances.at_least(1)), float(taken), float(kills)


def _harm(card: Card, taken: float, kills: float) -> float:
    return card.value * ((1 - _KILL) * taken / card.health + _KILL * kills) * 1.5


@dataclass(frozen=True, slots=True)
class _Threat:
    at: str
    reach: int
    harm: float


class _Judge:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = position.grid
        self.me = me = position.actor
        self.card = position.card(me)
        self.foes = [unit for unit in position.active if unit.seat != me.seat]
        self.threats = [threat for foe in self.foes if (threat := self._threat(foe))]
        self.walks = [self.grid.walks(foe.at) for foe in self.foes]
        self.range = max((a.range for a in position.known(me).values() if a.pow), default=2)
        self.blockers = position.blockers_anywhere(me)

    def ground(self, at: str) -> float:
        """How good a hex is to end on: near enough to fight, and under few attacks."""
        distance = self.grid.distance[at]
        danger = 0.0
        for threat in self.threats:
            if distance[threat.at] <= threat.reach:
                danger += threat.harm * (1 if distance[threat.at] < threat.reach else 0.6)
        gap = min(walk[at] for walk in self.walks)
        return -_CAUTION * danger - _STEP_CLOSER * max(0, gap - self.range)

    def facing(self, at: str) -> Facing:
        distance = self.grid.distance[at]

        def cover(facing: Facing) -> float:
            # The further round a foe must walk to reach the back arc, the better.
            return sum(
                self.grid.ahead(at, facing, foe.at) / distance[foe.at] ** 2 for foe in self.foes
            )

        return max(FACINGS, key=cover)

    def plans(self, ground: dict[str, float]) -> Iterator[tuple[float, str, Action, str | None]]:
        """Each Action on each target, from the best hex for it."""
        position, me = self.position, self.me
        best_first = sorted(ground, key=ground.__getitem__, reverse=True)
        safest = best_first[0]
        for action in position.usable(me):
            price = self._price(action)
            if not action.aimed:
                yield ground[safest] - price, safest, action, None
            for target in position.units:
                if not position.suits(action, target):
                    continue
                if target is me:
                    gain = self._gain(me, action, me)
                    yield ground[safest] + gain - price, safest, action, safest
                    continue
                for at in self._stances(best_first, action, target):
                    gain = self._gain(replace(me, at=at), action, target)
                    yield ground[at] + gain - price, at, action, target.at

    def _stances(self, best_first: list[str], action: Action, target: Unit) -> Iterator[str]:
        """The best hex to act from and, if that is in front of the target, the best behind."""
        grid, distance = self.grid, self.grid.distance[target.at]
        found_one = False
        for at in best_first:
            if distance[at] > action.range:
                continue
            behind = grid.ahead(target.at, target.facing, at) < 0
            if (behind or not found_one) and grid.sees(at, target.at, self.blockers):
                yield at
                if behind or not action.pow:
                    return
                found_one = True

    def _price(self, action: Action) -> float:
        me = self.me
        heat = self.position.heat_after(me, action)
        own = self._hurt(action.user, me)
        return _TIME_POINT * action.time - self._readiness(me, heat) + own

    def _gain(self, me: Unit, action: Action, target: Unit) -> float:
        position = self.position
        if action.kind == "absorb":
            return _NEW_ACTION * (position.card(target).last_action.name not in position.known(me))
        contest = position.contest(me, action, target)
        if contest is None:
            return -self._hurt(action.effects, target)
        pools = contest.attack.dice, contest.defence.dice
        hits, taken, kills = _blow(*pools, target.health, action.effects.damage)
        if not action.pow:
            return hits * self._hurt(action.effects, target)
        riders = self._hindrance(action.effects, target)
        return _harm(position.card(target), taken, kills) + (hits - kills) * riders

    def _hurt(self, effects: Effects, unit: Unit) -> float:
        """How bad some effects are for a unit. Help counts below zero."""
        card = self.position.card(unit)
        lost = _harm(card, min(effects.damage, unit.health), effects.damage >= unit.health)
        return lost + self._hindrance(effects, unit)

    def _hindrance(self, effects: Effects, unit: Unit) -> float:
        position = self.position
        card = position.card(unit)
        worse = -1.5 * _harm(card, min(effects.heal, card.health - unit.health), 0)
        if effects.heat:
            heat = clamp_heat(unit.heat + effects.heat)
            worse += self._readiness(unit, unit.heat) - self._readiness(unit, heat)
        if effects.delay and position.may_be(unit, "delayed"):
            worse += 1.5 * _TIME_POINT * effects.delay
        if effects.lockdown and not unit.locked and position.may_be(unit, "locked"):
            distance = self.grid.distance[unit.at]
            gap = min(distance[u.at] for u in position.active if u.seat != unit.seat)
            worse += 4.0 if card.role == "melee" and gap > 1 else 0.7
        return worse + 0.2 * effects.push

    def _readiness(self, unit: Unit, heat: int) -> float:
        """The worth of the best attack that a unit would have at this Heat."""
        card = self.position.card(unit)
        if heat >= card.coma:
            return -_COMA
        temper = card.temper(heat)
        dice = max((a.pow or 3 for a in card.actions if a.needs in (None, temper)), default=0)
        return _READY_DIE * dice - 0.03 * abs(heat - card.norm)

    def _threat(self, foe: Unit) -> _Threat | None:
        attacks = [action for action in self.position.usable(foe) if action.pow]
        if not attacks:
            return None
        best = max(attacks, key=lambda action: action.pow or 0)
        defence = self.card.mdef if best.kind == "melee" else self.card.rdef
        _, taken, kills = _blow(best.pow or 0, defence, self.me.health)
        speed = 0 if foe.locked else self.position.card(foe).speed
        return _Threat(foe.at, speed + best.range, _harm(self.card, taken, kills))
