"""How a Free-form match is set up."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.values import Frozen, Name
from rules.words import fold

MOST_PLAYERS = 24
MOST_CHOICES = 25
MOST_PICKS = 5
MOST_COUNTERS = 4
LARGEST = 10**12
"""A counter stays within this much of 0."""
PROMPT_LIMIT = 1500
RULES_LIMIT = 3000

Value = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


class RoundSettings(Frozen):
    pick: Annotated[int, Field(ge=1, le=MOST_PICKS)] = 1
    """How many of the choices make an answer."""
    duplicates: bool = False
    """Whether an answer may pick one choice several times."""
    full_clock: bool = False
    """Whether the reveal waits for the deadline, even when everyone has answered."""
    host_only: bool = False
    repeat: bool = False
    """Whether the next round opens by itself."""


class Settings(RoundSettings):
    mode: Literal["sealed", "ordered"] = "sealed"
    rounds: Annotated[int, Field(ge=0, le=1000)] = 0
    """After this round the match waits for its verdict. With 0, it is for the host to stop."""
    min_words: Annotated[int, Field(ge=0, le=1000)] = 0
    misses: Annotated[int, Field(ge=1, le=10)] = 3
    """In ordered posts, the deadlines missed in a row that put a player out."""


class Options(Settings):
    host_opens: bool = False
    """Whether the first sealed round waits for the host, who has given no prompt or choices."""
    teams: tuple[int, ...] = ()
    """By seat, its side. Empty when everyone plays alone."""
    counters: Annotated[tuple[Value, ...], Field(max_length=MOST_COUNTERS)] = ()
    """What each counter starts at."""
    writing: dict[str, str] = Field(default_factory=dict)
    """The host's text: `name`, `rules`, `prompt`, and one line each of `choices` and `counters`.
    It goes when the host is erased, so play depends on none of it."""


class Setup(Settings):
    """A game that can be hosted again by its name."""

    name: Name
    rules: Annotated[str, StringConstraints(max_length=RULES_LIMIT)] = ""
    prompt: Annotated[str, StringConstraints(max_length=PROMPT_LIMIT)] = ""
    choices: Annotated[tuple[Name, ...], Field(max_length=MOST_CHOICES)] = ()
    counters: Annotated[dict[Name, Value], Field(max_length=MOST_COUNTERS)] = Field(
        default_factory=dict
    )

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if fault := fault_in(self.choices, self):
            raise ValueError(fault)
        return self

    def options(self) -> Options:
        writing = {
            "name": self.name,
            "rules": self.rules,
            "prompt": self.prompt,
            "choices": "\n".join(self.choices),
            "counters": "\n".join(self.counters),
        }
        return Options(
            **self.model_dump(include=set(Settings.model_fields)),
            host_opens=not (self.prompt or self.choices),
            counters=tuple(self.counters.values()),
            writing={key: text for key, text in writing.items() if text},
        )


class Content(Frozen):
    answer_limit: Annotated[int, Field(ge=1, le=2000)]
    setups: Annotated[tuple[Setup, ...], Field(min_length=1, max_length=10)]
    """Practice plays the first."""


def spelling(name: str) -> str:
    """What tells names apart. A name may be all emoji, or differ from another by a sign."""
    signs = "".join(c for n, c in enumerate(name) if c in "+-" and name[n + 1 : n + 2].isdigit())
    return signs + fold(name) or name.replace("\ufe0f", "").strip()


def fault_in(choices: Sequence[str], settings: RoundSettings) -> str:
    """Why a round with these choices could not be answered, or ""."""
    if len(set(map(spelling, choices))) < len(choices):
        return "two of the choices are spelt alike"
    if settings.pick > 1 and not choices:
        return f"there are no choices to pick {settings.pick} of"
    if choices and settings.pick > len(choices) and not settings.duplicates:
        return f"there are too few choices to pick {settings.pick} different ones"
    return ""
