"""Fighters and tables for Brawl's tests."""

from data.contents import load_content
from rules.brawl.content import Options
from rules.brawl.game import Brawl
from rules.brawl.profile import DICE, Fighter, Special
from rules.brawl.state import Meter, State
from rules.dice import ScriptedDice
from rules.inputs import Move
from rules.run import Run

CONTENT = load_content(Brawl)


def fighter(name, first="critical", second="critical", dice=(8, 6, 10, 4)):
    """Jab, Kick, Hug and Duck. A critical does nothing up to 100%, so it is the plain attack."""
    return Fighter(
        name=name,
        attacks=[
            {"name": "Jab", "die": dice[0], "special": first},
            {"name": "Kick", "die": dice[1], "special": second},
        ],
        grapple={"name": "Hug", "die": dice[2]},
        dodge={"name": "Duck", "die": dice[3]},
    )


def random_fighter(name, rng):
    return fighter(name, *rng.choices(list(Special), k=2), dice=rng.sample(DICE, 4))


def table(rng):
    count = rng.choice([2, 2, 3, 8])
    first = rng.choice([None, rng.randrange(count)])
    return Options(first=first), [random_fighter(rng.choice("ABCDEFGH"), rng) for _ in range(count)]


def fight(*fighters, dice=(), percents=()):
    """A run with seat 0 to move."""
    meters = [Meter(percent) for percent in percents or [0] * len(fighters)]
    game = Brawl(CONTENT, Options(first=0), fighters)
    return Run(game, State(tuple(meters), 0), ScriptedDice(dice))


def play(run, *moves):
    """Whoever is to move plays each of `moves`, which must use up the scripted dice."""
    applied_inputs = [run.apply(Move(seat=run.state.active, do=do)) for do in moves]
    assert run.dice.used == len(run.dice.results)
    return applied_inputs[-1]


def percents(run):
    return [entry["percent"] for entry in run.game.view(run.state)["fighters"]]
