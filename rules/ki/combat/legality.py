"""Which moves a fighter may post, judged by what is already on the board."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.ki.combat.rounds import Round
from rules.ki.combat.stats import SPEED_PER_BLOW, SPEED_PER_DODGE
from rules.ki.combat.turn import Turn
from rules.ki.state import WAIT, Action
from rules.ki.text.vocabulary import DISPERSE, SPEED_DODGE
from rules.values import Refused
from rules.words import counted, listed, nearest

_TIMES = {1: "once", 2: "twice"}
_MOST_PAIRS = 400


class NextMove(Turn):
    """The next move that a fighter owes, and what it may be."""

    def allows(self, action: Action) -> bool:
        try:
            self.check(action)
        except Refused:
            return False
        return True

    def choices(self, among: Sequence[str] | None = None) -> list[Action]:
        """The legal moves that have at most one free move in them, from all or `among` some.

        Pairs grow as the square of the moves known, so only the first few hundred are given.
        """
        names = self.usable if among is None else among
        plain = [action for action in self._plain(names) if self.allows(action)]
        free = [SPEED_DODGE, DISPERSE, *(name for name in names if self.setup.moves[name].free)]
        alone = [action for name in free if self.allows(action := Action(free=(name,)))]
        pairs = (
            Action(main.verb, main.move, main.target, main.blows, main.struggle, extra.free)
            for extra in alone
            for main in plain
            if main.verb not in ("wait", "charge", "hold")
            and not (main.move and self.setup.moves[main.move].solitary)
        )
        return plain + alone + list(filter(self.allows, islice(pairs, _MOST_PAIRS)))

    def check(self, action: Action) -> None:
        for name in filter(None, (*action.free, action.move)):
            self._check_use(name)
        self._check_combination(action)
        if self.number == 0:
            self._check_move_zero(action)
        match action.verb:
            case "use":
                self._check_attack(action)
            case "wait" if action.target is not None and not self._helps_an_ally(action):
                self._check_opponent(action.target)
            case "charge" if self.setup.moves[action.move].kind != "ki":
                raise Refused(f"Only ki attacks are charged, and {action.move} is not one.")
            case "flee" if self.fighter.side != self.state.attackers:
                raise Refused("Only the attacking side may flee. You attack next round.")
            case "intercept":
                self._check_intercept(action)
            case "hold" if not (self.has_struggled or self.blast_in_hand):
                raise Refused("You are not in a power struggle, so there is no blast to hold.")

    def _plain(self, names: Sequence[str]) -> Iterator[Action]:
        for name in names:
            move = self.setup.moves[name]
            if move.free:
                continue
            if move.aim != "enemy":
                yield Action("use", name)
                if move.aim == "ally":
                    yield from (Action("use", name, ally) for ally in self.state.allies(self.seat))
                continue
            if spreads := len(self.opponents) > 1 and self.reaches_everyone(name):
                yield Action("use", name)
            for target in () if spreads else self.opponents:
                yield Action("use", name, target)
                if move.kind == "ki" and self.incoming_blast(target):
                    yield Action("use", name, target, struggle=True)
                if (blows := self.most_blows(name, target)) > 1:
                    yield Action("use", name, target, blows)
            if move.kind == "ki" and not (name == self.blast_in_hand and self.in_struggle):
                yield Action("charge", name)
        for ally in self.state.allies(self.seat):
            yield Action("intercept", self.setup.block.name, ally)
        if self.in_struggle:
            yield Action("hold")
        yield Action("flee")
        yield WAIT

    def _helps_an_ally(self, action: Action) -> bool:
        moves = filter(None, map(self.setup.moves.get, action.free))
        helps = self.setup.content.free_moves_help_allies and any(m.aim == "ally" for m in moves)
        return helps and action.target in self.state.allies(self.seat)

    def _check_use(self, name: str) -> None:
        uses = self._performed.count(name)
        if name == DISPERSE:
            if not self.has_struggled:
                raise Refused("You are not in a power struggle, so there is no blast to disperse.")
        elif name == SPEED_DODGE:
            allowed = max(self.edges[other].speed_dodges for other in self.opponents)
            if not allowed:
                raise Refused(f"A speed dodge needs a lead of {SPEED_PER_DODGE} in speed.")
            if uses >= allowed:
                raise Refused(f"Your lead in speed lets you speed dodge {_TIMES[allowed]} a round.")
        elif name not in self.usable:
            raise self._unusable(name)
        elif cooling := self.now.condition("cooldown", name):
            ready = self.state.round + (cooling.rounds or 0)
            raise Refused(f"{name} is cooling down. You can use it again in round {ready}.")
        elif name in self.setup.items:
            most, used = self.setup.content.items_in_battle, (*self.fighter.spent, *self._performed)
            if sum(each in self.setup.items for each in used) >= most:
                raise Refused(f"Here a fighter may use {counted(most, 'item')} a battle.")
        elif (limit := self.setup.moves[name].per_round) and uses >= limit:
            raise _used_up(name, limit, "round")
        elif (limit := self.setup.moves[name].per_battle) and (
            uses + self.fighter.spent.count(name) >= limit
        ):
            raise _used_up(name, limit, "battle")
        elif name == self.now.form:
            raise Refused(f"You are already transformed by {name}.")

    def _unusable(self, name: str) -> Refused:
        move = self.setup.moves.get(name)
        if move and move.passive:
            return Refused(f"{name} is passive: it works by itself, and is never posted.")
        if move and move is self.setup.revert:
            return Refused("You are not transformed, so there is nothing to revert from.")
        if name in self.setup.items:
            return Refused(f"You have no {name} left.")
        if name in self._seen():
            unmet = self.setup.unmet_needs(self.state, self.seat, name)
            return Refused(f"You can't copy {name}: it needs {listed(unmet)}.")
        return Refused(
            f"You don't know {name}. To copy a move you must have seen an opponent perform "
            "it, and have twice their intelligence and exp, or three times either.",
            nearest(name, self.usable),
        )

    def _check_combination(self, action: Action) -> None:
        if len(action.free) + (action.verb != "wait") > 2:
            raise Refused("A move holds one free move and one regular move, or two free moves.")
        if len(set(action.free)) < len(action.free):
            raise Refused(f"You can't use {action.free[0]} twice in one move.")
        if not action.free:
            return
        if action.verb in ("charge", "hold"):
            raise Refused("Charging is a solitary move, so it can't be combined with a free move.")
        if action.move and self.setup.moves[action.move].solitary:
            raise Refused(f"{action.move} is solitary, so it can't be combined with a free move.")
        if action.move == self.setup.spelt["dodge"].name and action.free != (DISPERSE,):
            raise Refused("An ordinary dodge takes the whole move.")

    def _check_move_zero(self, action: Action) -> None:
        for move in filter(None, map(self.setup.moves.get, action.performed)):
            if move.aim == "enemy" and not move.offensive:
                raise Refused(f"Move 0 comes before the fighting, and {move.name} is offensive.")
        if action.verb in ("wait", "charge", "hold"):
            return
        if action.verb == "flee":
            if self.setup.content.fleeing.at_move_zero:
                return
            raise Refused("Nobody flees at move 0.")
        move = self.setup.moves[action.move]
        if move.offensive:
            hint = f" You may charge {move.name}, but not fire it." if move.kind == "ki" else ""
            raise Refused(f"Move 0 comes before the fighting, so it can't be an attack.{hint}")
        if not move.solitary:
            raise Refused(f"Move 0 takes two free moves or one solitary; {move.name} is neither.")

    def _check_attack(self, action: Action) -> None:
        name, target = action.move, action.target
        move = self.setup.moves[name]
        if move.aim == "ally":
            if target is not None and target not in self.state.allies(self.seat):
                verb = "heal" if move.heals else "help"
                raise Refused(f"You can {verb} only yourself, or an ally who is still fighting.")
        elif move.aim == "anyone":
            if target is not None and target not in self.state.standing():
                raise Refused(f"{self.setup.name(target)} is not in the fight.")
        elif target is not None:
            self._check_opponent(target)
        if name in self.setup.most_blows and any(a.blows > 1 for a in self._made):
            raise Refused("After a speed attack you may not punch or kick again this round.")
        if action.blows > 1 and name not in self.setup.most_blows:
            raise Refused("Only punches and kicks can be speed attacks.")
        if action.blows > 1 and action.blows > (most := self.most_blows(name, target)):
            raise Refused(
                f"The most you can do is {name} x{most}. Each extra blow needs a lead of "
                f"{SPEED_PER_BLOW} in speed, up to {self.setup.most_blows[name]} blows."
            )
        if action.struggle and self.setup.moves[name].kind != "ki":
            raise Refused(f"A power struggle needs a ki blast, and {name} is not one.")
        if action.struggle and target is not None:
            both = ((self.seat, action), (target, self.facing.get(target, WAIT)))
            if any(self._spreads(*each) for each in both):
                raise Refused("A blast at all enemies can be countered, but not in a struggle.")
        if action.struggle and not self.incoming_blast(target):
            raise Refused(
                "A power struggle answers a blast that is already posted: your target's move "
                f"{self.number} must be a ki attack fired at you."
            )

    def _check_opponent(self, target: int) -> None:
        if target not in self.opponents:
            choices = listed([self.setup.name(other) for other in self.opponents], "or")
            raise Refused(f"You can't attack {self.setup.name(target)}. Aim at {choices}.")

    def _check_intercept(self, action: Action) -> None:
        if action.target not in self.state.allies(self.seat):
            raise Refused("You can only intercept for an ally who is still fighting.")
        attackers = [s for s, theirs in self.facing.items() if self._attacks(theirs, action.target)]
        if attackers and all(map(self._too_fast, attackers)):
            raise Refused(
                f"{self.setup.name(attackers[0])} outclasses you in speed, so you may not "
                "intercept their attacks."
            )

    def _too_fast(self, attacker: int) -> bool:
        """One who comes to this move holding a blast has lost the benefit of their speed."""
        hidden = self.setup.is_hidden(self.state, attacker)
        if hidden or not self.setup.edges[attacker][self.seat].speed:
            return False
        return not Round(self.setup, self.state).figure_until(self.number).fighters[attacker].charge


def _used_up(name: str, limit: int, period: str) -> Refused:
    times = _TIMES.get(limit, f"{limit} times")
    return Refused(f"{name} works only {times} a {period}, and you have used it up.")
