"""The position as JSON. A tournament has no secrets, so everyone sees the same."""

from typing import Any

from rules.foes.content import Content
from rules.foes.fight import latest
from rules.foes.state import State


def public_view(content: Content, state: State) -> dict[str, Any]:
    shown = latest(state)
    champion = state.champion
    over = champion is not None or state.called_off
    return {
        "round": len(state.past) if champion else state.round,
        "stage": None if over else state.stage,
        "creatures": [
            {
                "number": creature.number,
                "name": creature.name,
                "type": content.types[creature.kind].name,
                "strength": creature.strength,
                "health": creature.health,
                "eliminated_in": creature.fell or None,
            }
            for creature in state.creatures
        ],
        "dice": list(shown.dice) if shown else None,
        "matchups": [bout._asdict() for bout in shown.bouts] if shown else [],
        "sits_out": shown.sitter if shown else None,
        "powers": [{**g._asdict(), "power": g.power.name.lower()} for g in shown.grants]
        if shown
        else [],
        "backed": list(state.backed),
        "champion": champion.number if champion else None,
    }
