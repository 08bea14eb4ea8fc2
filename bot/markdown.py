"""Discord's markup. Users' text goes through `escape` or `bold` wherever it is shown."""

import re

from rules.game import Voice

# discord.py's own escaping leaves links, timestamps and channel mentions working.
_MARKUP = re.compile(r"[\\*_~`|\[\]<]")
_LINE_START = re.compile(r"^(\s*)([>#-])", re.MULTILINE)
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def escape(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _DIRECTION_OVERRIDES.sub("", text))
    return _LINE_START.sub(r"\1\\\2", text).replace("@", "@\u200b")


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code_block(text: str) -> str:
    """Text to copy back out, exactly as typed but for runs of backticks."""
    return "```\n" + re.sub("`(?=`)", "`\u200b", text) + "\n```"


def mention(user_id: int) -> str:
    return f"<@{user_id}>"


def timestamp(when: float, style: str = "R") -> str:
    """Shown in each reader's own language and time zone; by default as "in 3 hours"."""
    return f"<t:{int(when)}:{style}>"


DISCORD = Voice(text=escape, strong=bold)
