"""The fighters while a round is figured, and every way in which their ki and conditions change."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import blast_cost, share
from rules.ki.effects.model import Effect, How, Use
from rules.ki.effects.table import RULES
from rules.ki.moves import Move
from rules.ki.state import Condition, Fighter, State

Share = tuple[int, int]
"""A percent, and the amount that it is of."""


class Tally:
    """What ends with the round is kept here by seat, and the rest on the fighters."""

    def __init__(self, setup: BattleSetup, state: State) -> None:
        self.state = state
        self.fighters: list[Fighter] = list(state.fighters)
        self.setup = setup.shaped(self.fighters)
        self.events: list[ev.Event] = []
        self.running: dict[int, int] = {}
        """The move after which each runner escapes."""
        self.locked: dict[int, ev.Attack] = {}
        """The blasts that are in power struggles."""
        self.landed: list[tuple[ev.Attack, int, int]] = []
        """What has landed in this move: the attack, its victim and the damage."""

    def change(self, seat: int, **changes: Any) -> None:
        self.fighters[seat] = self.fighters[seat].but(**changes)

    def standing(self) -> list[int]:
        return [seat for seat, each in enumerate(self.fighters) if each.status == "fighting"]

    def opponents(self, seat: int) -> list[int]:
        side = self.fighters[seat].side
        return [other for other in self.standing() if self.fighters[other].side != side]

    def result(self) -> State:
        fighters = (
            each if each.status in ("fighting", "joining") else self.setup.gone(each)
            for each in self.fighters
        )
        return replace(self.state, fighters=tuple(fighters))

    # Ki

    def full(self, seat: int) -> int:
        return self.setup.full(seat, self.fighters[seat].form)

    def pay(self, seat: int, percent: int | Fraction) -> None:
        if percent:
            power = self.full(seat)
            amount = share(power, percent)
            left = max(0, self.fighters[seat].ki - amount)
            self.change(seat, ki=left)
            self.events.append(ev.Paid(seat, percent, power, amount, left))

    def pay_for_blast(self, seat: int, name: str, charge: int | Fraction) -> None:
        endurance = self.setup.stats[seat].endurance
        self.pay(seat, blast_cost(self.setup.moves[name], charge, endurance))

    def lose_charge(self, seat: int) -> None:
        if charge := self.fighters[seat].charge:
            self.change(seat, charge=None)
            self.events.append(ev.ChargeLost(seat, charge.move, charge.percent))
            self.pay_for_blast(seat, charge.move, charge.percent)

    def strike(self, attack: ev.Attack, victim: int, amount: int) -> None:
        if dealt := self.hurt(attack.seat, victim, amount):
            self.landed.append((attack, victim, dealt))

    def hurt(self, attacker: int | None, victim: int, amount: int) -> int:
        """Returns the damage that got past the victim's conditions, such as a shield."""
        for held in self.fighters[victim].in_force:
            if amount and (soak := RULES[held.effect].on_damage):
                amount = soak(self, victim, held, amount)
        if not amount:
            return 0
        self.events.append(ev.Hurt(victim, amount, self.fighters[victim].ki, attacker))
        self.change(victim, ki=max(0, self.fighters[victim].ki - amount))
        self._draw_blood(attacker, victim)
        self.lose_charge(victim)
        if self.running.pop(victim, None):
            self.events.append(ev.Did(victim, "is caught"))
        return amount

    def _draw_blood(self, attacker: int | None, victim: int) -> None:
        if attacker is not None and attacker != victim:
            for seat in (attacker, victim):
                if not self.fighters[seat].blooded:
                    self.change(seat, blooded=True)

    def _room(self, seat: int) -> int:
        """Old wounds stay, or a friendly battle would do the work of a rest."""
        fighter = self.fighters[seat]
        if fighter.status != "fighting" or not fighter.ki:
            return 0
        return max(0, self.setup.most_ki(seat, fighter.form) - fighter.ki)

    def heal(self, seat: int, move: Move, patient: int) -> None:
        """An item heals by the power of whoever takes it, as it does between battles."""
        fighter = self.fighters[patient]
        power = self.full(patient if move.name in self.setup.items else seat)
        amount = min(self._room(patient), share(power, move.heals))
        before = fighter.ki if fighter.status == "fighting" else 0
        self.events.append(ev.Healed(seat, move.name, patient, amount, before))
        self.change(patient, ki=fighter.ki + amount)

    def gain(
        self,
        seat: int,
        effect: str,
        use: Use | None = None,
        amount: int = 0,
        share: Share | None = None,
    ) -> None:
        before = self.fighters[seat].ki
        if amount := min(self._room(seat), amount or _part(share)):
            self.change(seat, ki=before + amount)
            change = (before, before + amount)
            self.tell(seat, effect, "acts", use, share=share, amount=amount, change=change)

    def lose(
        self, seat: int, effect: str, amount: int = 0, share: Share | None = None, *, by: int | None
    ) -> None:
        """A loss is not damage, so it passes a shield and breaks no charge."""
        before = self.fighters[seat].ki
        if amount := min(before, amount or _part(share)):
            self.change(seat, ki=before - amount)
            self._draw_blood(by, seat)
            self.tell(seat, effect, "acts", share=share, change=(before, before - amount))

    def knock_out_the_spent(self) -> None:
        for seat in self.standing():
            if not self.fighters[seat].ki:
                self.change(seat, status="down")
                self.events.append(ev.Did(seat, "is knocked out"))

    # Conditions

    def tell(self, seat: int, effect: str, how: How, use: Use | None = None, **more: Any) -> None:
        cause: dict[str, Any] = {"by": use.seat, "move": use.move} if use else {}
        self.events.append(ev.Effected(seat, effect, how, **cause, **more))

    def afflict(
        self, seat: int, use: Use, effect: Effect, share: Share | None = None, **more: Any
    ) -> None:
        """Put a condition on a fighter. Its amount is the effect's, or else a `share` in ki."""
        before, name = self.fighters[seat], effect.rule.name
        if not before.ki:
            return
        with_form = use.with_form and seat == use.seat and effect.rounds is None
        amount = _part(share) if share else effect.amount
        new = Condition(name, amount, effect.rounds, effect.stat, use.seat, with_form)
        new = replace(new, **more)
        if better := [held for held in before.conditions if held.covers(new) and held != new]:
            self.tell(seat, name, "fails", use, condition=better[0])
            return
        kept = (held for held in before.conditions if not new.covers(held))
        self.change(seat, conditions=(*kept, new))
        change = None
        if effect.stat:
            both = (self.setup.levels(seat, each) for each in (before, self.fighters[seat]))
            change = tuple(getattr(levels, effect.stat) for levels in both)
        self.tell(seat, name, "begins", use, condition=new, share=share, change=change)

    def alter(self, seat: int, old: Condition, new: Condition | None) -> None:
        each = (new if held is old else held for held in self.fighters[seat].conditions)
        self.change(seat, conditions=tuple(filter(None, each)))

    def end_condition(self, seat: int, held: Condition) -> None:
        self.alter(seat, held, None)
        if all(other.key != held.key for other in self.fighters[seat].conditions):
            self.events.append(ev.Effected(seat, held.effect, "ends", None, held.what, held))

    # Stats

    def change_form(self, seat: int, form: str | None, *, willingly: bool = True) -> None:
        before = self.fighters[seat]
        self.change(seat, form=form, ki=self.setup.scaled(self.setup.plain_ki(before), form))
        after = self.fighters[seat]
        ki = (before.ki, after.ki) if before.ki != after.ki else None
        for held in before.conditions:
            if held.with_form:
                self.alter(seat, held, None)
        levels = self.setup.levels(seat, self.fighters[seat])
        self.events.append(ev.Transformed(seat, form, levels, ki, willingly))

    def take_stock(self) -> None:
        """Put changed stats in force all together, and tell of the edges that have changed."""
        before, self.setup = self.setup, self.setup.shaped(self.fighters)
        if self.setup is before:
            return
        for seat in self.standing():
            for other in self.opponents(seat):
                if (edge := self.setup.edges[seat][other]) != before.edges[seat][other]:
                    self.events.append(ev.Advantage(seat, other, edge))


def _part(share: Share | None) -> int:
    return share[0] * share[1] // 100 if share else 0
