"""Breeds, maps and house numbers; a match's options; and the army that a player brings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import Field, StringConstraints, field_validator, model_validator

from rules import game
from rules.values import Frozen, Name, Refused
from rules.words import clip, fold, listed, nearest
from rules.zomblobs.cards import Action, Card, Heat, Time, Title
from rules.zomblobs.hexes import Grid, grid_of
from rules.zomblobs.keywords import HEX, KEYWORDS

T = TypeVar("T")

ARMY_LIMIT = 6
BUDGET_LIMIT = 600
LESSON_LIMIT = 144

Size = Literal["quick", "full"]
SIZES: tuple[Size, ...] = get_args(Size)
Hex = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, max_length=3)]
Budget = Annotated[int, Field(ge=1, le=BUDGET_LIMIT)]
TimeLimit = Annotated[int, Field(ge=1, le=200)]


class Breed(Frozen):
    name: Title
    style: Annotated[str, StringConstraints(max_length=100)] = ""
    units: Annotated[tuple[Card, ...], Field(min_length=1, max_length=12)]
    """In a breed's own team the first units go first, so they make up its quick team."""


class TimeLimits(Frozen):
    quick: TimeLimit
    full: TimeLimit


class Map(Frozen):
    name: Title
    columns: Annotated[int, Field(ge=3, le=11)]
    rows: Annotated[int, Field(ge=3, le=11)]
    walls: tuple[Hex, ...] = ()
    starts: tuple[tuple[Hex, ...], tuple[Hex, ...]]
    time_limit: TimeLimits

    @property
    def grid(self) -> Grid:
        return grid_of(self.columns, self.rows, self.walls)

    @model_validator(mode="after")
    def _can_be_fought_on(self) -> Self:
        starts = (*self.starts[0], *self.starts[1])
        for at, count in Counter((*self.walls, *starts)).items():
            if at not in self.grid.cubes:
                raise ValueError(f"{at} is not a hex of this map")
            if count > 1:
                raise ValueError(f"{at} is listed twice among the walls and starts")
        if any(len(side) != ARMY_LIMIT for side in self.starts):
            raise ValueError(f"each side needs {ARMY_LIMIT} starts")
        if len(self.grid.walks(starts[0])) < len(self.grid.neighbours):
            raise ValueError("the walls cut off part of the map")
        return self


class Muster(Frozen):
    """The limits on an army at one size of match."""

    units: Annotated[int, Field(ge=1, le=ARMY_LIMIT)]
    budget: Budget


class Sizes(Frozen):
    quick: Muster
    full: Muster


class Content(Frozen):
    sizes: Sizes
    copies: Annotated[int, Field(ge=1, le=ARMY_LIMIT)]
    recover_time: Time
    recover_heat: Heat
    absorb_time: Time
    absorb_heat: Annotated[int, Field(ge=-6, le=6)]
    second_side_delay: Annotated[int, Field(ge=0, le=6)] = 0
    """Time Points that the last unit of the side that acts second starts with."""
    breeds: Annotated[tuple[Breed, ...], Field(min_length=2, max_length=12)]
    maps: Annotated[tuple[Map, ...], Field(min_length=1, max_length=25)]

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.name: card for breed in self.breeds for card in breed.units}

    @cached_property
    def breed_of(self) -> dict[str, str]:
        return {card.name: breed.name for breed in self.breeds for card in breed.units}

    @cached_property
    def recover(self) -> Action:
        return Action(name="Recover", kind="recover", time=self.recover_time)

    @cached_property
    def absorb(self) -> Action:
        return Action(name="Absorb", kind="absorb", time=self.absorb_time, heat=self.absorb_heat)

    def muster(self, size: Size) -> Muster:
        return self.sizes.quick if size == "quick" else self.sizes.full

    def breed_named(self, text: str) -> Breed:
        return _named(text, {breed.name: breed for breed in self.breeds}, "breed")

    def card_named(self, text: str) -> Card:
        return _named(text, self.cards, "unit")

    def map_named(self, text: str | None) -> Map:
        return _named(text, {m.name: m for m in self.maps}, "map") if text else self.maps[0]

    @model_validator(mode="after")
    def _names_are_clear(self) -> Self:
        cards = [card for breed in self.breeds for card in breed.units]
        # Cards may share an Action, but one name must not stand for two different ones.
        actions = dict.fromkeys(action for card in cards for action in card.actions)
        typed = [*(c.name for c in cards), *(a.name for a in actions), "Recover", "Absorb"]
        _distinct(typed, "units or Actions")
        _distinct((breed.name for breed in self.breeds), "breeds")
        _distinct((found.name for found in self.maps), "maps")
        for name in typed:
            if not fold(name) or fold(name) in KEYWORDS or re.search(HEX, fold(name)):
                raise ValueError(f'"{name}" could not be told apart in a typed order')
        for card in cards:
            for trait in (*card.quirks, *(aura.gives for aura in card.auras)):
                if trait.against and trait.against not in self.breed_of.values():
                    raise ValueError(f'{card.name}: "against" names no breed')
        return self


class Options(Frozen):
    map: Name | None = None
    size: Size = "quick"
    budget: Budget | None = None
    handicap: Annotated[int, Field(ge=-BUDGET_LIMIT, le=BUDGET_LIMIT)] = 0
    """Value taken off seat 0's budget or, if negative, off seat 1's."""
    campaign: bool = False
    practice: bool = False
    """Against the computer, so that a campaign's lessons are kept apart."""
    defenders_roll: bool = False
    first: Annotated[int, Field(ge=0, le=1)] | None = None
    """Who wins the first tie, and so acts first. Drawn by lot if not given."""


class Recruit(Frozen):
    unit: Name
    absorbed: Annotated[tuple[Name, ...], Field(max_length=LESSON_LIMIT)] = ()
    """The units whose last Actions it has learned in a campaign."""
    practised: Annotated[tuple[Name, ...], Field(max_length=LESSON_LIMIT)] = ()
    """The same, learned against the computer. A saved army brings these only to practice."""


class Army(Frozen):
    """Chosen units or, with none, a breed's own team."""

    breed: Name | None = None
    units: Annotated[tuple[Recruit, ...], Field(max_length=ARMY_LIMIT)] = ()

    @field_validator("units", mode="before")
    @classmethod
    def _bare_names(cls, units: Any) -> Any:
        if not isinstance(units, list | tuple):
            return units
        return [{"unit": unit} if isinstance(unit, str) else unit for unit in units]


class Player(Army, game.Player):
    pass


def _named(text: str, known: Mapping[str, T], kind: str) -> T:
    typed = fold(text)
    for wanted in (typed, typed.removesuffix("s"), typed.removesuffix("es")):
        for name, found in known.items():
            if fold(name) == wanted:
                return found
    meant = nearest(text, known)
    hint = f"Did you mean {listed(meant, 'or')}?" if meant else f"Try {listed(list(known), 'or')}."
    raise Refused(f'There is no {kind} called "{clip(text, 40)}". {hint}')


def _distinct(names: Iterable[str], kind: str) -> None:
    for name, count in Counter(map(fold, names)).items():
        if count > 1:
            raise ValueError(f'two {kind} are called "{name}"')
