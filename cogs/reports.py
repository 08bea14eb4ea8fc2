"""Lists that may be of any length, in one message."""

from collections.abc import Sequence

from bot.markdown import escape
from bot.posts import Post, TextFile

_ROOM = 3500


def with_lines(post: Post, lines: Sequence[str], file_name: str) -> Post:
    """Plain lines as the post's text. If they don't all fit, a file has them all."""
    shown: list[str] = []
    room = _ROOM
    for line in lines:
        text = f"• {escape(line)}"
        if (room := room - len(text) - 1) < 0:
            shown.append(f"… and {len(lines) - len(shown):,} more. The file has them all.")
            post = post.but(file=TextFile(name=file_name, text="\n".join(lines)))
            break
        shown.append(text)
    return post.but(text="\n".join(shown))
