"""The house data: moves, items and the numbers that a server can change."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from rules.ki.moves import Blurb, EffectsText, Move, MoveName, Percent, Raise
from rules.ki.text.vocabulary import squash
from rules.tables.cells import WrittenPercent, whole_number
from rules.values import Frozen, Name

STAT_LIMIT = 10**15
"""The largest number on a sheet. Spreadsheets and Discord's options are exact up to here."""
STATS = ("power", "speed", "endurance", "intelligence")
BASIC_KINDS = {"punch": "physical", "kick": "physical", "block": "defence", "dodge": "defence"}
"""The moves that everyone knows."""

Amount = Annotated[int, Field(ge=0, le=STAT_LIMIT)]
Positive = Annotated[int, Field(ge=1, le=STAT_LIMIT)]
Hours = Annotated[int, Field(ge=0, le=24 * 365)]


class Stats(Frozen):
    power: Positive
    speed: Amount = 0
    endurance: Amount = 0
    intelligence: Amount = 0


class Start(Frozen):
    stats: Stats
    moves: tuple[Name, ...]
    money: Amount


class Race(Start):
    """What a new character of this race has, in place of the content's `start`."""

    name: MoveName
    description: Blurb = ""
    moves: tuple[Name, ...] = ()
    money: Amount = 0
    items: Annotated[tuple[Name, ...], Field(max_length=50)] = ()


class Item(Frozen):
    name: MoveName
    description: Blurb = ""
    price: Amount | None = None
    heals: Percent = 0
    training: Percent = 0
    radar: Percent = 0
    effects: EffectsText = ""

    def as_move(self) -> Move | None:
        """What using it in a battle does, if anything."""
        if not (self.heals or self.effects):
            return None
        shared = self.model_dump(include={"name", "description", "heals", "effects"})
        return Move(kind="healing" if self.heals else "support", solitary=True, **shared)

    @model_validator(mode="after")
    def _usable(self) -> Self:
        try:
            move = self.as_move() if self.effects else None
        except ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        if move and (move.passive or "needs" in move.does):
            raise ValueError("an item is used up in a move, so it can't be passive or have needs")
        return self


def _gain(written: Any) -> Any:
    if isinstance(written, WrittenPercent):
        written = f"{written}%"
    if not isinstance(written, str):
        return written
    if "%" not in written:
        return whole_number(written)
    if not (found := re.fullmatch(r"\s*\+?(\d{1,3}(?:\.\d{1,2})?) ?%\s*", written)):
        raise ValueError("should be a whole number, or a percent below 1000 such as 2% or 0.25%")
    return f"{found[1]}%"


def _in_range(gain: int | str) -> int | str:
    if isinstance(gain, int) and not 0 <= gain <= STAT_LIMIT:
        raise ValueError(f"should be from 0 to {STAT_LIMIT:,}")
    return gain


Gain = Annotated[int | str, BeforeValidator(_gain), AfterValidator(_in_range)]


class Gains(Frozen):
    """What a session of training adds to each stat: an amount, or a percent of it such as "2%"."""

    power: Gain
    speed: Gain = 0
    endurance: Gain = 0
    intelligence: Gain = 0

    def of(self, stat: str, held: int) -> int:
        """A percent adds at least 1, or a small stat could never grow."""
        gain: int | str = getattr(self, stat)
        if isinstance(gain, int):
            return gain
        percent = Fraction(gain.removesuffix("%"))
        return max(bool(percent), held * percent // 100)


class Rewards(Frozen):
    """The percent of the opponent's stats that each result earns, by default the rulebook's."""

    win: Percent = 15
    draw: Percent = 5
    loss: Percent = 3
    cap: Raise = 0


class Training(Frozen):
    every_hours: Hours
    gains: Gains
    hell_bonus: Annotated[int, Field(ge=0, le=1000)]
    while_resting: bool = False


class Search(Frozen):
    every_hours: Hours
    least_money: Amount
    most_money: Amount
    item_chance: Percent
    dragonball_chance: Percent
    while_resting: bool = False

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.least_money > self.most_money:
            raise ValueError("least_money is more than most_money")
        return self


class Creation(Frozen):
    """The bounds on what a player may propose."""

    ki_damage: Annotated[int, Field(ge=1, le=1000)]
    physical_damage: Annotated[int, Field(ge=1, le=1000)]
    bonus: Percent = 5
    heals: Percent = 15
    raises: Raise = 25


class Farming(Frozen):
    """The limits that stand in for the human referees whom the rulebook assumes."""

    reward_needs_damage: bool = True
    reward_at_round_limit: bool = False
    reward_runners: bool = False
    own_characters_apart: bool = True
    battles_before_trade: Annotated[int, Field(ge=0, le=1000)] = 1
    repeat_days: Annotated[int, Field(ge=0, le=365)] = 0
    limit_spoils: bool = False


class Resting(Frozen):
    forced_starts_after_hours: Hours = 0
    forced_after_any_knockout: bool = True
    food_ends_forced: bool = False
    battle_breaks_off: bool = True


class Absence(Frozen):
    forfeit_after: Annotated[int, Field(ge=0, le=100)] = 0
    never_killed: bool = False


class Fleeing(Frozen):
    at_move_zero: bool = False
    runner_exposed: bool = False


class Forms(Frozen):
    revert: bool = False
    ki_rises_from: Raise = 0


class Content(Frozen):
    """data/content/ki.yaml explains each key. A default is what the first rules version did."""

    round_limit: Annotated[int, Field(ge=1, le=100)]
    start: Start
    rest_hours: Hours
    shield_hours: Hours
    hell_days: Annotated[int, Field(ge=0, le=365)]
    leave_hours: Hours
    reward_every_hours: Hours
    purse: Amount
    training: Training
    search: Search
    creation: Creation
    dragonball_sets: Annotated[tuple[Name, ...], Field(min_length=1, max_length=10)]
    dragonballs_in_a_set: Annotated[int, Field(ge=1, le=100)]
    items: Annotated[tuple[Item, ...], Field(max_length=200)]
    moves: Annotated[tuple[Move, ...], Field(max_length=500)]
    farming: Farming = Farming()
    resting: Resting = Resting()
    absence: Absence = Absence()
    fleeing: Fleeing = Fleeing()
    overcome_percent: Annotated[int, Field(ge=0, le=10_000)] = 0
    copy_exp_lead: Annotated[int, Field(ge=0, le=1000)] = 1
    forms: Forms = Forms()
    rewards: Rewards = Rewards()
    free_moves_help_allies: bool = False
    items_in_battle: Annotated[int, Field(ge=0, le=50)] = 0
    races: Annotated[tuple[Race, ...], Field(max_length=25)] = ()
    approve_characters: bool = False

    @model_validator(mode="after")
    def _complete(self) -> Self:
        check_distinct("moves", (move.name for move in self.moves))
        check_distinct("items", (item.name for item in self.items))
        check_distinct("dragonball_sets", self.dragonball_sets)
        moves = {squash(move.name): move for move in self.moves}
        for name, kind in BASIC_KINDS.items():
            if name not in moves or moves[name].kind != kind or moves[name].free:
                raise ValueError(f"moves: needs {name}, a {kind} move that is not free")
            if moves[name].passive:
                raise ValueError(f"moves: everyone posts {name}, so it can't be passive")
        for name in self.start.moves:
            if squash(name) not in moves:
                raise ValueError(f"start > moves: {name} is not in the list of moves")
        check_distinct("races", (race.name for race in self.races))
        known = {"moves": moves.keys(), "items": {squash(item.name) for item in self.items}}
        for race in self.races:
            for key, names in known.items():
                for name in getattr(race, key):
                    if squash(name) not in names:
                        raise ValueError(
                            f"races > {race.name} > {key}: {name} is not in the list of {key}"
                        )
        return self


def check_distinct(where: str, names: Iterable[str]) -> None:
    seen: Counter[str] = Counter()
    for name in names:
        seen[squash(name)] += 1
        if seen[squash(name)] > 1:
            raise ValueError(f"{where}: {name} is there twice")
