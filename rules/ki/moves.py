"""What a move is: the entries of the move list, and those that players create."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from rules.ki.text.vocabulary import RESERVED, squash
from rules.values import Frozen, Name, one_line
from rules.words import fold

MOVE_NAME_LIMIT = 40
FEATURES = ("unblockable", "undodgeable", "immune")


def _typeable(name: str) -> str:
    """A post has to be able to name the move, and mean nothing else by it."""
    key = squash(name)
    if len(name) > MOVE_NAME_LIMIT:
        raise ValueError(f"is longer than {MOVE_NAME_LIMIT} characters")
    if not all(unicodedata.category(c)[0] in "LNM" or c in " -'’.!?()_" for c in name):
        raise ValueError("can hold only letters, digits, spaces and - ' . ! ? ( ) _")
    if re.search(r"(^|\s)\d[.)]", name) or not any(letter.isalpha() for letter in key):
        raise ValueError("needs a letter, and can't look like a numbered line")
    if key in RESERVED or re.fullmatch(r"(at|for)?seats?\d*", key):
        raise ValueError("already means something else in a post")
    if re.fullmatch(r"x\d+|\d+x", key):
        raise ValueError("already means a number of blows in a post")
    return name


MoveName = Annotated[Name, AfterValidator(_typeable)]
Blurb = Annotated[str, Field(max_length=200), AfterValidator(one_line)]
Percent = Annotated[int, Field(ge=0, le=100)]
Raise = Annotated[int, Field(ge=0, le=100_000)]
Times = Annotated[int, Field(ge=1)]
Kind = Literal["physical", "ki", "defence", "support", "healing", "transformation"]
AnyCase = BeforeValidator(lambda word: fold(word) if isinstance(word, str) else word)


class Blocks(Frozen):
    """The percent of each kind of damage that a defence stops."""

    physical: Percent = 0
    ki: Percent = 0


class Raises(Frozen):
    """The percent that a transformation adds to each stat."""

    power: Raise = 0
    speed: Raise = 0
    endurance: Raise = 0
    intelligence: Raise = 0

    @property
    def most(self) -> int:
        return max(self.power, self.speed, self.endurance, self.intelligence)


class Move(Frozen):
    """One entry of the move list. data/content/ki.yaml explains each key."""

    name: MoveName
    kind: Annotated[Kind, AnyCase]
    description: Blurb = ""
    damage: Annotated[int, Field(ge=0, le=1000)] = 0
    cost: Percent | None = None
    free: bool = False
    solitary: bool = False
    unblockable: bool = False
    undodgeable: bool = False
    immune: bool = False
    per_round: Times | None = None
    blocks: Blocks | None = None
    dodges: bool = False
    bonus: Percent = 0
    lasting: bool = False
    price: Annotated[int, Field(ge=0)] | None = None
    per_battle: Times | None = None
    heals: Percent = 0
    raises: Raises | None = None
    upkeep: Percent = 0

    @property
    def offensive(self) -> bool:
        return self.kind in ("physical", "ki")

    @model_validator(mode="before")
    @classmethod
    def _solitary_unless_noted(cls, values: Any) -> Any:
        kind = fold(str(values.get("kind"))) if isinstance(values, dict) else None
        if kind == "ki" or (kind in ("healing", "transformation") and not values.get("free")):
            return {"solitary": True, **values}
        return values

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.offensive != (self.damage > 0):
            raise ValueError("physical and ki moves need damage, and other kinds can't have any")
        if self.free and (self.solitary or self.offensive):
            raise ValueError("a free move can't be solitary or do damage")
        if self.kind == "physical" and self.cost:
            raise ValueError("a physical attack costs no ki")
        if (self.kind == "defence") != bool(self.blocks or self.dodges):
            raise ValueError(
                'a defence needs "blocks" or "dodges", and other kinds can\'t have them'
            )
        if self.offensive and (self.bonus or self.lasting):
            raise ValueError('an attack can\'t have "bonus" or "lasting"')
        if (self.kind == "healing") != bool(self.heals):
            raise ValueError('a healing move needs "heals", and other kinds can\'t have it')
        if (self.kind == "transformation") != bool(self.raises and self.raises.most):
            raise ValueError('a transformation needs "raises", and other kinds can\'t have it')
        if self.upkeep and self.kind != "transformation":
            raise ValueError('only a transformation has "upkeep"')
        lends = self.bonus or self.lasting or any(getattr(self, word) for word in FEATURES)
        if lends and self.kind in ("healing", "transformation"):
            raise ValueError(f'a {self.kind} move can\'t have "bonus", "lasting" or a feature')
        return self


class CreatedMove(Frozen):
    """A move of a player's own making. Its keys mean what a listed move's do."""

    name: MoveName
    kind: Annotated[Kind, AnyCase]
    damage: Annotated[int, Field(ge=0, le=1000)] = 0
    unblockable: bool = False
    undodgeable: bool = False
    immune: bool = False
    description: Blurb = ""
    cost: Percent | None = None
    free: bool = False
    blocks: Blocks | None = None
    dodges: bool = False
    bonus: Percent = 0
    heals: Percent = 0
    raises: Raises | None = None
    upkeep: Percent = 0

    def as_move(self) -> Move:
        return _as_move(self)

    def _listed(self) -> Move:
        """Attacks are solitary, by the rulebook. Nothing else may be repeated at will."""
        limits: dict[str, Any] = {"per_round": 1}
        if self.kind in ("physical", "ki"):
            limits = {"solitary": True}
        elif self.kind == "healing":
            limits = {"per_battle": 1}
        return Move(**self.model_dump(), **limits)

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.kind == "ki" and self.cost is not None:
            raise ValueError("a created blast costs half its damage, so it can't name a cost")
        try:
            self.as_move()
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        return self


_as_move = lru_cache(2048)(CreatedMove._listed)
"""A server may have hundreds of created moves, and every suggestion lists them all."""
