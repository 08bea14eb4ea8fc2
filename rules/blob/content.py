"""The numbers and options of a match."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.blob.actions import ATTACKS, Action
from rules.values import Frozen
from rules.words import listed

Amount = Annotated[int, Field(ge=0, le=99)]


class Attack(Frozen):
    damage: Amount
    knockback: int = Field(ge=0, le=10)
    shield_damage: Amount = 0


class Content(Frozen):
    hp: int = Field(ge=1, le=99)
    shield: Amount
    turns: int = Field(ge=1, le=999)
    rounds_to_win: int = Field(ge=1, le=5)
    block_damage: Amount
    attacks: dict[Action, Attack]

    @model_validator(mode="after")
    def _five_attacks(self) -> Self:
        if set(self.attacks) != set(ATTACKS):
            raise ValueError(f"attacks must be exactly {listed(ATTACKS)}")
        return self


class Options(Frozen):
    full_clock: bool = False
    """The reveal waits for the clock, even when both players have chosen."""
