"""What a move is: the entries of the move list, and those that players create."""

import re
import unicodedata
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.ki.effects import needs, reading
from rules.ki.effects.reading import Effects
from rules.ki.text.vocabulary import RESERVED, squash
from rules.tables.cells import entries, quoted
from rules.values import Frozen, Name, one_line
from rules.words import fold, listed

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


def _written(effects: Any) -> Any:
    """YAML may have the effects as a list, or as nothing."""
    return ", ".join(map(str, effects)) if isinstance(effects, list) else effects or ""


def _tidied(text: str) -> str:
    effects = reading.read(text)
    for effect in effects.named("needs"):
        needs.least(effect.text)
    # What is stored must pass again when it is read.
    return str(reading.read(str(effects)))


MoveName = Annotated[Name, AfterValidator(_typeable)]
Blurb = Annotated[str, Field(max_length=200), AfterValidator(one_line)]
EffectsText = Annotated[str, BeforeValidator(_written), AfterValidator(_tidied)]
Aliases = Annotated[
    tuple[MoveName, ...],
    Field(max_length=10),
    BeforeValidator(lambda names: entries(names) if isinstance(names, str) else names or ()),
]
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
    effects: EffectsText = ""
    aliases: Aliases = ()

    @property
    def offensive(self) -> bool:
        return self.kind in ("physical", "ki")

    @property
    def does(self) -> Effects:
        return reading.read(self.effects)

    @property
    def passive(self) -> bool:
        return "passive" in self.does

    @property
    def aim(self) -> Literal["enemy", "ally", "anyone"] | None:
        """Whom a post may name as its target. Only an enemy has to be named."""
        if self.offensive or self.does.hostile:
            return "enemy"
        if self.heals or (self.does.friendly and self.kind != "transformation"):
            return "ally"
        return "anyone" if "game master" in self.does else None

    @model_validator(mode="before")
    @classmethod
    def _as_meant(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return cls._with_limits(fold(str(values.get("kind"))), _multipliers_as_effects(values))

    @classmethod
    def _with_limits(cls, kind: str, values: dict[str, Any]) -> dict[str, Any]:
        """Being solitary is also what lets a harmless move be used at move 0."""
        has_effects = bool(reading.phrases_of(str(_written(values.get("effects")))))
        whole_move = kind in ("healing", "transformation") or (kind == "support" and has_effects)
        if kind == "ki" or (whole_move and not values.get("free")):
            return {"solitary": True, **values}
        return values

    def _misfits(self, kind: str, has: object) -> bool:
        """Whether a key is on the wrong kind, or its own kind has neither it nor effects."""
        return self.kind != kind if has else self.kind == kind and not self.effects

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.offensive and self.effects and not self.damage:
            raise ValueError("physical and ki moves need damage. Make a harmless one support")
        if self.offensive != (self.damage > 0):
            raise ValueError("physical and ki moves need damage, and other kinds can't have any")
        if self.free and (self.solitary or self.offensive):
            raise ValueError("a free move can't be solitary or do damage")
        if self.kind == "physical" and self.cost:
            raise ValueError("a physical attack costs no ki")
        if self._misfits("defence", self.blocks or self.dodges):
            raise ValueError(
                'a defence needs "blocks" or "dodges", and other kinds can\'t have them'
            )
        if self.offensive and (self.bonus or self.lasting):
            raise ValueError('an attack can\'t have "bonus" or "lasting"')
        if self._misfits("healing", self.heals):
            raise ValueError('a healing move needs "heals", and other kinds can\'t have it')
        if self._misfits("transformation", self.raises and self.raises.most):
            raise ValueError('a transformation needs "raises", and other kinds can\'t have it')
        if self.upkeep and self.kind != "transformation":
            raise ValueError('only a transformation has "upkeep"')
        lends = self.bonus or self.lasting or any(getattr(self, word) for word in FEATURES)
        if lends and self.kind in ("healing", "transformation"):
            raise ValueError(f'a {self.kind} move can\'t have "bonus", "lasting" or a feature')
        self._check_effects()
        return self

    def _check_effects(self) -> None:
        for effect in self.does:
            rule, written = effect.rule, quoted(reading.phrase(effect))
            if rule.kinds == () or effect.ki:
                raise ValueError(f"{written} is for a game master to apply, and not for a move")
            if self.passive and not rule.passive:
                raise ValueError(f"a passive move is never posted, so it can't have {written}")
            # A passive move lends such an effect to its user's attacks or defences.
            if self.passive and rule.when != "listed":
                continue
            if rule.kinds and self.kind not in rule.kinds:
                raise ValueError(f"{written} goes only on a {listed(rule.kinds, 'or')} move")
            if rule.when == "stopped" and not (self.blocks or self.dodges):
                raise ValueError(f'{written} needs a defence that "blocks" or "dodges"')
        if "all enemies" in self.does and self.aim != "enemy":
            raise ValueError("“all enemies” needs damage, or an effect that falls on a target")


def _multipliers_as_effects(values: dict[str, Any]) -> dict[str, Any]:
    """People write x50 where a transformation's percent goes. It means the effect "power x50"."""
    raises = values.get("raises")
    if not isinstance(raises, dict):
        return values
    times = {stat: text for stat, text in raises.items() if is_multiplier(text)}
    if not times:
        return values
    kept = [
        phrase
        for phrase in reading.phrases_of(str(_written(values.get("effects"))))
        if not any(phrase.startswith(f"{stat} x") for stat in times)
    ]
    effects = ", ".join([*(f"{stat} {text}" for stat, text in times.items()), *kept])
    percents = {stat: more for stat, more in raises.items() if more and stat not in times}
    return values | {"raises": percents or None, "effects": effects}


def is_multiplier(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"(?i)[x×] ?[\d.,]+|[\d.,]+[x×]", text))


class CreatedMove(Move):
    """A move of a player's own making, which has tighter limits than a listed one."""

    @classmethod
    def _with_limits(cls, kind: str, values: dict[str, Any]) -> dict[str, Any]:
        """Attacks are solitary, by the rulebook. Nothing else may be repeated at will."""
        if kind in ("physical", "ki"):
            return values | {"solitary": True}
        limit = "per_battle" if kind == "healing" else "per_round"
        return super()._with_limits(kind, {limit: 1, **values})

    def without_prose(self) -> Self:
        """The same move for the rules, without what its author wrote about it."""
        bare = (replace(e, text="") if e.rule.name == "game master" else e for e in self.does)
        effects = ", ".join(map(reading.phrase, bare))
        return self.model_copy(update={"description": "", "effects": effects})

    @model_validator(mode="after")
    def _costs_half(self) -> Self:
        if self.kind == "ki" and self.cost is not None:
            raise ValueError("a created blast costs half its damage, so it can't name a cost")
        return self
