"""The tags that Tupperbox and PluralKit users put round a message, as in `pan: 1. kick`.

Each user chooses their own, and only the proxy bot knows them, so these are the usual shapes.
Tags are looked past while a message is read, and stay in what is stored.
"""

import re
from collections.abc import Sequence

from rules.typed.talk import blank
from rules.words import fold

_BRACKETS = re.compile(r"\s*(?:\[.*\]|\{.*\}|«.*»|<(?!a?:).*>|「.*」|【.*】)\s*", re.DOTALL)
_PREFIX = re.compile(
    r"^[ *_\\]*([^\W\d]\w{0,19}(?: \w{1,20}){0,3})[*_]*(?::+|>+|[;=/]| ?[-.!~](?= ?\d))",
    re.MULTILINE,
)
_SUFFIX = re.compile(r"\s[-~]([^\W\d]{1,20})\s*\Z")
_LONGEST_INITIALS = 2
_INTRODUCTIONS = {"eg", "ie", "ex", "ps", "re", "example", "plan", "tip", "maybe", "draft", "or"}
"""Words that look like a tag, and show a post without making it."""


def untagged(text: str, name: str, others: Sequence[str] = ()) -> str:
    """The text with spaces for its tags. `name` is the author's character, beside the `others`.

    A tag is initials or a part of the name. The word that opens a message may also be any other
    in small letters, if a number follows it.
    """
    if _BRACKETS.fullmatch(text):
        text = re.sub(r"\A\s*\S|\S\s*\Z", blank, text)
    if (suffix := _SUFFIX.search(text)) and _is_theirs(suffix[1], name):
        text = _SUFFIX.sub(blank, text)
    strangers = {*_INTRODUCTIONS, *(word for other in others for word in fold(other).split())}
    strangers -= {*fold(name).split()}

    def without_tag(prefix: re.Match[str]) -> str:
        tag, opens = prefix[1], not text[: prefix.start()].strip()
        numbered = re.match(r"[ *_]*\d", text[prefix.end() :])
        unknown = opens and numbered and tag.islower() and " " not in tag
        is_tag = fold(tag) not in strangers and (unknown or _is_theirs(tag, name))
        return blank(prefix) if is_tag and not tag[-1].isdigit() else prefix[0]

    return _PREFIX.sub(without_tag, text)


def _is_theirs(tag: str, name: str) -> bool:
    return len(tag) <= _LONGEST_INITIALS or f" {fold(tag)}" in f" {fold(name)}"
