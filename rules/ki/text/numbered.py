"""Finding the numbered lines of a message, and the writing around them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.ki.text.parse import INTRO
from rules.typed import talk
from rules.typed.emphasis import SERVER_EMOJI, piece

_MARK = r"(?P<mark>[.．](?![.\d])|[)）]|[:：](?!\d)|[-–—](?= ))"
_LINE = re.compile(
    r"^(?P<lead>(?:[^\w\n]|(?:[^\W\d]{1,20}(?=:)))*?)(?:move ?#?)?(?P<number>\d)(?!\d|[.,:]\d)"
    rf"(?: *{_MARK}|(?:st|nd|rd|th)?(?![^\W\d]))(?P<words>.*)",
    re.IGNORECASE | re.MULTILINE,
)
_SHOWN = re.compile(r"""[\w"“«'‘(\[]|-#""")
"""Before a number, these show that the line is told of, or in small print."""
_EMPHASIS = re.compile(r"[*_|`\\\t\xa0\u200b-\u200d\ufeff]")
_SPEECH = re.compile(r'(?<![^\s*_])["“](?=\S)(?:(?!\n\n)[^"“”])*(?<=\S)["”]')
_BEFORE_WRITING = re.compile(r"[\s.。!,;/–—-]*")


@dataclass(frozen=True, slots=True)
class NumberedLine:
    """A numbered line, or the part of one up to the next move's number. The ints are offsets."""

    number: int
    start: int
    words: int
    end: int
    marked: bool
    """Whether a full stop, a bracket, a colon or a dash follows the number."""
    quoted: bool = False
    run_on: bool = False
    """Whether it begins in the middle of a sentence."""


class Message:
    """`text` is `written` with spaces for its asides and proxy tags."""

    def __init__(self, written: str, text: str) -> None:
        self.written = written
        text = talk.blank_struck_out(text)
        self.plain = _EMPHASIS.sub(" ", SERVER_EMOJI.sub(talk.blank, text))
        unquoted = _SPEECH.sub(talk.blank, talk.blank_quotations(text))
        self.lines = [
            NumberedLine(
                int(found["number"]),
                found.start(),
                found.start("words"),
                found.end(),
                marked=bool(found["mark"]),
                quoted=unquoted[found.start("number")] == " " or bool(_SHOWN.search(found["lead"])),
            )
            for found in _LINE.finditer(self.plain)
        ]

    def words(self, line: NumberedLine) -> str:
        return self.plain[line.words : line.end]

    def below(self, line: NumberedLine) -> str:
        """The next line that is not empty."""
        return self.plain[line.end :].strip().partition("\n")[0]

    def unfold(self, numbers: range) -> None:
        """Part the moves that share a line. A number with a line of its own is not looked for."""
        for number in numbers[1:]:
            if any(line.number == number and line.marked for line in self.lines):
                continue
            inline = rf"(?i)(?<!seat)(?<!\bx)(?:[\s,;/]|(?<=[^\W\d])[.!])(?:move )?{number}"
            for at, line in enumerate(self.lines):
                if line.number != number - 1:
                    continue
                mark = f" *{_MARK}" if line.marked else f"(?: *{_MARK}| )"
                if found := re.search(inline + mark, talk.without_dialogue(self.words(line))):
                    start, words = line.words + found.start() + 1, line.words + found.end()
                    ended = re.search(r"""[.!?;/…"”)\]]\s*$""", self.plain[line.words : start])
                    after = NumberedLine(
                        number, start, words, line.end, True, line.quoted, not ended
                    )
                    self.lines[at : at + 1] = [replace(line, end=start), after]
                    break

    def notes(self, moves: Sequence[tuple[NumberedLine, int]]) -> dict[str, str]:
        """All the writing, by the move that it follows. Each line comes with its move's length."""
        moves = sorted(moves, key=lambda move: move[0].start)
        starts = [*(line.start for line, _ in moves), len(self.written)]
        notes = {INTRO: self._part(0, starts[0])}
        for (line, length), end in zip(moves, starts[1:], strict=True):
            start = line.words + length
            if length:
                gap = _BEFORE_WRITING.match(self.written.replace("*", " "), start, line.end)
                start = len(self.written[: gap.end() if gap else start].rstrip("*"))
            notes[str(line.number)] = self._part(start, end)
        return {key: note for key, note in notes.items() if note}

    def _part(self, start: int, end: int) -> str:
        text = piece(self.written, start, end).strip() if start < end else ""
        return text if re.search(r"[^\s*_|`\\.,;\[\]{}-]", text) else ""
