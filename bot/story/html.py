"""Discord's markup as HTML, for the story and the playground. markup.css styles it.

Discord's markup is not CommonMark: `__` underlines, bold needs no word boundary, a numbered line
keeps its number, and a quotation ends with its line. So this module has rules of its own.
No tag or picture that a member wrote gets through, and no link that leads off the page.
"""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from markupsafe import Markup, escape

from bot.members.lettering import unstacked

_BOARD = r"https://discord\.com/channels/(?:\d+|@me)/\d+(?:/\d+)?"
_RULES = {
    name: re.compile(pattern, re.DOTALL | re.MULTILINE)
    for name, pattern in {
        "pre": r"```(?:[\w+#.-]+\n|\n)?(.+?)\n?```\n?",
        "code": r"``(.+?)``(?!`)|`([^`]+)`",
        "long_quote": r"^ *>>> (.*)",
        "quote": r"((?:^ *> [^\n]*\n?)+)",
        "heading": r"^ *(#{1,3}) +(\S[^\n]*)\n?",
        "small": r"^-# +(\S[^\n]*)\n?",
        "bullet": r"^( *)[-*] +(\S[^\n]*)\n?",
        "literal": r"(¯\\_\(ツ\)_/¯)|\\([^0-9A-Za-z\s])",
        "jump": rf"\[([^\]\n]{{1,200}})\]\(<?({_BOARD})>?\)|()({_BOARD})",
        "address": r"""(https?://[^\s<|]*[^\s<|.,:;"')\]*_~])""",
        "emoji": r"<a?(:\w{2,32}:)\d{1,20}>",
        "command": r"<(/[\w -]{1,100}):\d{1,20}>",
        "mention": r"<(@[!&]?|#)(\d{1,20})>",
        "time": r"<t:(-?\d{1,10})(?::([tTdDfFsSR]))?>",
        "spoiler": r"\|\|(.+?)\|\|",
        "s": r"~~(.+?)~~",
        "em": r"\*(?=\S)((?:\*\*|\\.|\s+(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)"
        r"|(?<![0-9A-Za-z])_((?:__|\\.|[^\\_])+?)_(?![0-9A-Za-z_])",
        "strong": r"\*\*((?:\\.|[^\\])+?)\*\*(?!\*)",
        "u": r"__((?:\\.|[^\\])+?)__(?!_)",
    }.items()
}
"""Where several match at one place, the longest wins, and then the first."""
_MAY_START = re.compile(r"^|[`¯\\\[<|~*_]|https?://", re.MULTILINE)
_QUOTES = ("quote", "long_quote")
_BLOCKS = (*_QUOTES, "heading", "small", "bullet")
_PLAIN = ("pre", "code", "literal", "spoiler")
_SPOILERS = re.compile(r"\\.|```.+?```|`[^`]+`|\|\|(.+?)\|\|", re.DOTALL)
_DEEPEST = 12
_TIMES = {
    "t": "%H:%M UTC",
    "T": "%H:%M:%S UTC",
    "d": "%Y-%m-%d",
    "D": "%d %B %Y",
    "F": "%A, %d %B %Y %H:%M UTC",
}


def to_html(text: str, names: Mapping[int, str] | None = None) -> Markup:
    """`names` has the playground's members, roles and channels. With it, channels are links."""
    return _Renderer(names).render(unstacked(text).replace("\r\n", "\n").strip("\n"), ())


class _Renderer:
    def __init__(self, names: Mapping[int, str] | None) -> None:
        self.names = names

    def render(self, text: str, within: tuple[str, ...], *, starts_line: bool = True) -> Markup:
        """`within` names the rules whose text this is."""
        parts: list[str] = []
        done = 0
        quoted = any(name in _QUOTES for name in within)
        # Other markup gives way where it would end inside a spoiler, and so uncover it.
        spoilers = [found.span() for found in _SPOILERS.finditer(text) if found[1]]
        for start in _MAY_START.finditer(text) if len(within) < _DEEPEST else ():
            if (at := start.start()) < done:
                continue
            matches = [
                (name, found)
                for name, rule in _RULES.items()
                if not (quoted and name in _QUOTES)
                and (at or starts_line or name not in _BLOCKS)
                and (found := rule.match(text, at))
                and (name in _PLAIN or not any(a < found.end() < b for a, b in spoilers if a >= at))
            ]
            if matches:
                name, found = max(matches, key=lambda match: match[1].end())
                groups = [group for group in found.groups() if group is not None]
                parts += [text[done:at], self._element(name, groups, (*within, name))]
                done = found.end()
        return Markup().join([*parts, text[done:]])

    def _element(self, name: str, groups: list[str], within: tuple[str, ...]) -> Markup:
        first, last = groups[0], groups[-1]
        match name:
            case "literal" | "address" | "emoji":
                return escape(first)
            case "pre" | "code":
                return _tag(name, first)
            case "command":
                return _tag("span", first, 'class="mention"')
            case "mention":
                return self._mention(first[0], int(last))
            case "jump":
                return self._jump(self.render(first, within, starts_line=False), last)
            case "time":
                return _time(int(first), last if len(groups) > 1 else "f")
            case "quote" | "long_quote":
                inner = re.sub(r"(?m)^ *> ", "", first) if name == "quote" else first
                return _tag("blockquote", self.render(inner.removesuffix("\n"), within))
        content = self.render(last, within, starts_line=False)
        match name:
            case "heading":
                return _tag(f"h{3 + len(first)}", content)
            case "bullet":
                return _tag("span", content, f'class="bullet" style="--depth: {1 + bool(first)}"')
            case "spoiler":
                return _tag("span", content, 'class="spoiler" tabindex="0"')
        return _tag(name, content)

    def _mention(self, sign: str, key: int) -> Markup:
        name = (self.names or {}).get(key)
        if name and sign == "#":
            label = f"#{name.removeprefix('#')}"
            return _tag("a", label, f'class="mention" href="#" data-place="{key}"')
        unknown = "someone" if sign == "@" else "channel"
        return _tag("span", sign + (name or unknown).removeprefix("@"), 'class="mention"')

    def _jump(self, label: Markup, address: str) -> Markup:
        """A link to a message, which the playground follows as far as its channel."""
        if self.names is None:
            return label or escape(address)
        server, channel = address.split("/")[4:6]
        place = "dm" if server == "@me" else channel
        return _tag("a", label or "a message", f'href="#" data-place="{place}"')


def _tag(name: str, content: str, attributes: str = "") -> Markup:
    """Only `content` may hold a member's words."""
    return Markup(f"<{name} {attributes}".rstrip() + f">{escape(content)}</{name}>")


def _time(seconds: int, style: str) -> Markup:
    """A story runs no script, so it shows UTC. The playground's script shows local time."""
    when = datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds)
    words = when.strftime(_TIMES.get(style, "%d %B %Y %H:%M UTC"))
    return _tag("time", words, f'datetime="{when.isoformat()}" data-style="{style}"')
