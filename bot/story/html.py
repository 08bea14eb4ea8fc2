"""Discord's markup as HTML. No tag, link or image that a member wrote gets through."""

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from bot import markdown
from rules.typed.emphasis import SERVER_EMOJI, close_each_line


def _spoiler(state: StateInline, silent: bool) -> bool:
    """`markdown.prose` has paired the bars on each line, and escaped any that were left over."""
    if not state.src.startswith("||", state.pos):
        return False
    if not silent:
        hidden = state.env["hidden"] = not state.env.get("hidden")
        token = state.push("span", "span", 1 if hidden else -1)
        token.attrs = {"class": "spoiler", "tabindex": "0"} if hidden else {}
    state.pos += 2
    return True


_MARKDOWN = MarkdownIt("zero", {"breaks": True})
_MARKDOWN.enable(["emphasis", "strikethrough", "newline", "escape", "blockquote"])
_MARKDOWN.inline.add_terminator_char("|")
_MARKDOWN.inline.ruler.push("spoiler", _spoiler)


def prose(written: str) -> Markup:
    """A server emoji is a picture on Discord's servers, so the page has only its name."""
    lines: list[str] = []
    for line in close_each_line(SERVER_EMOJI.sub(r":\1:", written)).splitlines():
        quoted = line.startswith("> ")
        if lines and lines[-1].startswith("> ") and not quoted:
            lines.append("")  # Markdown would carry the quotation on, and Discord does not.
        lines.append("> " * quoted + markdown.prose(line.removeprefix("> ").strip()))
    return Markup(_MARKDOWN.render("\n".join(lines)))


def report(lines: list[str]) -> Markup:
    return Markup(_MARKDOWN.render("\n".join(lines)))
