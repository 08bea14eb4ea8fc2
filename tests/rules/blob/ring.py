"""Setting up a position and playing from it."""

from data.contents import load_content
from rules.blob.content import Options
from rules.blob.game import BlobFighter
from rules.blob.state import Fighter, State
from rules.dice import SeededDice
from rules.game import PLAIN, Player
from rules.inputs import Move
from rules.run import Run

CONTENT = load_content(BlobFighter)
LETTERS = "ABCDEFGHIJK"


def ring(spaces="EG", hp=(15, 15), shield=(8, 8), full_clock=False, content=CONTENT, **state):
    """Ann, the challenger, against Bob."""
    players = [Player(name="Ann"), Player(name="Bob")]
    game = BlobFighter(content, Options(full_clock=full_clock), players)
    fighters = tuple(map(Fighter, map(LETTERS.index, spaces), hp, shield))
    return Run(game, State(fighters, **state), SeededDice("unused"))


def submit(run, seat, action):
    return run.apply(Move(seat=seat, do=action))


def turn(run, ann, bob):
    submit(run, 0, ann)
    return submit(run, 1, bob)


def told(run, ann, bob):
    return turn(run, ann, bob).narrate(run.game, PLAIN)


def seen(run, key):
    return tuple(fighter[key] for fighter in run.game.view(run.state)["fighters"])


def spaces(run):
    return "".join(seen(run, "space"))
