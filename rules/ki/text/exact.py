"""The exact form of a move, which is the only text that is played without being read back.

    move   = part, then any more after "+", "&" or "and"
    part   = [charge | fire | hold | copy] NAME, or a keyword alone; then any details
    detail = [","] (xN | at FIGHTER | for FIGHTER | power struggle)

The line ends there, or goes on with writing after a dash, a full stop, a quote or a bracket.
"""

import re
import unicodedata
from dataclasses import dataclass

from rules.ki.combat.legality import NextMove
from rules.ki.moves import Move
from rules.ki.state import Action
from rules.ki.text.meaning import Said
from rules.ki.text.vocabulary import EVERYONE, KEYWORDS, SUGGESTED, squash
from rules.words import fold

# Each term is one letter: a Name, a verb before a name, a keyword, a detail or a joiner.
_PART = r"(?:v:?N?|N|k)(?:,?d)*"
_MOVE = re.compile(rf"{_PART}(?:,?\+{_PART}|,v(?:,?d)*)*")
_DETAILS = re.compile(r"d(?:,?d)*")
_VERBS = {"charge", "fire", "hold", "copy"}
_WORDS = {squash(word): KEYWORDS[squash(word)] for word in SUGGESTED if word != "speed attack"}
_NOT_FREE = {*_VERBS, "wait", "flee", "intercept", "struggle"}

_TOKEN = re.compile(r"[+&,:]|[^\s+&,:]+")
_BLOWS = re.compile(r"[x×](\d{1,3})", re.IGNORECASE)
_WRITING = re.compile(
    r"""\s-|-\s|--|[–—]|(?<!\.)[.。](?![.\d])|["“„«「(\[{]|\s['‘]""",
)
_IN_A_NAME = re.compile(r"[^\w\s'’@-]|\s-|-\s")
_LONGEST_MOVE = 240
"""Characters: two moves' names, a fighter's name and the words between them."""


@dataclass(frozen=True, slots=True)
class Exact:
    said: Said
    end: int
    """Where the line's writing begins."""


def read_exact(turn: NextMove, line: str) -> Exact | None:
    """The move that opens a line, after its number. It is not yet checked against the rules."""
    line = "".join(" " if _is_emoji(c) else c for c in line)
    ends = [found.start() for found in _WRITING.finditer(line, 0, _LONGEST_MOVE)]
    ends += [len(line.rstrip(" !,;/"))] * (len(line.rstrip()) < _LONGEST_MOVE)
    for end in sorted(set(ends), reverse=True):
        shape, said = _terms(turn, line[:end])
        if _MOVE.fullmatch(shape):
            return None if _adds_a_detail(turn, said, line[end:]) else Exact(said, end)
    return None


def _is_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk", "Cf") or character == "\ufe0f"


def _adds_a_detail(turn: NextMove, said: Said, writing: str) -> bool:
    """In "Masenko (power struggle)", to call the brackets writing would be a guess."""
    shape, more = _terms(turn, writing[:_LONGEST_MOVE].strip(" -–—.!()[]"))
    if shape in ("v", "+v"):
        return "charge" in said.words and "fire" in more.words - said.words
    aimed = more.target not in (None, said.target) and (more.target,) != turn.opponents
    return bool(_DETAILS.fullmatch(shape)) and bool(aimed or more.blows or more.words)


def goes_on_below(turn: NextMove, said: Said, below: str) -> bool:
    """Whether the next line is only a detail, such as "POWER STRUGGLE". "For Gohan!" is a cry."""
    return not re.match(r"\W*for\b", below, re.IGNORECASE) and _adds_a_detail(turn, said, below)


def _terms(turn: NextMove, text: str) -> tuple[str, Said]:
    """The letter of each term, with "?" for anything else, and what the terms say."""
    tokens, said, shape = _TOKEN.findall(text), Said(), ""
    while tokens:
        letter, used = _term(turn, tokens, said)
        if not used:
            return "?", said
        shape, tokens = shape + letter, tokens[used:]
    return shape, said


def _term(turn: NextMove, tokens: list[str], said: Said) -> tuple[str, int]:
    """Add the first term to `said`. Returns its letter, and how many tokens it took."""
    first = tokens[0].casefold()
    if first in ("+", "&", ",", ":"):
        return first.replace("&", "+"), 1
    for size in range(len(tokens), 0, -1):
        if {"+", "&", ",", ":"} & {*tokens[:size]}:
            continue
        words = " ".join(tokens[:size])
        term = turn.setup.spelt.get(squash(words)) or _WORDS.get(squash(words))
        names = (term.name, *term.aliases) if isinstance(term, Move) else ()
        if term and _is_spelt(words, " ".join(names)):
            return _add(term, said), size
    if first == "and":
        return "+", 1
    for size in (1, 2):
        if said.blows is None and (blows := _BLOWS.fullmatch("".join(tokens[:size]))):
            said.blows = int(blows[1])
            return "d", size
    if first in ("at", "for") and said.target is None:
        for size in range(len(tokens), 1, -1):
            if len(seats := _fighters_called(turn, " ".join(tokens[1:size]))) == 1:
                said.target = seats[0]
                return "d", size
            if said.spreads and squash("".join(tokens[1:size])) in EVERYONE:
                return "d", size
    return "?", 0


def _add(term: Move | str, said: Said) -> str:
    if isinstance(term, Move):
        said.free += (term.name,) * term.free
        said.moves += (term,) * (not term.free)
        return "N"
    if term not in _NOT_FREE:
        said.free += (term,)
        return "k"
    said.words |= {term}
    return "v" if term in _VERBS else "d" if term == "struggle" else "k"


def _is_spelt(words: str, name: str) -> bool:
    """Punctuation may stand in a name only if the name has it: "Ki. Blast" is not Ki Blast."""
    return all(mark.strip() in name for mark in _IN_A_NAME.findall(words))


def _fighters_called(turn: NextMove, words: str) -> list[int]:
    """By seat number, by whole name or, failing those, by one word of a name."""
    key, names = squash(words), dict(enumerate(p.name for p in turn.setup.players))
    fitting = {seat: name for seat, name in names.items() if key and _is_spelt(words, name)}
    found = [seat for seat, name in fitting.items() if key in (f"seat{seat}", squash(name))]
    return found or [seat for seat, name in fitting.items() if key in fold(name).split()]


def says_just(turn: NextMove, said: Said, action: Action) -> bool:
    """Whether a move uses all that was said. "Dodge and fire" and "intercept for" a foe do not."""
    aims = said.target in (None, action.target, turn.seat) or action.verb in ("charge", "hold")
    fires = "fire" not in said.words or all(move.kind == "ki" for move in said.moves)
    return aims and fires and said.blows in (None, action.blows)
