"""A round as the picture tells it: the clash to act out, and what each move came to."""

from collections.abc import Sequence
from dataclasses import replace

from cogs.ki.art.bodies import Pose
from cogs.ki.art.palette import short
from cogs.ki.art.stage import Act, Clash
from cogs.ki.battle.outcomes import Exchange, Outcome, exchanges
from rules.game import PLAIN
from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import CHARGE_RATE
from rules.ki.narrator import Narrator
from rules.ki.state import WAIT, Action, State
from rules.ki.text.vocabulary import SPEED_DODGE

_VERBS: dict[str, Pose] = {"charge": "charge", "hold": "blast", "flee": "run", "intercept": "block"}
_BEFORE_TARGET = {"hit": "", "locked": " with"}
_KINDS: dict[str, Pose] = {"physical": "strike", "ki": "blast"}


class RoundShown:
    """The round that the events report, or else the one being posted."""

    def __init__(self, setup: BattleSetup, state: State, events: Sequence[ev.Event]) -> None:
        self.setup, self.state = setup, state
        self.report = next((e for e in reversed(events) if isinstance(e, ev.Report)), None)
        self.exchanges = {exchange.number: exchange for exchange in exchanges(events)}
        self.posted = self.report.posted if self.report else [f.posted for f in state.fighters]

    def worded(self, action: Action) -> str:
        """As short as it can be: in a duel the target goes without saying."""
        if action.verb == "use" and action.struggle:
            return self.worded(replace(action, struggle=False)) + " ⚡"
        words = Narrator(self.setup, PLAIN).action(replace(action, target=None))
        if action.target is None or len(self.setup.players) == 2:
            return words
        return f"{words} › {self.setup.name(action.target)}"

    def result(self, seat: int, number: int) -> str:
        """What a seat's move came to, if it was an attack or was lost."""
        if not (exchange := self.exchanges.get(number)):
            return "not made" * bool(self.report and self._action(seat, number) != WAIT)
        own = [outcome for outcome in exchange.outcomes if outcome.attack.seat == seat]
        return self._told(own[0]) if own else exchange.idle.get(seat, "")

    def deed(self, seat: int) -> str:
        """One line for a fighter among several."""
        if not self.report:
            moves = self.posted[seat]
            return f"{len(moves) - 1}. {self.worded(moves[-1])}" if moves[1:] else ""
        own = [pair for pair in self._attacks() if pair[1].attack.seat == seat]
        if not own:
            return ""
        _, best = max(own, key=lambda pair: (bool(pair[1].dealt), self._drama(pair)))
        target = self.setup.name(best.target or 0)
        if best.dealt and not self._secret(seat, best.target):
            return f"dealt {short(best.dealt)} to {target}"
        word = "hit" if best.dealt else best.word
        return f"{word}{_BEFORE_TARGET.get(word, ' by')} {target}"

    def clash(self) -> Clash | None:
        if not self.report:
            return self._newest()
        if not (attacks := self._attacks()):
            return None
        exchange, outcome = max(attacks, key=self._drama)
        seats = (outcome.attack.seat, outcome.target or 0)
        acts = [self._settled(exchange, *pair) for pair in (seats, seats[::-1])]
        what = outcome.word
        if outcome.target in exchange.felled:
            what = "knockout"
        elif outcome.attack.seat in exchange.struggling:
            what = "power struggle"
        elif all(act.pose in _KINDS.values() for act in acts):
            what = "clash"
        return Clash(acts=self._by_side(*acts), caption=f"Move {exchange.number}: {what}")

    def _told(self, outcome: Outcome) -> str:
        if not outcome.dealt or self._secret(outcome.attack.seat, outcome.target):
            return "hit" if outcome.dealt else outcome.word
        return f"hit {short(outcome.dealt)}"

    def _secret(self, *seats: int | None) -> bool:
        return any(seat in self.setup.secret for seat in seats)

    def _attacks(self) -> list[tuple[Exchange, Outcome]]:
        return [
            (exchange, outcome)
            for exchange in self.exchanges.values()
            for outcome in exchange.outcomes
            if outcome.word != "missed" and self._opposed(outcome.attack.seat, outcome.target)
        ]

    def _opposed(self, seat: int, other: int | None) -> bool:
        fighters = self.state.fighters
        return other is not None and fighters[seat].side != fighters[other].side

    def _drama(self, pair: tuple[Exchange, Outcome]) -> tuple[int, ...]:
        """Percents are compared and not amounts, which could give hidden stats away."""
        exchange, outcome = pair
        landed = bool(outcome.dealt)
        return (
            landed and outcome.target in exchange.felled,
            self.state.fighters[outcome.attack.seat].status == "fighting",
            outcome.attack.seat in exchange.struggling,
            outcome.attack.percent * (1 + landed),
            exchange.number,
        )

    def _settled(self, exchange: Exchange, seat: int, other: int) -> Act:
        """A fighter's part in what passed between them and one other."""
        between = {(each.attack.seat, each.target): each for each in exchange.outcomes}
        own, theirs = between.get((seat, other)), between.get((other, seat))
        action = WAIT if seat in exchange.idle else self._action(seat, exchange.number)
        move = exchange.idle.get(seat, self.worded(replace(action, target=None)))
        dealt = theirs.dealt if theirs else 0
        pose: Pose = "ready"
        if theirs and theirs.word in ("dodged", "blocked") and not (own and own.dealt):
            pose = "dodge" if theirs.word == "dodged" else "block"
        elif own:
            pose = "blast" if own.attack.blast else "strike" if own.attack.percent else "power"
            move = own.attack.move if action.verb == "hold" else move
        return Act(
            seat=seat,
            pose=pose,
            move=move,
            percent=own.attack.percent if own else 0,
            hit=bool(dealt),
            damage=0 if self._secret(seat, other) else dealt,
        )

    def _newest(self) -> Clash | None:
        """The boldest move of the last two numbers posted, and its answer if it has one yet."""
        last = max((len(self.posted[seat]) for seat in self.state.standing()), default=0) - 1
        moves = [
            (self._intended(seat, number), number)
            for number in range(max(0, last - 1), last + 1)
            for seat in self.state.standing()
            if self._action(seat, number) != WAIT and self.state.opponents(seat)
        ]
        if not moves:
            return None
        act, number = max(moves, key=lambda pair: (pair[0].percent, pair[1]))
        target, opponents = self._action(act.seat, number).target, self.state.opponents(act.seat)
        other = target if target is not None and target in opponents else opponents[0]
        answer = self._intended(other, number)
        if self._action(other, number).target not in (None, act.seat):
            answer = Act(seat=other)
        return Clash(acts=self._by_side(act, answer), caption=f"Move {number}", settled=False)

    def _intended(self, seat: int, number: int) -> Act:
        if number >= len(self.posted[seat]):
            return Act(seat=seat)
        action = self._action(seat, number)
        pose = self._pose(action)
        percent = self._charged(seat, number) if pose in ("blast", "charge") else 0
        move = self.worded(replace(action, target=None))
        return Act(seat=seat, pose=pose, move=move, percent=percent)

    def _pose(self, action: Action) -> Pose:
        if action.verb in _VERBS:
            return _VERBS[action.verb]
        moves = [self.setup.moves[name] for name in action.performed if name in self.setup.moves]
        if moves and moves[-1].kind in _KINDS:
            return _KINDS[moves[-1].kind]
        if SPEED_DODGE in action.free or any(move.dodges for move in moves):
            return "dodge"
        return "block" if any(move.blocks for move in moves) else "power" if moves else "ready"

    def _charged(self, seat: int, number: int) -> int:
        """The size that a posted blast has at this move, unless damage has broken its charge."""
        held = self.state.fighters[seat].charge
        name, percent = (held.move, held.percent) if held else ("", 0)
        for action in self.posted[seat][: number + 1]:
            move = self.setup.moves.get(action.move)
            if move and move.kind == "ki":
                percent = min(move.damage, percent * (name == move.name) + CHARGE_RATE)
                name = move.name if action.verb == "charge" else ""
        return percent

    def _action(self, seat: int, number: int) -> Action:
        return self.posted[seat][number] if number < len(self.posted[seat]) else WAIT

    def _by_side(self, one: Act, other: Act) -> tuple[Act, Act]:
        return (other, one) if self.state.fighters[one.seat].side else (one, other)
