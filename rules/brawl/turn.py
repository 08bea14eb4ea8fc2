"""One turn, from the first die to the next fighter who is able to act."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.brawl import events
from rules.brawl.content import Numbers
from rules.brawl.profile import GRAPPLE, Fighter, Special
from rules.brawl.state import Exit, State
from rules.dice import Dice
from rules.game import Step

PARALYSIS_DIE = 4
SHAKES_OFF = (3, 4)


@dataclass
class Turn:
    """Scratch paper: it takes a state, and `finish` gives the next one."""

    numbers: Numbers
    fighters: Sequence[Fighter]
    state: State
    dice: Dice
    told: list[events.Event] = field(default_factory=list)

    def act(self, seat: int, move: int, target: int) -> None:
        self.state = self.state.changed(seat, missed=0)
        if move == GRAPPLE:
            self._grapple(seat, target)
        else:
            self._attack(seat, move, target)

    def miss(self, seat: int) -> None:
        missed = self.state.meters[seat].missed + 1
        self.state = self.state.changed(seat, missed=missed)
        self.told.append(events.Missed(seat, missed))
        if missed >= self.numbers.missed_turns_to_forfeit:
            self.leave(seat, "forfeit")

    def adjust(self, seat: int, percent: int) -> None:
        self.told.append(events.Adjusted(seat, self.state.meters[seat].percent, percent))
        self._set_percent(seat, percent)

    def leave(self, seat: int, how: Exit) -> None:
        self.state = self.state.changed(seat, out=how, paralysed=False)
        self.told.append(events.Left(seat, how))

    def finish(self, spent: bool) -> Step[State, events.Event]:
        """The turn passes if it was `spent`, or if its owner has left the fight."""
        passes = spent or self.state.active not in self.state.standing
        if self.state.over:
            self.told.append(events.Won(self.state.standing[0]))
        elif passes:
            self._pass_on()
        return Step(self.state, tuple(self.told), new_turn=passes or self.state.over)

    def _grapple(self, seat: int, target: int) -> None:
        check = self._roll(seat, GRAPPLE, target)
        self._counter(check)
        if check.landed:
            self._attack(seat, 0, target)
            self._attack(seat, 1, target)

    def _attack(self, seat: int, move: int, target: int) -> None:
        attack = self.fighters[seat].attacks[move]
        combo = False
        while self._both_in(seat, target):
            rolled = self._roll(seat, move, target, attack.special is Special.UNDODGEABLE, combo)
            top = rolled.roll == attack.die
            if rolled.landed:
                self._damage(target, rolled.roll, top and attack.special is Special.CRITICAL)
                if attack.special is Special.PARALYSIS:
                    self._paralyse(target)
            self._counter(rolled)
            combo = rolled.landed and top and attack.special is Special.COMBO
            if not combo:
                return

    def _roll(
        self, seat: int, move: int, target: int, undodgeable: bool = False, combo: bool = False
    ) -> events.Rolled:
        roll = self.dice.roll(self.fighters[seat].moves[move].die)
        dodge = None if undodgeable else self.dice.roll(self.fighters[target].dodge.die)
        landed = dodge is None or dodge <= roll
        rolled = events.Rolled(seat, target, move, roll, dodge, landed, combo)
        self.told.append(rolled)
        return rolled

    def _counter(self, against: events.Rolled) -> None:
        dodger = self.fighters[against.target]
        if against.dodge != dodger.dodge.die or dodger.counter is None:
            return
        if self._both_in(against.seat, against.target):
            roll = self.dice.roll(dodger.attacks[dodger.counter].die)
            self.told.append(events.Countered(against.target, against.seat, dodger.counter, roll))
            self._damage(against.seat, roll)

    def _damage(self, seat: int, roll: int, critical: bool = False) -> None:
        before = self.state.meters[seat].percent
        after = before + roll * self.numbers.percent_per_point
        self.told.append(events.Damaged(seat, before, after))
        self._set_percent(seat, after, critical and before > self.numbers.critical_over)

    def _set_percent(self, seat: int, percent: int, critical: bool = False) -> None:
        self.state = self.state.changed(seat, percent=percent)
        if critical or percent >= self.numbers.knockout_at:
            self.leave(seat, "critical" if critical else "knockout")

    def _paralyse(self, seat: int) -> None:
        meter = self.state.meters[seat]
        if not meter.out and not meter.paralysed:
            self.state = self.state.changed(seat, paralysed=True)
            self.told.append(events.Paralysed(seat))

    def _pass_on(self) -> None:
        while True:
            standing = self.state.standing
            seat = next((s for s in standing if s > self.state.active), standing[0])
            self.state = replace(self.state, active=seat, turn=self.state.turn + 1)
            if not self.state.meters[seat].paralysed or self._shakes_off(seat):
                return

    def _shakes_off(self, seat: int) -> bool:
        roll = self.dice.roll(PARALYSIS_DIE)
        self.state = self.state.changed(seat, paralysed=False)
        self.told.append(events.ParalysisChecked(seat, roll, roll in SHAKES_OFF))
        return roll in SHAKES_OFF

    def _both_in(self, seat: int, target: int) -> bool:
        return not self.state.meters[seat].out and not self.state.meters[target].out
