"""Random battles of two to six fighters, for the contract suite."""

from data.contents import load_content
from rules.inputs import Join
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player


def fighter(rng, name):
    power = rng.choice([1000, 1000, 1500, 2000, 3000])
    return Player(
        name=name,
        power=power,
        speed=rng.choice([300, 500, 900, 2000]),
        endurance=rng.choice([0, 400, 2000]),
        intelligence=rng.choice([50, 100, 300]),
        exp=rng.randrange(4),
        moves=["Nova", *(move.name for move in rng.sample(load_content(Ki).moves, 5))],
        wounds=rng.choice([0, power // 3]),
        money=rng.choice([0, 100]),
        items=rng.choice([[], ["Senzu Bean"]]),
    )


def table(rng):
    options = Options(
        spar=rng.random() < 0.2, created_moves=[{"name": "Nova", "kind": "ki", "damage": 40}]
    )
    return options, [fighter(rng, f"Fighter {n}") for n in range(rng.choice([2, 2, 3, 4, 5, 6]))]


def interruption(run, rng):
    state, seats = run.state, len(run.game.players)
    if state.ending or seats == 6 or rng.random() > 0.08:
        return None
    seat = rng.choice(state.standing())
    return Join(seat=seats, join=f"help seat {seat}"), fighter(rng, "Latecomer")
