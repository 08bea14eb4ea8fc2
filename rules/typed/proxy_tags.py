"""The tags that Tupperbox and PluralKit users put round a message, as in `pan: 1. kick`.

Each user chooses their own, and only the proxy bot knows them, so these are the usual shapes.
"""

import re

from rules.words import fold

_BRACKETS = ("[]", "{}", "«»", "<>", "「」", "【】")
_PREFIX = re.compile(r"([^\W\d]\w{0,19})(?::+|>+|;|=|/|\.(?=\d)|-(?=\d| \d)|!(?=\d))\s*")
_SUFFIX = re.compile(r"\s+[-~]([^\W\d]{1,20})$")
_SYMBOLS_BEFORE_A_NUMBER = re.compile(r"^(?:<a?:\w+:\d+>|[^\w\s#*|~`\"“(>]){1,4}\s*(?=\d)")
_LONGEST_INITIALS = 2


def untagged(text: str, name: str) -> str:
    """`name` is the character's. A longer tag counts only if it is theirs, or a number follows."""
    text = re.sub(r"^\\{1,2}(?![*_|~`])", "", text).strip()  # This turns autoproxy off for once.
    if (
        text[:1] + text[-1:] in _BRACKETS
        and text[-1] not in text[1:-1]
        and text[:2] not in ("<:", "<a")
    ):
        return text[1:-1].strip()
    if (suffix := _SUFFIX.search(text)) and _is_theirs(suffix[1], name):
        text = text[: suffix.start()]
    return "\n".join(_without_prefix(line, name) for line in text.splitlines())


def _without_prefix(line: str, name: str) -> str:
    if (prefix := _PREFIX.match(line)) and not re.fullmatch(r"(?i)(m|move|attack)\d?", prefix[1]):
        rest = line[prefix.end() :]
        if _is_theirs(prefix[1], name):
            return rest
        if re.match(r"\d[.)]", rest):
            return f"{prefix[1]}:\n{rest}"  # It may be a word that matters, such as "example".
    return _SYMBOLS_BEFORE_A_NUMBER.sub("", line)


def _is_theirs(tag: str, name: str) -> bool:
    tag = fold(tag)
    if tag in ("ps", "q", "eg", "ie", "ex", "re", "nb", "n", "w"):
        return fold(name).startswith(tag)
    return len(tag) <= _LONGEST_INITIALS or any(word.startswith(tag) for word in fold(name).split())
