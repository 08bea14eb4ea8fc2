"""A game master's acts in a battle, as they are logged: `seats 0 2: damage 10%, stun 1`."""

import re
from collections.abc import Sequence

from rules.ki import events as ev
from rules.ki.combat import battle
from rules.ki.combat.imposing import impose
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import State
from rules.values import Refused

KNOCK_OUT, SEND_AWAY, SHOW = "knock out", "send away", "show"

_RULING = re.compile(r"seats?((?: \d{1,2})+): *(.+)")


def canonical(seats: Sequence[int], what: str) -> str:
    """`what` is one of the three acts above, or else effects."""
    return f"seats {' '.join(map(str, seats))}: {what}"


def apply(setup: BattleSetup, state: State, ruling: str) -> battle.Progress:
    """Follow this with `battle.carry_on`."""
    found = _RULING.fullmatch(ruling.strip())
    seats = list(dict.fromkeys(map(int, found[1].split()))) if found else []
    if not found or max(seats) >= len(state.fighters):
        raise Refused("A ruling names seats of this battle, as in “seats 0 2: damage 10%”.")
    what = found[2]
    if state.ending and what != SHOW:
        raise Refused("The fighting is over.")
    if what not in (KNOCK_OUT, SEND_AWAY, SHOW):
        state, effects = impose(setup, state, seats, what)
        return state, [ev.Imposed(), *effects]
    events: list[ev.Event] = []
    for seat in seats:
        state, event = _show(setup, state, seat) if what == SHOW else _out(setup, state, seat, what)
        events.append(event)
    return state, events


def _show(setup: BattleSetup, state: State, seat: int) -> tuple[State, ev.Event]:
    if not setup.is_hidden(state, seat):
        raise Refused(f"{setup.name(seat)}'s stats are not hidden.")
    return state.changed(seat, shown=True), ev.Shown(seat)


def _out(setup: BattleSetup, state: State, seat: int, how: str) -> tuple[State, ev.Event]:
    """One who is sent away leaves as a runner does: with their wounds, and at nobody's mercy."""
    fighter = state.fighters[seat]
    if fighter.status == "joining":
        return state.changed(seat, status="withdrew"), ev.Did(seat, "withdraws")
    if fighter.status != "fighting":
        raise Refused(f"{setup.name(seat)} is not in the fight.")
    if how == KNOCK_OUT:
        return battle.fell(state, seat), ev.Did(seat, "is put out")
    gone = setup.gone(fighter).but(status="fled")
    return state.changed(seat, **vars(gone)), ev.Did(seat, "is sent away")
