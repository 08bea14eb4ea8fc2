"""Random set-ups and rulings, for the tests that every game must pass."""

from data.contents import load_content
from rules.freeform.game import FreeForm
from rules.game import Player
from rules.inputs import Ruling


def table(rng):

    setup, count = rng.choice(load_content(FreeForm).setups), rng.choice([3, 4, 6])
    changes = {
        "repeat": rng.random() < 0.5,
        "host_only": rng.random() < 0.3,
        "teams": rng.choice([(), tuple(seat % 2 for seat in range(count))]),
    }
    players = [Player(name=f"Name {seat}") for seat in range(count)]
    return setup.options().model_copy(update=changes), players


def interruption(run, rng):
    state = run.state
    if rng.random() > 0.2:
        return None
    rulings = [f"change 0 {rng.choice(state.playing)}:{rng.choice(['+3', '-20%', '=7'])}"] * 3
    rulings += ["announce", f"out {state.playing[-1]}" if run.turn > 3 else "announce"]
    if not state.is_open:
        rulings += ["round 2 duplicates", "again"]
    return Ruling(judge=rng.choice(rulings), notes={"choices": "Left\nRight"}), None
