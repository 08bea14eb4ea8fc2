"""Splitting a post into as few messages as Discord's size limits allow."""

from bot.posts import Post, Section
from rules.words import clip

CONTENT, TITLE, TEXT, SECTION, SECTIONS, FOOTER, EMBED = 2000, 256, 4096, 1024, 25, 512, 6000

_BLANK = "\u200b"
_FENCE = "```"


def fit(post: Post) -> list[Post]:
    """The title stays with the first embed; the picture, buttons and file go on the last."""
    if _fits(post):
        return [post]
    *leading, content = split(post.content, CONTENT) or [""]
    first, *more = split(post.text, TEXT) or [""]
    title, footer = clip(post.title, TITLE), clip(post.footer, FOOTER)
    head = Post(content=content, title=title, text=first)
    head = head.but(thumbnail=post.thumbnail, thumbnail_file=post.thumbnail_file)
    parts = [head.but(portrait=post.portrait)]
    parts += [Post(text=text) for text in more]
    for section in post.sections:
        for number, text in enumerate(split(section.text, SECTION) or [_BLANK]):
            name = _BLANK if number else clip(section.name, TITLE) or _BLANK
            piece = Section(name=name, text=text, inline=section.inline)
            last = parts[-1]
            room = EMBED - len(footer) - _size(last)
            if len(last.sections) < SECTIONS and len(name) + len(text) <= room:
                parts[-1] = last.but(sections=(*last.sections, piece))
            else:
                parts.append(Post(sections=(piece,)))
    parts[-1] = parts[-1].but(footer=footer, picture=post.picture, rows=post.rows, file=post.file)
    parts = [*(Post(content=text) for text in leading), *parts]
    return [part.but(ping=post.ping, colour=post.colour) for part in parts]


def _fits(post: Post) -> bool:
    """Nearly every post does, and rebuilding one is a tenth of a click's work."""
    texts = [(post.content, CONTENT), (post.text, TEXT), (post.title, TITLE), (post.footer, FOOTER)]
    texts = [pair for pair in texts if pair[0]]
    texts += [pair for s in post.sections for pair in ((s.name, TITLE), (s.text, SECTION))]
    whole = len(post.sections) <= SECTIONS and _size(post) + len(post.footer) <= EMBED
    return whole and all(text.strip() and len(text) <= limit for text, limit in texts)


def without_embed(post: Post) -> Post:
    """The same words, for a channel where the bot may not embed."""
    lines = [post.content, post.title and f"### {post.title}", post.text]
    lines += [f"**{section.name}**\n{section.text}" for section in post.sections]
    content = "\n".join(line for line in [*lines, post.footer and f"-# {post.footer}"] if line)
    return Post(content=content.strip() or _BLANK, ping=post.ping, rows=post.rows, file=post.file)


def split(text: str, limit: int) -> list[str]:
    """Break between lines, or else between words. A broken code block is closed and reopened."""
    pieces = []
    while len(text) > limit:
        room = limit - len(_FENCE) - 1
        cut = text.rfind("\n", room // 4, room)
        if cut < 0:
            cut = text.rfind(" ", room // 4, room)
        if cut >= 0:
            piece, text = text[:cut], text[cut + 1 :]
        else:
            # Never part an escaping backslash from the character that it escapes.
            cut = room - (room - len(text[:room].rstrip("\\"))) % 2
            piece, text = text[:cut], text[cut:]
        if piece.count(_FENCE) % 2:
            piece, text = f"{piece}\n{_FENCE}", f"{_FENCE}\n{text}"
        pieces.append(piece)
    return [piece for piece in [*pieces, text] if piece.strip()]


def _size(post: Post) -> int:
    return len(post.title) + len(post.text) + sum(len(s.name) + len(s.text) for s in post.sections)
