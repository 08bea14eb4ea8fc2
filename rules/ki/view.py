"""A battle's position as JSON values, for scripts and `battleboard replay --json`."""

from typing import Any

from rules.ki.combat.order import owed
from rules.ki.combat.setup import BattleSetup
from rules.ki.effects import wording
from rules.ki.state import State
from rules.ki.text.phrase import canonical


def public_view(setup: BattleSetup, state: State) -> dict[str, Any]:
    return {
        "round": state.round,
        "attackers": state.attackers,
        "ending": state.ending and state.ending.how,
        "fighters": [_fighter(setup, state, seat) for seat in range(len(state.fighters))],
    }


def _fighter(setup: BattleSetup, state: State, seat: int) -> dict[str, Any]:
    fighter = state.fighters[seat]
    charge, effects = fighter.charge, wording.labels(fighter, setup.secret)
    return {
        "name": setup.name(seat),
        "ki": None if seat in setup.secret else fighter.ki,
        "side": fighter.side,
        "status": fighter.status,
        "charge": charge and {"move": charge.move, "percent": charge.percent},
        "posted": [canonical(action) for action in fighter.posted],
        "owes": list(owed(state).get(seat, ())),
        "copied": list(fighter.copied),
        **({"form": fighter.form} if fighter.form else {}),
        **({"effects": effects} if effects else {}),
    }
