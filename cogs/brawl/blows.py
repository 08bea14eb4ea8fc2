"""The rolls of the last turns, each with who made it, at whom, and what came of it."""

from collections.abc import Sequence

from rules.brawl import events as e
from rules.brawl.profile import Fighter
from rules.values import Frozen
from rules.words import clip


class Blow(Frozen):
    seat: int
    target: int
    move: str
    roll: tuple[int, int]
    """The die's sides and its result, as is `dodge`."""
    dodge: tuple[int, int] | None = None
    landed: bool = True
    damage: int = 0
    note: str = ""
    """Says "combo" or "counter" if the blow was one."""

    @property
    def result(self) -> str:
        if not self.landed:
            return "dodged"
        return f"hit +{self.damage}%" if self.damage else "grabbed"

    def told(self, names: Sequence[str]) -> str:
        move = clip(self.move, 30) + (f" ({self.note})" if self.note else "")
        target = names[self.target]
        against = f"against {target}'s dodge of {self.dodge[1]}" if self.dodge else f"at {target}"
        return f"{names[self.seat]}'s {move} rolled {self.roll[1]} {against}: {self.result}."


class Check(Frozen):
    """A paralysed fighter's roll to keep their turn."""

    seat: int
    rolled: int
    passed: bool

    @property
    def result(self) -> str:
        return "shakes it off" if self.passed else "loses the turn"

    def told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} rolled {self.rolled} against paralysis, and {self.result}."


def blows_of(fighters: Sequence[Fighter], events: Sequence[e.Event]) -> tuple[Blow | Check, ...]:
    blows: list[Blow | Check] = []
    for event in events:
        if isinstance(event, e.ParalysisChecked):
            blows.append(Check(seat=event.seat, rolled=event.roll, passed=event.passed))
        elif isinstance(event, e.Damaged):
            blows[-1] = blows[-1].model_copy(update={"damage": event.after - event.before})
        elif isinstance(event, e.Rolled | e.Countered):
            move = fighters[event.seat].moves[event.move]
            blow = Blow(
                seat=event.seat,
                target=event.target,
                move=move.name,
                roll=(move.die, event.roll),
                note="counter",
            )
            if isinstance(event, e.Rolled):
                dodge = event.dodge and (fighters[event.target].dodge.die, event.dodge)
                blow = blow.model_copy(
                    update={"dodge": dodge, "landed": event.landed, "note": "combo" * event.combo}
                )
            blows.append(blow)
    return tuple(blows)
