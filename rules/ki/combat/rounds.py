"""Figuring a round: its moves in number order, and the moves of one number together."""

from dataclasses import replace

from rules.ki import events as ev
from rules.ki.combat import effects, struggles
from rules.ki.combat.clash import Clash, Stance
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import CHARGE_RATE, share
from rules.ki.combat.tally import Tally
from rules.ki.moves import Move
from rules.ki.state import WAIT, Action, Charge, State
from rules.ki.text.vocabulary import SPEED_DODGE


class Round(Tally):
    """Also looks ahead for previews and the computer player, taking unposted moves as waits."""

    def __init__(self, setup: BattleSetup, state: State) -> None:
        super().__init__(setup, state)
        self.escaped = False
        """Whether it was a flight that emptied a side."""
        self.lasting: dict[int, tuple[Move, ...]] = {}
        """By seat, the moves that work until the round ends."""
        self.speed_dodges: dict[int, int] = {}
        self.lost: tuple[tuple[int, int], ...] = ()
        """The seat and the number of each move that a condition such as a stun has taken."""

    def fork(self) -> "Round":
        other = object.__new__(Round)  # `copy` is slow, and the computer forks at every try.
        other.setup, other.state, other.escaped = self.setup, self.state, self.escaped
        other.fighters, other.lost = self.fighters.copy(), self.lost
        other.running, other.locked = self.running.copy(), self.locked.copy()
        other.lasting, other.speed_dodges = self.lasting.copy(), self.speed_dodges.copy()
        other.events, other.landed = [], []
        return other

    @property
    def decided(self) -> bool:
        return len({each.side for each in self.fighters if each.status == "fighting"}) < 2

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

    def finish(self) -> None:
        """What happens after the last move."""
        if self.decided:
            return
        if any(self.fighters[seat].conditions for seat in self.standing()):
            self.events.append(ev.Closing())
            effects.end_round(self)
        if not self.decided and self.state.round < self.setup.content.round_limit:
            effects.wear_off(self)

    def figure(self, number: int, posted: dict[int, Action]) -> None:
        self.events.append(ev.Numbered(number))
        self.landed = []
        actions = {seat: posted.get(seat, WAIT) for seat in self.standing()}
        for seat in actions:
            if self.fighters[seat].conditions and effects.loses_move(self, seat, number):
                actions[seat] = WAIT
                self.lost += ((seat, number),)
        self._learn(actions)
        stances = {seat: self._stance(seat, action) for seat, action in actions.items()}
        in_flight = dict(self.locked)
        attacks = struggles.keep_up(self, actions)
        held = list(self.locked)
        fired = [a for seat in actions for a in self._act(seat, number, actions[seat], stances)]
        attacks = struggles.lock(self, attacks + fired, actions)
        struggles.kill_the_spent(self)

        clash = Clash(self.setup, stances, self.events)
        for attack, victim, amount in clash.hits(attacks):
            self.strike(attack, victim, amount)
        self.landed += ((attack, victim, 0) for attack, victim in clash.touches)
        effects.after_defences(self, clash.stops)
        struggles.end(self, number, held, {victim for _, victim, dealt in self.landed if dealt})
        self._after_damage(actions, [*in_flight.values(), *fired])
        self._leave(number)

    def _moves(self, action: Action) -> list[Move]:
        moves = self.setup.moves
        return [moves[name] for name in action.performed if name in moves]

    def _learn(self, actions: dict[int, Action]) -> None:
        """Note the moves performed, and who copies one. Those who know a move show it first."""
        setup = self.setup
        unknown = {
            seat: [
                name
                for name in (*action.free, action.move)
                if name in setup.unlearnt[seat] and name not in self.fighters[seat].copied
            ]
            for seat, action in actions.items()
            if action is not WAIT
        }
        for seat in sorted(unknown, key=lambda seat: bool(unknown[seat])):
            for name in unknown[seat]:
                rivals = self.state.party(1 - self.fighters[seat].side)
                models = (s for s in rivals if setup.edges[seat][s].copies)
                if any(name in self.fighters[model].used for model in models):
                    self.change(seat, copied=(*self.fighters[seat].copied, name))
                    self.events.append(ev.Used(seat, name, "copies"))
                else:
                    actions[seat] = WAIT
                    self.events.append(ev.Used(seat, name, "never saw"))
            for move in self._moves(actions[seat]):
                fighter = self.fighters[seat]
                if move.name not in fighter.used and move.name in setup.learnable:
                    self.change(seat, used=(*fighter.used, move.name))
                if move.per_battle or move.name in setup.items:
                    self.change(seat, spent=(*fighter.spent, move.name))

    def _stance(self, seat: int, action: Action) -> Stance:
        still = bool(self.fighters[seat].charge) or seat in self.locked or action.verb == "charge"
        stance = Stance(still, list(self.lasting.get(seat, ())))
        if SPEED_DODGE in action.free:
            stance.speed_dodge = self.speed_dodges[seat] = self.speed_dodges.get(seat, 0) + 1
        if action.verb == "intercept":
            stance.guarding = action.target
        return stance

    def _act(
        self, seat: int, number: int, action: Action, stances: dict[int, Stance]
    ) -> list[ev.Attack]:
        stance, attacks = stances[seat], []
        for move in self._moves(action):
            if not move.offensive:
                self.events.append(ev.Used(seat, move.name))
                self.pay(seat, move.cost or 0)
                stance.defences.append(move)
                if move.lasting:
                    self.lasting[seat] = (*self.lasting.get(seat, ()), move)
                if move.effects and move.does.hostile:
                    aimed = Action(target=self._harmless_target(seat, action))
                    attacks += self._attack(seat, move, aimed, 0, [move])
        if action.verb == "flee":
            # The defenders answer an odd move directly. An even one they had already posted.
            self.running.setdefault(seat, number + (number % 2 == 0))
            self.events.append(ev.Did(seat, "runs"))
        stance.exposed = seat in self.running and self.setup.content.fleeing.runner_exposed
        if action.verb not in ("use", "charge"):
            return attacks
        move = self.setup.moves[action.move]
        if move.kind == "ki":
            return attacks + self._blast(seat, move, action)
        if move.kind == "physical":
            if action.blows > 1 and action.target is not None:
                # The target may have transformed since this was posted.
                most = self.setup.edges[seat][action.target].blows
                action = replace(action, blows=min(action.blows, most))
            percent = move.damage * action.blows + sum(aid.bonus for aid in stance.defences)
            boosts = [aid for aid in stance.defences if aid.kind == "support"]
            return attacks + self._attack(seat, move, action, percent, [move, *boosts])
        return attacks

    def _harmless_target(self, seat: int, action: Action) -> int | None:
        """A free move shares the target of the move that it is combined with."""
        opponents = self.state.opponents(seat)
        if action.target in opponents:
            return action.target
        return opponents[0] if len(opponents) == 1 else None

    def _blast(self, seat: int, move: Move, action: Action) -> list[ev.Attack]:
        charge = self.fighters[seat].charge
        if charge and charge.move != move.name:
            self.lose_charge(seat)
            charge = None
        percent = min(move.damage, (charge.percent if charge else 0) + CHARGE_RATE)
        if action.verb == "charge":
            self.change(seat, charge=Charge(move.name, percent))
            self.events.append(ev.Charged(seat, move.name, percent))
            return []
        if charge:
            self.change(seat, charge=None)
        attacks = self._attack(seat, move, action, percent, [move] * (percent == move.damage))
        self.pay_for_blast(seat, move.name, percent)
        return attacks

    def _attack(
        self, seat: int, move: Move, action: Action, percent: int, features: list[Move]
    ) -> list[ev.Attack]:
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
        attacks = effects.aimed(self, attack, move)
        self.events += attacks
        return attacks

    def _after_damage(self, actions: dict[int, Action], attacks: list[ev.Attack]) -> None:
        """Effects, healing and then transformations. A blast in a struggle waits for its end."""
        for attack in {(a.seat, a.move): a for a in attacks if a.percent}.values():
            if self.locked.get(attack.seat) is not attack:
                move = self.setup.moves[attack.move]
                early = attack.blast and attack.percent < move.damage
                effects.after_move(self, attack.seat, move, attack.target, early=early)
        forms = []
        for seat, action in actions.items():
            for move in self._moves(action):
                named = action.target if move.name == action.move and move.aim else None
                if (
                    not action.move
                    and move.aim == "ally"
                    and action.target in self.state.allies(seat)
                ):
                    named = action.target
                if move.kind == "transformation" or move is self.setup.revert:
                    forms.append((seat, move))
                elif not move.offensive:
                    if move.heals and self.fighters[seat].ki:
                        self.heal(
                            seat, move, seat if named is None or move.aim != "ally" else named
                        )
                    effects.after_move(self, seat, move, named)
        for seat, move in forms:
            if self.fighters[seat].ki:
                self.change_form(seat, None if move is self.setup.revert else move.name)
                effects.after_move(self, seat, move, None)

    def _leave(self, number: int) -> None:
        self.knock_out_the_spent()
        if number in self.running.values() and not self.decided:
            for seat in self.standing():
                if self.running.get(seat) == number:
                    self.change(seat, status="fled")
                    self.events.append(ev.Did(seat, "escapes"))
            self.escaped = self.decided
        struggles.release_the_gone(self)
        self.take_stock()
