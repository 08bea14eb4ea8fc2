"""The fighters while a round is figured, and every way in which their ki rises and falls."""

from dataclasses import dataclass, fields
from fractions import Fraction
from operator import attrgetter

from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import blast_cost, share
from rules.ki.moves import Move
from rules.ki.state import Charge, State, Status


@dataclass(slots=True)
class Body:
    """A fighter while the round is being figured."""

    ki: int
    status: Status
    charge: Charge | None
    used: tuple[str, ...]
    copied: tuple[str, ...]
    blooded: bool
    killer: int | None
    lasting: tuple[Move, ...] = ()
    speed_dodges: int = 0
    gone_after: int | None = None
    """The move after which a runner escapes."""
    locked: ev.Attack | None = None
    """Their blast, while it is in a power struggle."""
    form: str | None = None
    spent: tuple[str, ...] = ()

    def copy(self) -> "Body":
        return Body(*_fields(self))


_fields = attrgetter(*(field.name for field in fields(Body)))


class Tally:
    __slots__ = ("bodies", "events", "setup", "state")

    def __init__(self, setup: BattleSetup, state: State) -> None:
        self.state = state
        self.bodies = [
            Body(f.ki, f.status, f.charge, f.used, f.copied, f.blooded, f.fate_by)
            for f in state.fighters
        ]
        for body, fighter in zip(self.bodies, state.fighters, strict=True):
            body.form, body.spent = fighter.form, fighter.spent
        self.setup = setup.in_forms(tuple(body.form for body in self.bodies))
        self.events: list[ev.Event] = []

    def standing(self) -> list[int]:
        return [seat for seat, body in enumerate(self.bodies) if body.status == "fighting"]

    def pay(self, seat: int, percent: int | Fraction) -> None:
        if percent:
            body = self.bodies[seat]
            amount = share(self.setup.players[seat].power, percent)
            body.ki = max(0, body.ki - amount)
            self.events.append(ev.Paid(seat, percent, amount, body.ki))

    def pay_for_blast(self, seat: int, name: str, charge: int | Fraction) -> None:
        endurance = self.setup.stats[seat].endurance
        self.pay(seat, blast_cost(self.setup.moves[name], charge, endurance))

    def lose_charge(self, seat: int) -> None:
        if charge := self.bodies[seat].charge:
            self.bodies[seat].charge = None
            self.events.append(ev.ChargeLost(seat, charge.move, charge.percent))
            self.pay_for_blast(seat, charge.move, charge.percent)

    def hurt(self, attacker: int, victim: int, amount: int) -> None:
        if not amount:
            return
        body = self.bodies[victim]
        self.events.append(ev.Hurt(victim, amount, body.ki))
        body.ki = max(0, body.ki - amount)
        body.blooded = self.bodies[attacker].blooded = True
        self.lose_charge(victim)
        if body.gone_after:
            body.gone_after = None
            self.events.append(ev.Did(victim, "is caught"))

    def heal(self, seat: int, move: Move, patient: int) -> None:
        """Old wounds stay, or a friendly battle would do the work of a rest."""
        body, player = self.bodies[patient], self.setup.players[patient]
        if body.status != "fighting" or not body.ki:
            self.events.append(ev.Healed(seat, move.name, patient, 0, 0))
            return
        room = max(0, player.power - player.wounds - body.ki)
        amount = min(room, share(self.setup.players[seat].power, move.heals))
        self.events.append(ev.Healed(seat, move.name, patient, amount, body.ki))
        body.ki += amount

    def change_form(self, seat: int, form: str | None) -> None:
        before = self.setup
        self.bodies[seat].form = form
        self.setup = before.in_forms(tuple(body.form for body in self.bodies))
        self.events.append(ev.Transformed(seat, form, self.setup.stats[seat]))
        for other in self.standing():
            if self.state.fighters[other].side != self.state.fighters[seat].side:
                for one, two in ((seat, other), (other, seat)):
                    if (edge := self.setup.edges[one][two]) != before.edges[one][two]:
                        self.events.append(ev.Advantage(one, two, edge))

    def keep_up_forms(self) -> None:
        """At a round's end. Upkeep never knocks anyone out: the form goes instead."""
        for seat in self.standing():
            body = self.bodies[seat]
            if body.form and (upkeep := self.setup.moves[body.form].upkeep):
                if share(self.setup.players[seat].power, upkeep) < body.ki:
                    self.events.append(ev.Used(seat, body.form, "keeps up"))
                    self.pay(seat, upkeep)
                else:
                    self.change_form(seat, None)
