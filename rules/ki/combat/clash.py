"""Where the attacks of one number meet intercepts, dodges, counters and blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import share
from rules.ki.events import Attack, Blocked, Countered, Event, Met
from rules.ki.moves import Move

_RUNNER_STOPS = 50
"""The most that an exposed runner stops of a blast, or of anything with a free defence."""


@dataclass(slots=True)
class Stance:
    """How a fighter meets whatever comes at them in one move."""

    still: bool
    """Charging or holding a blast, and so without the benefit of outclassing in speed."""
    defences: list[Move] = field(default_factory=list)
    speed_dodge: int = 0
    """Which of the round's speed dodges this is, if it is one."""
    guarding: int | None = None
    exposed: bool = False
    """Running away, under house rules that let a pursuer through."""


@dataclass(slots=True)
class Clash:
    setup: BattleSetup
    stances: Mapping[int, Stance]
    events: list[Event]
    touches: list[tuple[Attack, int]] = field(default_factory=list)
    """The harmless moves that reach someone, and whom. They are neither countered nor blocked."""
    stops: list[tuple[int, Move, int, int]] = field(default_factory=list)
    """What defences have stopped, as (defender, defence, attacker, amount)."""

    def hits(self, attacks: Sequence[Attack]) -> list[tuple[Attack, int, int]]:
        """The damage that gets through, as (attack, victim, amount)."""
        arriving = [(a.target, a) for a in map(self._arrive, attacks) if a and a.target is not None]
        self.touches += ((attack, target) for target, attack in arriving if not attack.percent)
        arriving = [(target, attack) for target, attack in arriving if attack.percent]
        hits = []
        for target, attack in arriving:
            answer = next((a for t, a in arriving if (a.seat, t) == (target, attack.seat)), None)
            if answer and (self.stances[target].exposed or self.stances[attack.seat].exposed):
                answer = None
            amount = self._counter(attack, answer) if answer else attack.amount
            if amount := amount and self._block(attack, target, amount):
                hits.append((attack, target, amount))
        return hits

    def _arrive(self, attack: Attack) -> Attack | None:
        """The attack as it reaches someone, or None if it never does."""
        target = attack.target
        if target is None or target not in self.stances:
            self.events.append(
                Met(attack, target, "no target" if target is None else "target gone")
            )
            return None
        for seat, stance in self.stances.items():
            if stance.guarding != target:
                continue
            if not self._outspeeds(attack.seat, seat):
                self.events.append(Met(attack, seat, "intercepted"))
                return replace(attack, target=seat)
            self.events.append(Met(attack, seat, "too fast to intercept"))
        return None if self._avoided(attack, target) else attack

    def _avoided(self, attack: Attack, target: int) -> bool:
        stance = self.stances[target]
        quicker = 0 if attack.immune else self._outspeeds(target, attack.seat)
        slower = 0 if attack.immune else self._outspeeds(attack.seat, target)
        if quicker == 2 and not attack.undodgeable:
            self.events.append(Met(attack, target, "too slow"))
            return True
        dodges = [move for move in stance.defences if move.dodges]
        allowed = self.setup.edges[target][attack.seat].speed_dodges
        if not dodges and not 0 < stance.speed_dodge <= allowed:
            return False
        if stance.exposed:
            self.events.append(Met(attack, target, "running"))
            return False
        outpaced = slower == 2 and not any(move.immune for move in dodges)
        fails = outpaced or (attack.undodgeable and not quicker)
        self.events.append(Met(attack, target, "undodgeable" if fails else "dodged"))
        if dodges and not fails:
            self.stops.append((target, dodges[-1], attack.seat, attack.amount))
        return not fails

    def _outspeeds(self, seat: int, other: int) -> int:
        return 0 if self.stances[seat].still else self.setup.edges[seat][other].speed

    def _counter(self, attack: Attack, answer: Attack) -> int:
        """What is left of `attack`. The stronger of the two tells the tale for both."""
        if (attack.amount, answer.seat) < (answer.amount, attack.seat):
            return 0
        if attack.blast == answer.blast:
            left = attack.amount - answer.amount
        else:
            left = attack.amount if attack.blast and attack.amount > answer.amount else 0
        self.events.append(Countered(attack, answer, left))
        return left

    def _block(self, attack: Attack, target: int, amount: int) -> int:
        stronger = 0 if attack.immune else self.setup.edges[target][attack.seat].power
        weaker = 0 if attack.immune else self.setup.edges[attack.seat][target].power
        tried = [
            (move.blocks.ki if attack.blast else move.blocks.physical, move)
            for move in self.stances[target].defences
            if move.blocks
        ]
        if self.stances[target].exposed:
            tried = [
                (min(stops, _RUNNER_STOPS) if attack.blast or move.free else stops, move)
                for stops, move in tried
            ]
        working = [(stops, move.name) for stops, move in tried if weaker < 2 or move.immune]
        if not working or (attack.unblockable and not stronger):
            if tried:
                self.events.append(Met(attack, target, "unblockable"))
            return amount
        stops, name = max(working)
        left = share(amount, 100 - stops)
        self.events.append(Blocked(target, name, amount, left))
        self.stops.append((target, self.setup.moves[name], attack.seat, amount - left))
        return left
