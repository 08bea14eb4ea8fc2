"""Figuring a round: its moves in number order, and the moves of one number together."""

from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.ki import events as ev
from rules.ki.clash import Clash, Stance
from rules.ki.moves import Move
from rules.ki.state import WAIT, Action, Charge, State, Status
from rules.ki.stats import CHARGE_RATE, HOLD_RATE, blast_cost, share
from rules.ki.table import Table
from rules.ki.vocabulary import SPEED_DODGE


@dataclass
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


class Round:
    """Also looks ahead for previews and the computer player, taking unposted moves as waits."""

    def __init__(self, table: Table, state: State) -> None:
        self.table = table
        self.state = state
        self.bodies = [
            Body(f.ki, f.status, f.charge, f.used, f.copied, f.blooded, f.fate_by)
            for f in state.fighters
        ]
        self.events: list[ev.Event] = []
        self.escaped = False
        """Whether it was a flight that emptied a side."""

    def fork(self) -> "Round":
        other = copy(self)
        other.bodies = [Body(**vars(body)) for body in self.bodies]
        other.events = []
        return other

    @property
    def decided(self) -> bool:
        return len({self.state.fighters[seat].side for seat in self._standing()}) < 2

    def posted(self, number: int) -> dict[int, Action]:
        return {
            seat: fighter.posted[number]
            for seat, fighter in enumerate(self.state.fighters)
            if number < len(fighter.posted)
        }

    def figure_until(self, end: int) -> "Round":
        for number in range(end):
            if not self.decided:
                self.figure(number, self.posted(number))
        return self

    def result(self) -> State:
        fighters = tuple(
            replace(
                fighter,
                ki=body.ki,
                status=body.status,
                charge=body.charge if body.status == "fighting" else None,
                used=body.used,
                copied=body.copied,
                blooded=body.blooded,
                fate_by=body.killer,
            )
            for fighter, body in zip(self.state.fighters, self.bodies, strict=True)
        )
        return replace(self.state, fighters=fighters)

    def figure(self, number: int, posted: dict[int, Action]) -> None:
        self.events.append(ev.Numbered(number))
        actions = self._learn({seat: posted.get(seat, WAIT) for seat in self._standing()})
        stances = {seat: self._stance(seat, action) for seat, action in actions.items()}
        attacks = self._keep_up_struggles(actions)
        struggling = [seat for seat in actions if self.bodies[seat].locked]
        for seat, action in actions.items():
            attacks += self._act(seat, number, action, stances[seat])
        attacks = self._lock(attacks, actions)
        self._kill_the_spent()

        hits = Clash(self.table, stances, self.events).hits(attacks)
        for attacker, victim, amount in hits:
            self._hurt(attacker, victim, amount)
        self._end_struggles(number, {victim for _, victim, _ in hits if victim in struggling})
        self._leave(number)

    def _standing(self) -> list[int]:
        return [seat for seat, body in enumerate(self.bodies) if body.status == "fighting"]

    def _learn(self, actions: dict[int, Action]) -> dict[int, Action]:
        """Note the moves performed, and who copies one. Those who know a move show it first."""

        def unknown(seat: int) -> list[str]:
            known = self.table.learnt[seat] + self.bodies[seat].copied
            names = (*actions[seat].free, actions[seat].move)
            return [name for name in names if name in self.table.moves and name not in known]

        for seat in sorted(actions, key=lambda seat: bool(unknown(seat))):
            body = self.bodies[seat]
            rivals = self.state.party(1 - self.state.fighters[seat].side)
            for name in unknown(seat):
                models = (s for s in rivals if self.table.edges[seat][s].copies)
                if any(name in self.bodies[model].used for model in models):
                    body.copied += (name,)
                    self.events.append(ev.Used(seat, name, "copies"))
                else:
                    actions[seat] = WAIT
                    self.events.append(ev.Used(seat, name, "never saw"))
            shown = (name for name in actions[seat].performed if name in self.table.moves)
            body.used += tuple(name for name in shown if name not in body.used)
        return actions

    def _stance(self, seat: int, action: Action) -> Stance:
        body = self.bodies[seat]
        stance = Stance(still=bool(body.charge or body.locked) or action.verb == "charge")
        stance.defences += body.lasting
        if SPEED_DODGE in action.free:
            body.speed_dodges += 1
            stance.speed_dodge = body.speed_dodges
        if action.verb == "intercept":
            stance.guarding = action.target
        return stance

    def _act(self, seat: int, number: int, action: Action, stance: Stance) -> list[ev.Attack]:
        body = self.bodies[seat]
        aids = list(body.lasting)
        for move in filter(None, map(self.table.moves.get, action.performed)):
            if not move.offensive:
                self.events.append(ev.Used(seat, move.name))
                self._pay(seat, move.cost or 0)
                stance.defences.append(move)
                aids.append(move)
                body.lasting += (move,) * move.lasting
        if action.verb == "flee":
            # The defenders answer an odd move directly. An even one they had already posted.
            body.gone_after = body.gone_after or number + (number % 2 == 0)
            self.events.append(ev.Did(seat, "runs"))
        if action.verb not in ("use", "charge"):
            return []
        move = self.table.moves[action.move]
        if move.kind == "ki":
            return self._blast(seat, move, action)
        if move.kind == "physical":
            percent = move.damage * action.blows + sum(aid.bonus for aid in aids)
            boosts = [aid for aid in aids if aid.kind == "support"]
            return [self._attack(seat, move, action, percent, [move, *boosts])]
        return []

    def _blast(self, seat: int, move: Move, action: Action) -> list[ev.Attack]:
        body = self.bodies[seat]
        if body.charge and body.charge.move != move.name:
            self._lose_charge(seat)
        percent = min(move.damage, (body.charge.percent if body.charge else 0) + CHARGE_RATE)
        if action.verb == "charge":
            body.charge = Charge(move.name, percent)
            self.events.append(ev.Charged(seat, move.name, percent))
            return []
        body.charge = None
        attack = self._attack(seat, move, action, percent, [move] * (percent == move.damage))
        self._pay_for(seat, move.name, percent)
        return [attack]

    def _attack(
        self, seat: int, move: Move, action: Action, percent: int, features: list[Move]
    ) -> ev.Attack:
        attack = ev.Attack(
            seat,
            move.name,
            action.target,
            percent,
            share(self.table.players[seat].power, percent),
            blast=move.kind == "ki",
            blows=action.blows,
            unblockable=any(source.unblockable for source in features),
            undodgeable=any(source.undodgeable for source in features),
            immune=any(source.immune for source in features),
        )
        self.events.append(attack)
        return attack

    def _pay_for(self, seat: int, name: str, charge: int | Fraction) -> None:
        endurance = self.table.players[seat].endurance
        self._pay(seat, blast_cost(self.table.moves[name], charge, endurance))

    def _pay(self, seat: int, percent: int | Fraction) -> None:
        if percent:
            body = self.bodies[seat]
            amount = share(self.table.players[seat].power, percent)
            body.ki = max(0, body.ki - amount)
            self.events.append(ev.Paid(seat, percent, amount, body.ki))

    def _lose_charge(self, seat: int) -> None:
        if charge := self.bodies[seat].charge:
            self.bodies[seat].charge = None
            self.events.append(ev.ChargeLost(seat, charge.move, charge.percent))
            self._pay_for(seat, charge.move, charge.percent)

    def _hurt(self, attacker: int, victim: int, amount: int) -> None:
        if not amount:
            return
        body = self.bodies[victim]
        self.events.append(ev.Hurt(victim, amount, body.ki))
        body.ki = max(0, body.ki - amount)
        body.blooded = self.bodies[attacker].blooded = True
        self._lose_charge(victim)
        if body.gone_after:
            body.gone_after = None
            self.events.append(ev.Did(victim, "is caught"))

    def _leave(self, number: int) -> None:
        for seat in self._standing():
            if not self.bodies[seat].ki:
                self.bodies[seat].status = "down"
                self.events.append(ev.Did(seat, "is knocked out"))
        if self.decided:
            return
        for seat in self._standing():
            if self.bodies[seat].gone_after == number:
                self.bodies[seat].status = "fled"
                self.events.append(ev.Did(seat, "escapes"))
        for mine, theirs in self._struggles():
            if "fled" in (self.bodies[mine.seat].status, self.bodies[theirs.seat].status):
                self.bodies[mine.seat].locked = None
        self.escaped = self.decided

    # Power struggles

    def _struggles(self) -> list[tuple[ev.Attack, ev.Attack]]:
        """Each struggle twice over: as (mine, theirs) for both of the fighters in it."""
        blasts = [body.locked for body in self.bodies if body.locked]
        return [
            (mine, theirs) for mine in blasts for theirs in blasts if theirs.seat == mine.target
        ]

    def _keep_up_struggles(self, actions: dict[int, Action]) -> list[ev.Attack]:
        """Returns the blasts that fly on because the one against them has dispersed."""
        oncoming = []
        for seat, action in actions.items():
            if action.verb == "hold" and not self.bodies[seat].locked:
                self.events.append(ev.Did(seat, "holds nothing"))
        struggles = self._struggles()
        for mine, theirs in struggles:
            holds = actions[mine.seat].verb == "hold"
            self.events.append(ev.Did(mine.seat, "holds" if holds else "disperses"))
            if holds:
                self._pay_for(mine.seat, mine.move, HOLD_RATE)
            if not holds or actions[theirs.seat].verb != "hold":
                self.bodies[mine.seat].locked = None
                oncoming += [mine] * holds
        self.events += (ev.Met(blast, blast.target, "oncoming") for blast in oncoming)
        return oncoming

    def _lock(self, attacks: list[ev.Attack], actions: dict[int, Action]) -> list[ev.Attack]:
        """Start the struggles declared in this move, and return the other attacks."""
        for mine in [attack for attack in attacks if actions[attack.seat].struggle]:
            for theirs in attacks:
                if theirs.blast and (theirs.seat, theirs.target) == (mine.target, mine.seat):
                    self.bodies[mine.seat].locked = mine
                    self.bodies[theirs.seat].locked = theirs
                    self.events.append(ev.Struggle(mine, theirs, "locked"))
        return [attack for attack in attacks if not self.bodies[attack.seat].locked]

    def _kill_the_spent(self) -> None:
        for mine, theirs in self._struggles():
            body, rival = self.bodies[mine.seat], self.bodies[theirs.seat]
            if not body.ki:
                body.status, body.killer = "killed", theirs.seat
                body.blooded = rival.blooded = True
                body.locked = rival.locked = None
                self.events.append(ev.Did(mine.seat, "is killed"))

    def _end_struggles(self, number: int, shaken: set[int]) -> None:
        struggles = self._struggles()
        shaken |= {mine.seat for mine, _ in struggles if not self.bodies[mine.seat].ki}
        for mine, theirs in struggles:
            total = mine.amount + theirs.amount
            last = min(self.state.fighters[blast.seat].moves for blast in (mine, theirs))
            if mine.seat in shaken:
                self.events.append(ev.Struggle(mine, theirs, "overcome"))
                self._hurt(theirs.seat, mine.seat, total)
            elif theirs.seat not in shaken:
                if number < last:
                    continue
                if mine.seat < theirs.seat:
                    self.events.append(ev.Struggle(mine, theirs, "detonated"))
                self._hurt(theirs.seat, mine.seat, total // 2)
            self.bodies[mine.seat].locked = None
