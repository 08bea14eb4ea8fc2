"""The creature types, the amounts behind the powers, and a tournament's options."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, field_validator

from rules.values import Frozen, Name
from rules.words import fold

FEWEST_CREATURES = 2
MOST_CREATURES = 1000
USUAL_CREATURES = 100
MOST_BACKERS = 1000
WORD_LIMIT = 20
HEALTH_LIMIT = 9999
"""The most that an edit can raise health to."""

Emblem = Literal["hat", "wing", "coil", "tusks"]
Amount = Annotated[int, Field(ge=1, le=999)]


def _ends(written: Any) -> Any:
    """A range may also be written as the rulebook does, `60 - 80`, or as one number."""
    if isinstance(written, str):
        written = re.split(r"\s*(?:[-–—,]|to)\s*", written.strip())
    if isinstance(written, int):
        written = [written, written]
    if not isinstance(written, list | tuple) or len(written) != 2:
        raise ValueError("should be the lowest and the highest, such as [60, 80]")
    return written


def _rising(ends: tuple[int, int]) -> tuple[int, int]:
    if ends[0] > ends[1]:
        raise ValueError("should have the lowest number first")
    return ends


def _wordy(name: str) -> str:
    # In typed input a number is an amount, or a creature's place in the table.
    if not fold(name).replace(" ", "").isalpha():
        raise ValueError("needs letters, and may not hold digits")
    if len(name) > WORD_LIMIT:
        raise ValueError(f"is longer than the limit of {WORD_LIMIT} characters")
    return name


Range = Annotated[tuple[Amount, Amount], BeforeValidator(_ends), AfterValidator(_rising)]
Word = Annotated[Name, AfterValidator(_wordy)]


class CreatureType(Frozen):
    name: Word
    plural: Word
    strength: Range
    health: Range
    emblem: Emblem
    colour: Annotated[str, StringConstraints(pattern="^#[0-9a-fA-F]{6}$")]
    names: Annotated[tuple[Word, ...], Field(min_length=1, max_length=MOST_CREATURES)]


class PowerAmounts(Frozen):
    heal: Amount
    curse: Amount
    surge: Range
    weaken: Range


class Content(Frozen):
    types: Annotated[tuple[CreatureType, ...], Field(min_length=1, max_length=8)]
    powers: PowerAmounts

    @field_validator("types")
    @classmethod
    def _distinct(cls, types: tuple[CreatureType, ...]) -> tuple[CreatureType, ...]:
        seen = set()
        for name in (name for kind in types for name in (kind.name, *kind.names)):
            if fold(name) in seen:
                raise ValueError(f'the name "{name}" is there twice')
            seen.add(fold(name))
        return types


class Options(Frozen):
    creatures: Annotated[int, Field(ge=FEWEST_CREATURES, le=MOST_CREATURES)] = USUAL_CREATURES
