"""Set-ups for the contract suite, and hand-made fields for the rule tests."""

from data.contents import load_content
from rules.dice import ScriptedDice
from rules.foes.content import Options
from rules.foes.game import Foes
from rules.foes.state import Creature, State
from rules.game import Player
from rules.inputs import Join, Move
from rules.run import Run

CONTENT = load_content(Foes)
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def table(rng):
    return Options(creatures=rng.choice([2, 3, 7, 30, 100])), [Player(name="Host")]


def interruption(run, rng):
    number = rng.choice(run.state.survivors).number
    seat = len(run.game.players)
    if run.state.backing_open and rng.random() < 0.7:
        return Join(seat=seat, join=f"back #{number}"), Player(name=f"Backer {seat}")
    if rng.random() < 0.2 and run.state.creature(number).health < 9000:
        edit = rng.choice(["delete", "add 40 health to", "remove 40 health from"])
        return Move(seat=0, do=f"{edit} #{number}"), None
    return None


def arena(*stats):
    """A run over witches called Ada, Bo, Cy and so on, each given as (strength, health)."""
    creatures = tuple(Creature(n, NAMES[n - 1], 0, *pair) for n, pair in enumerate(stats, 1))
    game = Foes(CONTENT, Options(creatures=len(stats)), [Player(name="Host")])
    return Run(game, State(creatures), ScriptedDice([]))


def do(run, text, *dice, seat=0):
    """Give an input that must use exactly these dice. Returns what is said."""
    run.dice = ScriptedDice(dice)
    applied = run.apply(Move(seat=seat, do=text))
    assert run.dice.used == len(dice)
    return "\n".join(applied.narrate(run.game))


def roll(run, one, other, holders=()):
    """Roll, pairing the survivors in table order. `holders` get the powers, lowest first."""
    without = [creature.number for creature in run.state.survivors]
    dice = [one, other, *[1] * (len(without) - 1)]
    for holder in holders:
        dice.append(without.index(holder) + 1)
        without.remove(holder)
    return do(run, "roll", *dice)


def back(run, name, creature):
    join = Join(seat=len(run.game.players), join=f"back {creature}")
    applied = run.apply(join, Player(name=name))
    return "\n".join(applied.narrate(run.game))


def healths(run):
    return [creature.health for creature in run.state.creatures]


def strengths(run):
    return [creature.strength for creature in run.state.creatures]
