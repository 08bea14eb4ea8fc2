"""Discord's markup. Users' text goes through `escape` or `bold` wherever it is shown."""

import re

from bot.members.lettering import unstacked
from rules.game import Voice
from rules.typed.emphasis import SERVER_EMOJI, close_each_line, paired_marks

# Not discord.py's own escaping, which leaves links, timestamps and channel mentions working.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]")
_LINE_START = re.compile(r"^(\s*)([>#-])", re.MULTILINE)
_TYPED_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", unstacked(_DIRECTION_OVERRIDES.sub("", text)))
    return _LINE_START.sub(r"\1\\\2", text).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def prose(text: str) -> str:
    """Narration with its emphasis, spoilers and server emoji, and no other markup.

    Every mark is closed on the line that opened it, so none can reach the bot's own words, and
    splitting a long post between lines uncovers no spoiler.
    """
    return "\n".join(_styled(line) for line in close_each_line(text).splitlines())


def _styled(line: str) -> str:
    kept = {at: mark for pair in paired_marks(line) for at, mark in pair}
    kept |= {found.start(): found[0] for found in SERVER_EMOJI.finditer(line)}
    parts, end = [], 0
    for at in sorted(kept):
        parts += [escape(_TYPED_ESCAPE.sub("", line[end:at])), kept[at]]
        end = at + len(kept[at])
    return "".join([*parts, escape(_TYPED_ESCAPE.sub("", line[end:]))])


def code_block(text: str) -> str:
    """Text to copy back out, exactly as typed but for runs of backticks."""
    return "```\n" + re.sub("`(?=`)", "`\u200b", text) + "\n```"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def timestamp(when: float, style: str = "R") -> str:
    """Shown in each reader's own language and time zone; by default as "in 3 hours"."""
    return f"<t:{int(when)}:{style}>"


DISCORD = Voice(text=escape, strong=bold, styled=prose)
