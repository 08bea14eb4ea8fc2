"""One activation: move, face, act, and pay in Time Points and Heat."""

from dataclasses import replace
from typing import Any

from rules.dice import Dice
from rules.game import Step
from rules.zomblobs import events
from rules.zomblobs.cards import Action, Effects, clamp_heat
from rules.zomblobs.events import Affected, Event
from rules.zomblobs.legality import check
from rules.zomblobs.pools import margin, roll_pool
from rules.zomblobs.position import Position
from rules.zomblobs.state import Attack, Order, State, Unit


def activate(position: Position, order: Order, dice: Dice, wait: bool) -> Step[State, Event]:
    """Carry out an order. With `wait`, stop short of any dice that the defender must roll."""
    there, action, target = check(position, order)
    actor = there.actor
    play = _Activation(there)
    if actor != position.actor:
        play.events.append(events.Moved(actor, position.actor.at))
    play.events.append(events.Used(actor, action, target))
    if target is None:
        return play.finish(action)
    index = there.units.index(target)
    if contest := there.contest(actor, action, target):
        attack = Attack(play.actor, action.name, index, roll_pool(contest.attack.dice, dice))
        if wait and contest.defence.dice:
            waiting = replace(there.state, attack=attack)
            return Step(waiting, (*play.events, events.Rolled(contest, attack.dice)))
        return play.defend(attack, dice)
    if action.kind == "absorb":
        play.absorb(index)
    else:
        play.apply(action.effects, index)
    return play.finish(action)


def roll_defence(position: Position, dice: Dice) -> Step[State, Event]:
    assert position.state.attack
    return _Activation(position).defend(position.state.attack, dice)


def concluded(position: Position, happened: list[Event]) -> Step[State, Event]:
    """The step that leads to this position, with the end of the match if it has come."""
    ending = [events.Ended(position.ending)] if position.ending else []
    return Step(position.state, (*happened, *ending))


class _Activation:
    """The working copy of a position while an Action resolves."""

    def __init__(self, position: Position) -> None:
        self.start = position
        self.units = list(position.units)
        self.actor = self.units.index(position.actor)
        self.events: list[Event] = []
        # A lockdown has done its work once the move is over.
        self._change(self.actor, locked=False)

    def defend(self, attack: Attack, dice: Dice) -> Step[State, Event]:
        start = self.start
        action = start.known(start.actor)[attack.action]
        contest = start.contest(start.actor, action, start.units[attack.target])
        assert contest
        defence = roll_pool(contest.defence.dice, dice)
        used = events.Used(start.actor, action, start.units[attack.target])
        resumes = used if start.state.attack else None
        self.events.append(events.Rolled(contest, attack.dice, defence, resumes))
        if through := margin(attack.dice, defence):
            self.apply(action.effects, attack.target, through if action.pow else 0)
        return self.finish(action)

    def absorb(self, index: int) -> None:
        blob = self._change(index, gone=True)
        actor = self.units[self.actor]
        taught = self.start.card(blob).last_action
        if taught.name in self.start.known(actor):
            self.events.append(events.Absorbed(actor, None))
        else:
            actor = self._change(self.actor, absorbed=(*actor.absorbed, blob.card))
            self.events.append(events.Absorbed(actor, taught))

    def apply(self, effects: Effects, index: int, rolled: int = 0) -> None:
        unit = self.units[index]
        card = self.start.card(unit)
        if damage := rolled + effects.damage:
            unit = self._change(index, health=max(0, unit.health - damage))
            self.events.append(Affected(unit, "damage", damage))
            if not unit.health:
                self.events.append(events.WentInert(unit, card.value))
                return
        if effects.heal:
            healed = min(effects.heal, card.health - unit.health)
            unit = self._change(index, health=unit.health + healed)
            self.events.append(Affected(unit, "heal", healed))
        if effects.delay and self._may_be(index, "delayed"):
            unit = self._change(index, time=unit.time + effects.delay)
            self.events.append(Affected(unit, "delay", effects.delay))
        if effects.heat:
            change = clamp_heat(unit.heat + effects.heat) - unit.heat
            unit = self._change(index, heat=unit.heat + change)
            self.events.append(Affected(unit, "heat", change))
        if effects.lockdown and self._may_be(index, "locked"):
            self.events.append(Affected(self._change(index, locked=True), "lockdown"))
        if effects.push and self._may_be(index, "pushed"):
            self._push(index, effects.push)

    def finish(self, action: Action) -> Step[State, Event]:
        start = self.start
        if self.units[self.actor].health:
            self.apply(action.user, self.actor)
        actor = self.units[self.actor]
        if actor.health:
            heat = start.heat_after(actor, action)
            paid = self._change(self.actor, heat=heat, time=actor.time + action.time)
            self.events.append(events.Spent(paid, action.time, heat - actor.heat))
        next_tie = 1 - start.actor.seat if start.tied() else start.state.next_tie
        state = State(tuple(self.units), next_tie, start.state.activations + 1)
        return concluded(start.after(state), self.events)

    def _push(self, index: int, hexes: int) -> None:
        grid, at, steps = self.start.grid, self.units[index].at, 0
        away = grid.towards(self.start.actor.at, at)
        while at != self.start.actor.at and steps < hexes:
            beyond = grid.step(at, away)
            if beyond is None or beyond in self.start.occupied:
                break
            at, steps = beyond, steps + 1
        self.events.append(Affected(self._change(index, at=at), "push", steps))

    def _may_be(self, index: int, what: str) -> bool:
        """Judged on the position before the Action, so the order of its effects can't matter."""
        own_doing = index == self.actor
        if own_doing or self.start.may_be(self.start.units[index], what):
            return True
        self.events.append(events.Immune(self.units[index], what))
        return False

    def _change(self, index: int, **changes: Any) -> Unit:
        self.units[index] = replace(self.units[index], **changes)
        return self.units[index]
