"""The parts of a message that make no move, in any game: asides, quotations and questions.

The functions that take parts out leave spaces in their places, so that every other word stays at
its offset in the message as it was written.
"""

import re

from rules.typed.emphasis import SERVER_EMOJI
from rules.words import fold

_ASIDE = re.compile(
    r"(?<![:;])\(\((?s:.*?)\)\)|(?<!\S)\(\(.*|(?s:\[\[.*?\]\]|\{\{.*?\}\})"
    r"|[(\[] *ooc\b[^)\]]*[)\]]?|(?:(?<!\S)//|\booc *[:\-–—]|^[^\w\n]*ooc\b).*",
    re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKETS = re.compile(r"\s*\([^()]*\)\s*")
_DOUBLED = re.compile(r"\s*(?:\[\[[^\[\]]*\]\]|\{\{[^{}]*\}\})\s*")
_NUMBERED = re.compile(r"^[^\w\n]*\d", re.MULTILINE)
_BOT_COMMAND = re.compile(r"\s*(?:pk[;!] ?|tul!|t!)[a-z]", re.IGNORECASE)
_QUOTATION = re.compile(r"(?s:```.*?(?:```|\Z)|^ *>>> .*)|^ *>.*|`[^`\n]+`", re.MULTILINE)
_STRUCK_OUT = re.compile(r"~~.*?~~", re.DOTALL)
_DIALOGUE = re.compile(r'"[^"\n]*"|“[^“”\n]*”|«[^«»\n]*»')
_SENTENCE = re.compile(r"[^.!?？\n]+[.!?？]*")


def blank(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])


def is_bot_command(text: str) -> bool:
    """Whether a message is a command to a proxy bot, as `pk;edit` is."""
    return bool(_BOT_COMMAND.match(text))


def blank_asides(text: str) -> str:
    """Take out the parts that are out of character."""
    return " " * len(text) if _IN_BRACKETS.fullmatch(text) else _ASIDE.sub(blank, text)


def inside_doubled_brackets(text: str) -> str | None:
    """A message with a numbered line, without the `[[ ]]` or `{{ }}` that is round all of it."""
    if _DOUBLED.fullmatch(text) and _NUMBERED.search(text):
        return re.sub(r"\[\[|\]\]|\{\{|\}\}", blank, text)
    return None


def without_asides(text: str) -> str:
    """The text in character, closed up for reading."""
    return "" if _IN_BRACKETS.fullmatch(text) else _ASIDE.sub("", text).strip()


def is_aside(text: str) -> bool:
    """Whether all of a message is out of character."""
    in_character = blank_asides(text)
    return in_character != text and not fold(in_character)


def blank_quotations(text: str) -> str:
    """Take out quotes and code, which show a move and don't make it."""
    return _QUOTATION.sub(blank, text)


def blank_struck_out(text: str) -> str:
    return _STRUCK_OUT.sub(blank, text)


def without_dialogue(text: str) -> str:
    """Take out what characters say."""
    return _DIALOGUE.sub(blank, text)


def is_question(text: str) -> bool:
    return bool(re.search("[?？]", without_dialogue(text)))


def statements(text: str) -> list[str]:
    """The sentences that are not questions. What a character says stays in its sentence."""
    found = _SENTENCE.finditer(_DIALOGUE.sub(lambda said: "x" * len(said[0]), text))
    sentences = (text[each.start() : each.end()] for each in found if not is_question(each[0]))
    return [sentence.strip() for sentence in sentences if fold(sentence)]


def is_plain(text: str) -> bool:
    """Whether words are simply said: not asked, quoted, struck out or left trailing."""
    return not re.search(r"[?？…]|\.\.", text) and text == blank_struck_out(blank_quotations(text))


def words_of(text: str) -> list[str]:
    return fold(SERVER_EMOJI.sub("", text)).split()
