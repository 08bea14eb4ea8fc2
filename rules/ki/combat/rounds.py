"""Figuring a round: its moves in number order, and the moves of one number together."""

from dataclasses import replace

from rules.ki import events as ev
from rules.ki.combat import struggles
from rules.ki.combat.clash import Clash, Stance
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import CHARGE_RATE, share
from rules.ki.combat.tally import Body, Tally
from rules.ki.moves import Move
from rules.ki.state import WAIT, Action, Charge, State
from rules.ki.text.vocabulary import SPEED_DODGE

__all__ = ["Body", "Round"]


class Round(Tally):
    """Also looks ahead for previews and the computer player, taking unposted moves as waits."""

    def __init__(self, setup: BattleSetup, state: State) -> None:
        super().__init__(setup, state)
        self.escaped = False
        """Whether it was a flight that emptied a side."""

    def fork(self) -> "Round":
        other = object.__new__(Round)  # `copy` is slow, and the computer forks at every try.
        other.setup, other.state, other.escaped = self.setup, self.state, self.escaped
        other.bodies = [body.copy() for body in self.bodies]
        other.events = []
        return other

    @property
    def decided(self) -> bool:
        return len({self.state.fighters[seat].side for seat in self.standing()}) < 2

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
                form=body.form if body.status == "fighting" else None,
                spent=body.spent,
            )
            for fighter, body in zip(self.state.fighters, self.bodies, strict=True)
        )
        return replace(self.state, fighters=fighters)

    def figure(self, number: int, posted: dict[int, Action]) -> None:
        self.events.append(ev.Numbered(number))
        actions = self._learn({seat: posted.get(seat, WAIT) for seat in self.standing()})
        stances = {seat: self._stance(seat, action) for seat, action in actions.items()}
        attacks = struggles.keep_up(self, actions)
        held = [seat for seat in actions if self.bodies[seat].locked]
        for seat, action in actions.items():
            attacks += self._act(seat, number, action, stances[seat])
        attacks = struggles.lock(self, attacks, actions)
        struggles.kill_the_spent(self)

        hits = Clash(self.setup, stances, self.events).hits(attacks)
        for attacker, victim, amount in hits:
            self.hurt(attacker, victim, amount)
        struggles.end(self, number, held, {victim for _, victim, _ in hits})
        self._heal_and_transform(actions)
        self._leave(number)

    def _learn(self, actions: dict[int, Action]) -> dict[int, Action]:
        """Note the moves performed, and who copies one. Those who know a move show it first."""

        unknown = {
            seat: [
                name
                for name in (*action.free, action.move)
                if name in self.setup.unlearnt[seat] and name not in self.bodies[seat].copied
            ]
            for seat, action in actions.items()
        }
        for seat in sorted(actions, key=lambda seat: bool(unknown[seat])):
            body = self.bodies[seat]
            for name in unknown[seat]:
                rivals = self.state.party(1 - self.state.fighters[seat].side)
                models = (s for s in rivals if self.setup.edges[seat][s].copies)
                if any(name in self.bodies[model].used for model in models):
                    body.copied += (name,)
                    self.events.append(ev.Used(seat, name, "copies"))
                else:
                    actions[seat] = WAIT
                    self.events.append(ev.Used(seat, name, "never saw"))
            for move in filter(None, map(self.setup.moves.get, actions[seat].performed)):
                body.used += (move.name,) * (move.name not in body.used)
                body.spent += (move.name,) * bool(move.per_battle)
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
        for move in filter(None, map(self.setup.moves.get, action.performed)):
            if not move.offensive:
                self.events.append(ev.Used(seat, move.name))
                self.pay(seat, move.cost or 0)
                stance.defences.append(move)
                aids.append(move)
                body.lasting += (move,) * move.lasting
        if action.verb == "flee":
            # The defenders answer an odd move directly. An even one they had already posted.
            body.gone_after = body.gone_after or number + (number % 2 == 0)
            self.events.append(ev.Did(seat, "runs"))
        stance.exposed = bool(body.gone_after) and self.setup.content.fleeing.runner_exposed
        if action.verb not in ("use", "charge"):
            return []
        move = self.setup.moves[action.move]
        if move.kind == "ki":
            return self._blast(seat, move, action)
        if move.kind == "physical":
            if action.blows > 1 and action.target is not None:
                # The target may have transformed since this was posted.
                most = self.setup.edges[seat][action.target].blows
                action = replace(action, blows=min(action.blows, most))
            percent = move.damage * action.blows + sum(aid.bonus for aid in aids)
            boosts = [aid for aid in aids if aid.kind == "support"]
            return [self._attack(seat, move, action, percent, [move, *boosts])]
        return []

    def _blast(self, seat: int, move: Move, action: Action) -> list[ev.Attack]:
        body = self.bodies[seat]
        if body.charge and body.charge.move != move.name:
            self.lose_charge(seat)
        percent = min(move.damage, (body.charge.percent if body.charge else 0) + CHARGE_RATE)
        if action.verb == "charge":
            body.charge = Charge(move.name, percent)
            self.events.append(ev.Charged(seat, move.name, percent))
            return []
        body.charge = None
        attack = self._attack(seat, move, action, percent, [move] * (percent == move.damage))
        self.pay_for_blast(seat, move.name, percent)
        return [attack]

    def _attack(
        self, seat: int, move: Move, action: Action, percent: int, features: list[Move]
    ) -> ev.Attack:
        power = self.setup.stats[seat].power
        attack = ev.Attack(
            seat,
            move.name,
            action.target,
            percent,
            share(power, percent),
            blast=move.kind == "ki",
            blows=action.blows,
            unblockable=any(source.unblockable for source in features),
            undodgeable=any(source.undodgeable for source in features),
            immune=any(source.immune for source in features),
            power=power,
        )
        self.events.append(attack)
        return attack

    def _heal_and_transform(self, actions: dict[int, Action]) -> None:
        """Both come after the move's damage, and only from a fighter who is still standing."""
        for seat, action in actions.items():
            for move in filter(None, map(self.setup.moves.get, action.performed)):
                if not self.bodies[seat].ki:
                    break
                if move.heals:
                    aimed = action.target if move.name == action.move else None
                    self.heal(seat, move, seat if aimed is None else aimed)
                elif move.raises:
                    self.change_form(seat, move.name)

    def _leave(self, number: int) -> None:
        for seat in self.standing():
            if not self.bodies[seat].ki:
                self.bodies[seat].status = "down"
                self.events.append(ev.Did(seat, "is knocked out"))
        if not any(body.gone_after == number for body in self.bodies) or self.decided:
            return
        for seat in self.standing():
            if self.bodies[seat].gone_after == number:
                self.bodies[seat].status = "fled"
                self.events.append(ev.Did(seat, "escapes"))
        for mine, theirs in struggles.pairs(self):
            if "fled" in (self.bodies[mine.seat].status, self.bodies[theirs.seat].status):
                self.bodies[mine.seat].locked = None
        self.escaped = self.decided
