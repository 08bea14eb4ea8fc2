"""What a host can change, and what a match can choose."""

from typing import Annotated

from pydantic import Field, field_validator

from rules.brawl.profile import Profile
from rules.values import Frozen
from rules.words import fold


class Numbers(Frozen):
    # The bounds keep the longest combo, and so a turn's post and the odds, a sensible size.
    percent_per_point: Annotated[int, Field(ge=5, le=100)]
    knockout_at: Annotated[int, Field(ge=10, le=500)]
    critical_over: Annotated[int, Field(ge=0, le=500)]
    missed_turns_to_forfeit: Annotated[int, Field(ge=1, le=20)]


class Content(Frozen):
    numbers: Numbers
    fighters: Annotated[tuple[Profile, ...], Field(min_length=1, max_length=20)]
    """Ready-made, for newcomers and the computer."""

    @field_validator("fighters")
    @classmethod
    def _distinct(cls, fighters: tuple[Profile, ...]) -> tuple[Profile, ...]:
        if len({fold(fighter.name) for fighter in fighters}) < len(fighters):
            raise ValueError("two fighters have the same name")
        return fighters


class Options(Frozen):
    first: Annotated[int, Field(ge=0)] | None = None
    """The seat that opens the fight. Without it, lots are drawn."""
