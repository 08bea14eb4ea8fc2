"""Italics, bold, strike-through and spoilers in what members write, as Discord pairs them."""

import re

SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):\d{1,20}>")

_MARK = re.compile(rf"\\.|{SERVER_EMOJI.pattern}|(?P<mark>\|\||~~|\*{{1,3}}|_{{1,3}})")

Mark = tuple[int, str]
"""Where it stands, and its characters."""


def paired_marks(text: str) -> list[tuple[Mark, Mark]]:
    """Each opening mark with its closing one. The pairs nest, and any other mark is just text."""
    pairs: list[tuple[Mark, Mark]] = []
    opened: list[Mark] = []
    for found in _MARK.finditer(text):
        if not (mark := found["mark"]):
            continue
        at, before, after = (
            found.start(),
            text[found.start() - 1 : found.start()],
            text[found.end() :][:1],
        )
        loose = mark[0] in "|~"  # These may stand beside a space.
        in_word = mark[0] == "_"  # And this one may not stand inside a word.
        closes = (loose or before.strip()) and not (in_word and after.isalnum())
        while closes and mark and (depth := _innermost(opened, mark)) is not None:
            opening = opened[depth]
            del opened[depth:]
            pairs.append((opening, (at, opening[1])))
            at, mark = at + len(opening[1]), mark[len(opening[1]) :]
        if mark and (loose or after.strip()) and not (in_word and before.isalnum()):
            opened += [(at, mark[:2]), (at + 2, mark[2])] if len(mark) == 3 else [(at, mark)]
            del opened[:-20]  # Nobody nests deeper, and each mark searches this list.
    return pairs


def _innermost(opened: list[Mark], mark: str) -> int | None:
    fitting = (mark, mark[:2], mark[:1]) if len(mark) == 3 else (mark,)
    return next((n for n in reversed(range(len(opened))) if opened[n][1] in fitting), None)


def without_spoilers(text: str) -> str:
    """For quoting a member's words where their markup does not work."""
    return re.sub(r"(?s)\|\|.+?\|\|", "…", text)


def piece(text: str, start: int, end: int | None = None) -> str:
    """A slice that keeps the emphasis which it stood in. A part of a spoiler stays hidden."""
    return _piece(text, sorted(paired_marks(text)), start, len(text) if end is None else end)


def close_each_line(text: str) -> str:
    """Emphasis that runs over several lines, as emphasis of each of them."""
    pairs = [(a, b) for a, b in sorted(paired_marks(text)) if "\n" in text[a[0] : b[0]]]
    lines = re.finditer("^.*$", text, re.MULTILINE)
    return "\n".join(_piece(text, pairs, *line.span()) for line in lines) if pairs else text


def _piece(text: str, pairs: list[tuple[Mark, Mark]], start: int, end: int) -> str:
    before = [mark for (at, mark), (closing, _) in pairs if at < start <= closing < len(text)]
    after = [mark for (at, mark), (closing, _) in pairs if at < end <= closing]
    inner = text[start:end]
    if not (before or after):
        return inner
    inner = inner.strip()
    while before and inner.startswith(before[-1]):  # The slice begins with the closing mark.
        inner = inner.removeprefix(before.pop()).lstrip()
    while after and inner.endswith(after[-1]):
        inner = inner.removesuffix(after.pop()).rstrip()
    return "".join([*before, inner, *reversed(after)]) if inner else ""
