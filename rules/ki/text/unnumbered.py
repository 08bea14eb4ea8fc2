"""Posts that say their moves in a sentence, and leave the numbers out or tuck them in."""

import re

from rules.ki.combat.legality import NextMove
from rules.ki.text.message import Message, is_remark
from rules.ki.text.parse import says_wait
from rules.typed import talk

_ODD_NUMBER = re.compile(r"(?m)^(?:#(\d) |(\d)(?:…|\.\.\.) ?(?=[^\W\d]))|(?<=[a-zA-Z]\.)(\d)\.")
_FOR_NUMBER = re.compile(
    r"(?i)(?:^|,? (?:and )?)(?:(?:for|on) (?:move )?|move (?=\d is ))(\d),?(?: is)? "
)
_NUMBER_LAST = re.compile(
    r"(?i)(.+) (?:for|on) (?:move )?(\d),? (?:and |then )*(.+) (?:for|on) (?:move )?(\d)\W*"
)
_TWO_WITHOUT_STOPS = re.compile(r"(\d) ([^\d\n]+) (\d) ([^\d\n]+)")
_BETWEEN = (r"[,.]? (?:and )?(?:then|followed by),? ", r",? and |, | / ")
_SHORT = 300
"""Characters. A longer sentence is not searched for its moves."""


def as_a_list(turn: NextMove, numbers: range, text: str) -> str:
    """One move to a line, if that is plainly what it says. Otherwise the text as it is."""
    text = _ODD_NUMBER.sub(r"\n\1\2\3. ", text).strip()
    if len(text) > _SHORT or "\n" in text or talk.is_question(text):
        return text
    if run_together := _TWO_WITHOUT_STOPS.fullmatch(text):
        return run_together.expand(r"\1 \2\n\3 \4")
    if _FOR_NUMBER.match(text):
        return _FOR_NUMBER.sub(r"\n\1. ", text).strip()
    if last := _NUMBER_LAST.fullmatch(text):
        first, second = map(talk.without_announcement, last.group(1, 3))
        if _is_bare(turn, first) and _is_bare(turn, second):
            return f"{last[2]}. {first}\n{last[4]}. {second}"
    fighting = [number for number in numbers if number]
    if Message(turn, text).parts or talk.is_about_the_game(text):
        return text
    said = talk.without_announcement(text)
    if len(fighting) == 1:
        return said if said != text and _is_bare(turn, said) else text
    for between in _BETWEEN:
        parts = re.split(between, text.strip("*_"), flags=re.IGNORECASE)
        if len(parts) == len(fighting) and (moves := _moves_in(turn, text, parts)):
            return "\n".join(f"{n}. {move}" for n, move in zip(fighting, moves, strict=True))
    return text


def _moves_in(turn: NextMove, text: str, parts: list[str]) -> list[str] | None:
    bare = [talk.without_announcement(part) for part in parts]
    if all(_is_bare(turn, part) for part in bare):
        return bare
    message = Message(turn, text)
    told = message.is_acted(text) and not (is_remark(text) or talk.is_small_talk(text))
    return parts if told and all(map(message.names_a_move, parts)) else None


def _is_bare(turn: NextMove, text: str) -> bool:
    """ "I'll wait" is what people say while they do."""
    return bool(text) and Message(turn, text).is_bare_moves and not says_wait(text)
