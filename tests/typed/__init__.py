"""Model-labelled messages, and how each is taken. `python -m tests.typed` prints the scores.

Each set was written by a model that saw the manual's rules for posting, and not the parser.
"""

import json
from collections import Counter
from functools import cache
from pathlib import Path

from data.contents import load_content
from rules.blob.content import Options as BlobOptions
from rules.blob.game import BlobFighter
from rules.dice import ScriptedDice
from rules.game import Player as Plain
from rules.inputs import Move
from rules.intent import Chat, Order, Typed
from rules.ki.content import Options, Player
from rules.ki.game import Ki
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
    """One of played, misplayed, asked, refused and ignored."""
    name, means = message["scene"], message.get("means")
    intent = taken_as(name, message["text"])
    if getattr(intent, "final", False) and means in ("kill", "take nothing"):
        intent = taken_as(name, message["text"], *intent.answers.values())  # These always ask.
    if not isinstance(intent, Order):
        if isinstance(intent, Refused):
            return "asked" if name == "dm" and intent.suggestions else "refused"
        return "ignored" if isinstance(intent, Chat) else "asked"
    if means is None:
        return "played"
    game, state, seat = scene(name)
    plain = means if isinstance(means, str) else "\n".join(f"{n}. {do}" for n, do in means.items())
    return "played" if intent.do == game.parse(state, seat, plain).do else "misplayed"


def messages(name):
    return [json.loads(line) for line in SETS[name].read_text("utf-8").splitlines()]


def score(name):
    """By label, how many came to each outcome."""
    counts = {"order": Counter(), "chat": Counter(), "unclear": Counter()}
    for message in messages(name):
        counts[message["label"]][outcome(message)] += 1
    return counts
