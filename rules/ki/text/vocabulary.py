"""The words of a post that are not the names of moves or fighters."""

from rules.words import fold

SPEED_DODGE = "speed dodge"
DISPERSE = "disperse"

_SPELLINGS = {
    "wait": ("wait", "pass", "nothing", "do nothing", "none", "skip", "no move", "n/a"),
    "charge": ("charge", "charging"),
    "fire": ("fire", "firing", "release", "shoot"),
    "hold": ("hold", "holding"),
    "flee": ("flee", "run away", "escape", "retreat"),
    "intercept": ("intercept",),
    "copy": ("copy",),
    "struggle": ("power struggle", "struggle"),
    "speed attack": ("speed attack",),
    SPEED_DODGE: (SPEED_DODGE,),
    DISPERSE: (DISPERSE, "dispersion"),
}
AIMING = frozenset({"at", "on", "against", "vs", "for", "toward", "towards"})
EVERYONE = frozenset(
    {"all", "everyone", "everybody", "allenemies", "allopponents", "everyopponent"}
)
"""Squashed, the targets that a move at all enemies may be given."""
JOINING = frozenset({"and", "then", "with", "plus"})
FILLERS = frozenset(
    {"i", "a", "an", "the", "my", "his", "her", "it", "to", "up", "use", "uses", "throw"}
    | {"throws", "attempt", "attempts", "attempting", "continue", "continues", "keep", "keeps"}
    | {"am", "try", "tries", "start", "starts", "counter", "counters"}
)


def squash(text: str) -> str:
    """A name without case, spacing or punctuation: "Kame-hame-ha" is "kamehameha"."""
    return fold(text).replace(" ", "")


KEYWORDS = {squash(word): meaning for meaning, words in _SPELLINGS.items() for word in words}
SUGGESTED = tuple(words[0] for words in _SPELLINGS.values())
RESERVED = frozenset(
    {*map(squash, (*SUGGESTED, *_SPELLINGS["wait"])), *AIMING, *JOINING}
    | {word for word in FILLERS if len(word) <= 3}
)
"""No move may have one of these names. One named like another keyword takes its place."""
