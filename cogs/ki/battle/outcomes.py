"""What came of each attack in a round, read from the events of its damage report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.ki import events as ev

_MISSES = {"dodged": "dodged", "too slow": "dodged", "no target": "missed", "target gone": "missed"}


@dataclass
class Outcome:
    attack: ev.Attack
    target: int | None
    """Whom it came at in the end, after any intercept."""
    dealt: int
    word: str = "hit"


@dataclass
class Exchange:
    """All the moves of one number."""

    number: int
    outcomes: list[Outcome] = field(default_factory=list)
    hurt: Counter[int] = field(default_factory=Counter)
    felled: set[int] = field(default_factory=set)
    idle: dict[int, str] = field(default_factory=dict)
    """Why a seat's posted move did nothing."""
    struggling: set[int] = field(default_factory=set)

    def of(self, attack: ev.Attack) -> Outcome:
        """A blast in a power struggle was fired in an earlier move, so it may be new here."""
        for outcome in self.outcomes:
            if (outcome.attack.seat, outcome.attack.move) == (attack.seat, attack.move) and (
                attack.target in (outcome.attack.target, outcome.target)
            ):
                return outcome
        self.outcomes.append(Outcome(attack, attack.target, attack.amount))
        return self.outcomes[-1]

    def note(self, event: ev.Event) -> None:
        match event:
            case ev.Attack():
                self.outcomes.append(Outcome(event, event.target, event.amount))
            case ev.Met(attack, by, how):
                outcome = self.of(attack)
                if how in _MISSES:
                    outcome.word, outcome.dealt = _MISSES[how], 0
                elif how == "intercepted":
                    outcome.target = by
            case ev.Countered(stronger, weaker, left):
                self.of(weaker).word, self.of(weaker).dealt = "countered", 0
                self.of(stronger).word, self.of(stronger).dealt = (
                    "hit" if left else "countered",
                    left,
                )
            case ev.Blocked(seat, _, before, after):
                for outcome in self.outcomes:
                    if (outcome.target, outcome.dealt, outcome.word) == (seat, before, "hit"):
                        outcome.word, outcome.dealt = "blocked", after
                        break
            case ev.Struggle(first, second, what):
                self._struggle(self.of(first), self.of(second), what)
            case ev.Hurt(seat, amount):
                self.hurt[seat] += amount
            case ev.Did(seat, "is knocked out" | "is killed"):
                self.felled.add(seat)
            case ev.Effected(seat, "stun", "acts"):
                self.idle[seat] = "stunned"
            case ev.Used(seat, _, "never saw"):
                self.idle[seat] = "failed"

    def _struggle(self, first: Outcome, second: Outcome, what: str) -> None:
        total = first.attack.amount + second.attack.amount
        self.struggling |= {first.attack.seat, second.attack.seat}
        if what == "overcome":
            second.word, second.dealt = "hit", total
            if first.dealt != total:  # Both may be overcome at once.
                first.word, first.dealt = "overcome", 0
            return
        for outcome in (first, second):
            outcome.word, outcome.dealt = ("locked", 0) if what == "locked" else ("hit", total // 2)

    def close(self) -> None:
        """A shield may have soaked up what got past every defence."""
        for outcome in self.outcomes:
            taken = 0 if outcome.target is None else self.hurt[outcome.target]
            if outcome.dealt and not taken:
                outcome.word = "absorbed"
            outcome.dealt = min(outcome.dealt, taken)


def exchanges(events: Sequence[ev.Event]) -> list[Exchange]:
    """Those of the last round that the events report."""
    found: list[Exchange] = []
    reading = False
    for event in events:
        if isinstance(event, ev.Report):
            found = []
        elif isinstance(event, ev.Numbered):
            found.append(Exchange(event.number))
            reading = True
        elif isinstance(event, ev.Closing | ev.Survivors):
            reading = False
        elif reading:
            found[-1].note(event)
    for exchange in found:
        exchange.close()
    return found
