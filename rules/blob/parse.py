"""Reading an action as people type it."""

import re

from rules.blob.actions import ATTACKS, Action
from rules.typed.talk import is_plain
from rules.values import Refused
from rules.words import clip, fold, listed, nearest

_SPELLINGS = {
    Action.NO_ACTION: "na, none, nothing, do nothing, pass, wait, skip, idle, stay, stand still",
    Action.BLOCK: "blk, blocks, guard, shield, defend",
    Action.WALK_BACKWARD: "wb, back, backward, walk back, step back, move back, go back, "
    "step backward, move backward, go backward, back up, back off, walk away, retreat",
    Action.WALK_FORWARD: "wf, step forward",
    Action.LIGHT_ATTACK: "la, l, light, lite, jab",
    Action.DASH_ATTACK: "da",
    Action.MEDIUM_ATTACK: "ma, m, medium, med, mid, med attack, mid attack",
    Action.DASH_FORWARD: "df, run, run forward",
    Action.GRAB_ATTACK: "ga, g, grab, grabs, throw",
    Action.HEAVY_ATTACK: "h, ha, heavy",
}
_WALKS = (Action.WALK_BACKWARD, Action.WALK_FORWARD)
_ADVANCES = (Action.WALK_FORWARD, Action.DASH_FORWARD)
_AMBIGUOUS: dict[str, tuple[Action, ...]] = {
    **dict.fromkeys(("dash", "d"), (Action.DASH_ATTACK, Action.DASH_FORWARD)),
    **dict.fromkeys(("walk", "w", "step"), _WALKS),
    # Left and right depend on the seat, and a log must mean the same whoever reads it.
    **dict.fromkeys(("left", "right", "walk left", "walk right"), _WALKS),
    **dict.fromkeys(("forward", "f", "move forward", "go forward", "advance", "push"), _ADVANCES),
    **dict.fromkeys(("attack", "hit", "punch", "strike"), ATTACKS),
    "move": (*_WALKS, Action.DASH_FORWARD),
    "b": (Action.BLOCK, Action.WALK_BACKWARD),
}
_SYNONYMS = {
    "backwards": "backward",
    "bwd": "backward",
    "forwards": "forward",
    "fwd": "forward",
    "atk": "attack",
    "att": "attack",
}
_COURTESIES = re.compile(
    r"^(?:(?:i|ill|will|use|play|choose|pick|a|the|please) )+| (?:please|pls|plz|again)$"
)
# The rulebook writes "[9] Grab Attack". Only that form: "grab 2" is not an action.
_PRIORITY = re.compile(r"^\s*\[[\d/]+\]")

_NAMES = {
    name: action
    for action, spellings in _SPELLINGS.items()
    for name in (action.value, *spellings.split(", "))
}
_UNSPACED = {name.replace(" ", ""): action for name, action in _NAMES.items()}
_MEANINGS = {name: (action,) for name, action in _NAMES.items()} | _AMBIGUOUS


def exact_action(text: str) -> Action:
    """The action that a whole message is. Anything else is refused, with the near matches."""
    action = read_action(text)
    if is_plain(text) and _words(text).replace(" ", "") in _UNSPACED:
        return action
    raise Refused(f"I haven't played that. Did you mean {action.label}?", (action.value,))


def _words(text: str) -> str:
    return " ".join(_SYNONYMS.get(word, word) for word in fold(_PRIORITY.sub("", text)).split())


def read_action(text: str) -> Action:
    """The one action that a line of a replay file names. Anything doubtful is refused."""
    words = _COURTESIES.sub("", _words(text))
    if action := _UNSPACED.get(words.replace(" ", "")):
        return action
    typed = f"“{clip(' '.join(text.split()), 40)}”" if words else "That"
    meant = _AMBIGUOUS.get(words) or _resembled(words)
    values = tuple(action.value for action in meant)
    choices = listed([action.label for action in meant], "or")
    if words in _AMBIGUOUS:
        raise Refused(f"{typed} could be {choices}. Which do you mean?", values)
    if meant:
        raise Refused(f"{typed} is not an action. Did you mean {choices}?", values)
    everything = listed([action.label for action in Action], "or")
    raise Refused(f"{typed} is not an action. Choose {everything}.")


def _resembled(words: str) -> tuple[Action, ...]:
    """The actions named somewhere in a sentence, or else those it looks like a typo of."""
    names = [name for name in _NAMES if len(name) > 3 and f" {name} " in f" {words} "]
    close = names or nearest(words, (name for name in _MEANINGS if len(name) > 2), limit=2)
    return tuple(dict.fromkeys(action for name in close for action in _MEANINGS[name]))[:5]
