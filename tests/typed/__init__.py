"""Model-labelled messages, and how each is taken. `python -m tests.typed` prints the scores.

The first four sets were written by a model that saw the manual's rules for posting, and not the
reader. The fifth is long prose that a model wrote to mislead, before the reader was written. The
sixth is hard lines that a model wrote without seeing the reader, which was then corrected on them.

A message's `label` is what should become of it, and `means` the moves that its author meant.
"""

import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from data.contents import load_content
from rules.blob.content import Options as BlobOptions
from rules.blob.game import BlobFighter
from rules.dice import ScriptedDice
from rules.game import Player as Plain
from rules.inputs import Move
from rules.intent import Chat, ReadBack, Typed, Unclear
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.run import Run
from rules.typed.decide import decide
from rules.values import Refused

SETS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.jsonl"))}

_ROUND = [
    "1. Masenko",
    "1. block\n2. kick",
    "2. kick\n3. kick",
    "3. punch\n4. punch",
    "4. kick\n5. punch",
]
_KNOCKOUT = ["1. punch", "1. Galick Gun\n2. wait", "2. Masenko\n3. kick", "wait", "wait", "wait"]
_SCENES = {  # The posts so far, and the seat that types.
    "opening": ([], 0),
    "waiting": ([], 1),
    "brawl": ([], 0),
    "crowd": ([], 0),
    "answer": (_ROUND[:1], 1),
    "middle": (_ROUND[:2], 0),
    "last": (_ROUND, 1),
    "victor": (_KNOCKOUT, 0),
}


@cache
def scene(name):
    """The game, the state and the seat."""
    if name == "dm":
        game = BlobFighter(load_content(BlobFighter), BlobOptions(), [Plain(name=n) for n in "AB"])
        return game, game.start(ScriptedDice([])).state, 0
    moves = ("Ki Blast", "Masenko", "Kamehameha", "Jump", "Focus")
    names = ["Pan", "Uub", "Gohan", "Nappa"][: 4 if name in ("brawl", "crowd") else 2]
    players = [Player(name=each, power=1000, moves=moves) for each in names]
    if name == "crowd":  # Gohan is on Pan's side in the brawl, and against her here.
        players[2] = players[2].model_copy(update={"side": 1})
    if name == "victor":
        loot = {"items": ("Senzu Bean",), "money": 50}
        players[1] = Player(name="Uub", power=1000, wounds=850, moves=("Galick Gun",), **loot)
    run, _ = Run.start(Ki(load_content(Ki), Options(), players), ScriptedDice([]))
    posts, seat = _SCENES[name]
    for text in posts:
        run.apply(Move(seat=run.waiting[0], do=text))
    return run.game, run.state, seat


def taken_as(name, text, *answers, **how):
    """The intent, or the refusal. Messages mention the bot, which is the harder case for chat."""
    typed = Typed(
        text,
        **{"place": "dm" if name == "dm" else "board", "addressed": True} | how,
        answers=answers,
    )
    try:
        return decide(*scene(name), typed)
    except Refused as refusal:
        return refusal


def outcome(message):
    """What became of a message, and whether the moves that were found are those it means."""
    name, means = message["scene"], message.get("means")
    intent = taken_as(name, message["text"])
    if isinstance(intent, Unclear):
        return "asked", None
    if isinstance(intent, Chat):
        return "left alone", None
    game, state, seat = scene(name)
    if isinstance(means, dict):
        means = "\n".join(f"{number}. {do}" for number, do in means.items())
    meant = None
    with suppress(Refused):  # Some authors mean a move that the rules forbid.
        meant = means and game.parse(state, seat, means).do
    if isinstance(intent, Refused):
        # In a DM, a refusal comes with the buttons, and the near matches first.
        right = meant and intent.suggestions[:1] == (meant,)
        return ("read back", right) if name == "dm" else ("refused", None)
    if isinstance(intent, ReadBack):
        return "read back", meant and bool(intent.order and intent.order.do == meant)
    return "played", intent.do == meant


def messages(name):
    return [json.loads(line) for line in SETS[name].read_text("utf-8").splitlines()]
