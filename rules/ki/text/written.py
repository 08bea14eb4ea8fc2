"""A line of a post twice over: as it was written, and without the markup that hides its words."""

import re

from rules.typed.emphasis import SERVER_EMOJI, close_each_line, piece

_MARKUP = re.compile(
    rf"(?P<emoji>{SERVER_EMOJI.pattern})|\*\*|__|~~|\|\||`|\\(?=[.)*_-])|[\u200b-\u200d\ufeff]"
)
_EMOJI = "💠"
"""Stands for a server emoji, whose name and id would be read as words."""


class WrittenLine:
    def __init__(self, written: str) -> None:
        self.written = written.strip()
        places: list[int] = []
        plain, end = "", 0
        for found in _MARKUP.finditer(self.written):
            plain += self.written[end : found.start()] + _EMOJI * bool(found["emoji"])
            places += range(end, found.start() + bool(found["emoji"]))
            end = found.end()
        plain += self.written[end:]
        places += range(end, len(self.written))
        self.plain = plain.strip()
        self._places = places[len(plain) - len(plain.lstrip()) :]

    def part(self, start: int, end: int | None = None) -> "WrittenLine":
        """`plain[start:end]`, with its markup."""
        if not self.plain[start:end]:
            return WrittenLine("")
        last = None if end is None or end >= len(self.plain) else self._places[end]
        return WrittenLine(piece(self.written, self._places[start] if start else 0, last))


def lines_of(text: str) -> list[WrittenLine]:
    return [WrittenLine(line) for line in close_each_line(text).splitlines()]


def joined(lines: list[WrittenLine]) -> str:
    """As they were written, with one empty line between paragraphs."""
    text = "\n".join(line.written if line.plain else "" for line in lines)
    return re.sub("\n{3,}", "\n\n", text).strip()
