"""The building blocks of every game's content, options and players."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    HttpUrl,
    StringConstraints,
    ValidationError,
)

NAME_LIMIT = 80
LINK_LIMIT = 500

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols that are drawn as a space."""


class Frozen(BaseModel):
    """An immutable value that refuses keys it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


def one_line(text: str) -> str:
    """Compose accents, and turn line breaks and control characters into single spaces."""
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", text)).split())


def is_blank(text: str) -> bool:
    """Whether text shows as nothing: spaces, fillers, zero-width characters and stray accents."""
    return all(unicodedata.category(c)[0] in "CMZ" or c in _FILLERS for c in text)


def check_new_name(name: str) -> None:
    """`Name` lets fillers pass, since one that is stored already must still open."""
    if is_blank(name):
        raise Refused("A name needs at least one visible character.")


def _visible(text: str) -> str:
    text = one_line(text)
    if all(unicodedata.category(c)[0] in "CZ" for c in text):
        raise ValueError("needs at least one visible character")
    # Composing can lengthen text, and a name that is stored must pass again when it is read.
    if len(text) > NAME_LIMIT:
        raise ValueError(f"is longer than the limit of {NAME_LIMIT} characters")
    return text


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=NAME_LIMIT), AfterValidator(_visible)
]


def _link(written: Any) -> str | None:
    """Discord refuses a whole message over one bad image address, so be strict here."""
    text = "" if written is None else str(written).strip().removeprefix("<").removesuffix(">")
    if not text:
        return None
    try:
        link = HttpUrl(text)
    except ValidationError:
        link = None
    if not link or link.username or not re.fullmatch(r"([\w-]+\.)+[\w-]{2,}", link.host or ""):
        raise ValueError("should be a link to a picture, starting with https://")
    if len(str(link)) > LINK_LIMIT:
        raise ValueError(f"is longer than the limit of {LINK_LIMIT} characters")
    return str(link)


Portrait = Annotated[str | None, BeforeValidator(_link)]


class Refused(Exception):
    """An input that changes nothing. The message is a sentence a player can act on.

    It is plain text, so whoever shows it escapes it. `suggestions` are inputs that the
    player may have meant.
    """

    def __init__(self, reason: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.suggestions = suggestions
