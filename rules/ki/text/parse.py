"""Reading a post or a victor's choice from a log or a replay file, however loosely it is worded.

Stored matches depend on these results. A typed message goes through `intent.py` first.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.ki.combat import aftermath
from rules.ki.combat.legality import NextMove
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import WAIT, Action, Choice, State
from rules.ki.text.phrase import canonical, read_move
from rules.ki.text.tokens import longest, named_seat, tokenize
from rules.ki.text.vocabulary import KEYWORDS, squash
from rules.ki.text.written import WrittenLine, joined, lines_of
from rules.typed.emphasis import without_spoilers
from rules.values import Refused
from rules.words import clip, fold, listed, nearest

INTRO = "intro"
"""The key of the narration that comes before the first move. A move's own is its number."""

_NUMBERED = re.compile(
    r"[\s>#*_•(\[\"“-]*(?:(?:move|attack)\s*#?|m)?(?P<first>\d)(?:st|nd|rd|th)?"
    r"(?:\s*[-–&]\s*(?P<last>\d)(?=\s*[.):]))?"
    r"(?!\d|[.,]\d)(?:[*_]*\s*(?P<mark>[.):\]=．：）–—\ufe0f\u20e3-]+)|,|(?=\s|$))\s*",
    re.IGNORECASE,
)
_COUNTING = re.compile(r"\W*\d(?:\.\.|…)")
_DRAW = re.compile(r"(i )?((offer|accept|propose|agree)s? )?(to )?(an? |the )?draw")
_PREAMBLE = {"i", "ill", "we", "will", "choose", "to", "let", "him", "her", "them", "show"}
_CHOICES = {
    **dict.fromkeys(("spare", "mercy", "live"), "spare"),
    **dict.fromkeys(("kill", "extinguish"), "kill"),
    **dict.fromkeys(("rob", "money", "zeni", "dragonball"), "rob"),
    **dict.fromkeys(("nothing", "none", "nospoils"), "nothing"),
    **dict.fromkeys(("learn",), "learn"),
    **dict.fromkeys(("steal", "take"), "steal"),
}


@dataclass(frozen=True, slots=True)
class Post:
    moves: tuple[tuple[int, Action], ...]
    notes: Mapping[str, str]

    @property
    def do(self) -> str:
        return "\n".join(f"{number}. {canonical(action)}" for number, action in self.moves)


def offers_draw(text: str) -> bool:
    return bool(_DRAW.fullmatch(fold(text)))


def _is_numbered(text: str) -> bool:
    """Whether a line of this text starts as a numbered move does."""
    markers = (_NUMBERED.match(line.plain) for line in lines_of(text))
    return any(marker and marker["mark"] for marker in markers)


def says_wait(text: str) -> bool:
    return KEYWORDS.get(squash(text)) == "wait"


def span(numbers: Sequence[int]) -> str:
    return f"move {numbers[0]}" if len(numbers) == 1 else f"moves {numbers[0]}–{numbers[-1]}"


class BadMove(Refused):
    """A refusal of one move of a post."""

    def __init__(self, number: int, line: str, refusal: Refused) -> None:
        where = f"Move {number} (“{clip(line, 60)}”)" if line else f"Move {number}"
        super().__init__(f"{where}: {refusal}", refusal.suggestions)


@lru_cache(maxsize=8)  # A post is spelt out for the log, and is then read again to be played.
def read_post(setup: BattleSetup, state: State, seat: int, numbers: range, text: str) -> Post:
    """Read the moves that a fighter owes, and check each against the rules."""
    intro, written = _split_post(text, numbers)
    turn = NextMove(setup, state, seat)
    before, _, last = intro.rpartition("\n")
    if last and numbers[0] not in written and _is_all_move(turn, WrittenLine(last).plain):
        intro, written[numbers[0]] = before.strip(), last
    moves, notes, numbered = [], {INTRO: intro}, _is_numbered(text)
    for number in numbers:
        first, _, more = written.get(number, "").partition("\n")
        line = WrittenLine(first)
        try:
            if number and not line.plain:
                raise Refused(f"It is missing. You owe {span(numbers)}; “wait” does nothing.")
            action, narration = _read_line(turn, line)
            if line.plain and action == WAIT and not (says_wait(line.plain) or numbered):
                # "Wait, what?" is talk, and must not cost a move.
                raise Refused(f"To do nothing, post “{number}. wait”.")
            turn.check(action)
        except Refused as refusal:
            raise BadMove(number, WrittenLine(without_spoilers(first)).plain, refusal) from None
        moves.append((number, action))
        notes[str(number)] = f"{narration}\n{more}".strip()
        turn = turn.then(action)
    return Post(tuple(moves), {key: note for key, note in notes.items() if note})


def _read_line(turn: NextMove, line: WrittenLine) -> tuple[Action, str]:
    if not line.plain:
        return WAIT, ""
    action, narration = read_move(turn, line.plain)
    return action, line.part(len(line.plain) - len(narration)).written


def _is_all_move(turn: NextMove, line: str) -> bool:
    """Whether a line above the numbered ones is the first move, with its number forgotten."""
    try:
        action, narration = read_move(turn, line)
    except Refused:
        return False
    return action != WAIT and not narration


def _split_post(text: str, numbers: range) -> tuple[str, dict[int, str]]:
    """The narration before the moves, and each number's text with the lines that follow it."""
    lines = lines_of(text)
    if not any(line.plain for line in lines):
        raise Refused(f"That post is empty. You owe {span(numbers)}.")
    intro: list[WrittenLine] = []
    found: dict[int, list[WrittenLine]] = {}
    current = intro
    lines = _unfolded(lines, numbers)
    markers = [_NUMBERED.match(line.plain) for line in lines]
    # "2 can play at that" is narration in a post that has a "2." as well.
    unmarked = {*numbers} - {
        int(marker["first"]) for marker in markers if marker and marker["mark"]
    }
    for line, marker in zip(lines, markers, strict=True):
        first = int(marker["first"]) if marker else 0
        if not marker or not (marker["mark"] or (first in unmarked and first not in found)):
            current.append(line)
            continue
        if _COUNTING.match(line.plain) and (first not in numbers or first in found):
            current.append(line)
            continue
        for number in range(first, max(first, int(marker["last"] or 0)) + 1):
            if number not in numbers:
                raise Refused(f"Move {number} is not yours to post now. You owe {span(numbers)}.")
            if number in found:
                raise Refused(f"Move {number} is there twice. You owe {span(numbers)}, once each.")
            current = found[number] = [line.part(marker.end())]
    if not found:
        return "", _unnumbered(intro, numbers)
    return joined(intro), {number: joined(parts) for number, parts in found.items()}


def _unfolded(lines: list[WrittenLine], numbers: range) -> list[WrittenLine]:
    """A slash command has no line breaks, so a number also counts in the middle of a line."""
    starting = {int(marker["first"]) for line in lines if (marker := _NUMBERED.match(line.plain))}
    for number in (number for number in numbers if number not in starting):
        inline = re.compile(
            r"(?<!seat)(?<!\bx)(?<!\d[-–&])[\s,;/|]{1,5}(?:move\s*)?"
            rf"(?=\(?{number}(?:[.):](?!\d)| [-–—] ))",
            re.IGNORECASE,
        )
        for at, line in enumerate(lines):
            marker = _NUMBERED.match(line.plain)
            if (not marker or int(marker["first"]) < number) and (
                found := inline.search(line.plain)
            ):
                parts = [line.part(0, found.start()), line.part(found.end())]
                lines = [*lines[:at], *parts, *lines[at + 1 :]]
                break
    return lines


def _unnumbered(every_line: list[WrittenLine], numbers: range) -> dict[int, str]:
    """Moves in order, one to a line. Move 0 may be left out."""
    fighting = [number for number in numbers if number]
    lines = [line for line in every_line if line.plain]
    if len(lines) == 1 and says_wait(lines[0].plain):
        return dict.fromkeys(numbers, "wait")
    if len(lines) == 1 and len(numbers) > 1:
        parts = (lines[0].part(*found.span()) for found in re.finditer("[^;|]+", lines[0].plain))
        lines = [part for part in parts if part.plain]
    for order in (numbers, fighting):
        if len(lines) == len(order):
            return {number: line.written for number, line in zip(order, lines, strict=True)}
    if len(numbers) == 1:
        return {numbers[0]: joined(every_line)}
    example = " and ".join(f"“{number}. kick”" for number in fighting)
    raise Refused(f"You owe {span(numbers)}. Give each its number, as in {example}.")


def canonical_choice(choice: Choice) -> str:
    if choice.what:
        return f"{choice.kind}: {choice.what}, from seat {choice.loser}"
    return f"{choice.kind}: seat {choice.loser}"


def read_choice(setup: BattleSetup, state: State, seat: int, text: str) -> tuple[Choice, str]:
    """What a victor does with a loser, and the narration after it."""
    said, *story = re.split(r"\n|\s[-–—]\s|(?<=\w{4})[.!]\s|\s(?=[\"“])", text.strip(), maxsplit=1)
    losers = aftermath.at_mercy(state)
    prizes = [*setup.moves, *(item for loser in losers for item in setup.players[loser].items)]
    terms = {squash(name): ("what", name) for name in prizes}
    terms |= {word: ("kind", kind) for word, kind in _CHOICES.items()}
    tokens = tokenize(said)
    heard: dict[str, list[str]] = {"kind": [], "what": []}
    at = next((n for n, token in enumerate(tokens) if token.word not in _PREAMBLE), 0)
    # Talk that merely mentions killing must not kill.
    while at < len(tokens) and (heard["kind"] or longest(tokens, at, terms)):
        if term := longest(tokens, at, terms):
            (role, value), at = term
            heard[role].append(value)
        elif named := named_seat(setup, tokens, at, aftermath.at_mercy(state)):
            losers, at = [named[0]], named[1]
        else:
            at += 1

    kinds = set(heard["kind"])
    if "kill" in kinds and (
        len(kinds) > 1 or {"not", "dont", "wont", "never"} & {*fold(said).split()}
    ):
        raise Refused("Say either “kill” or “spare”. Spoils come only from a loser who is spared.")
    kind = next(
        (k for k in ("rob", "nothing", "learn", "steal", "kill", "spare") if k in kinds), ""
    )
    open_to_them = aftermath.choices(setup, state, seat)
    matching = [
        choice
        for choice in open_to_them
        if choice.kind == kind
        and choice.loser in losers
        and (not choice.what or choice.what in heard["what"])
    ]
    if len(matching) == 1:
        return matching[0], "".join(story).strip()
    if len({choice.loser for choice in matching}) > 1:
        raise Refused(f"Say whom: {listed([setup.name(c.loser) for c in matching], 'or')}.")
    if kind == "kill" and len(losers) == 1:
        aftermath.check_may_kill(setup, state, losers[0])
    wording = list(dict.fromkeys(f"{choice.kind} {choice.what}".strip() for choice in open_to_them))
    raise Refused(
        f"The fighting is over. Choose one of: {clip(', '.join(wording), 600)}.",
        nearest(said, wording, 1),
    )
