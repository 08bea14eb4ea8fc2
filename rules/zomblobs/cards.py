"""A unit's card, and the vocabulary that its quirks, auras and Actions are built from."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from rules.values import Frozen, Name
from rules.words import fold

COLDEST, HOTTEST = 1, 12
SLOTS = 3
"""A card has room for this many Actions, and each aura takes the place of one."""

Title = Annotated[Name, StringConstraints(max_length=20)]
Attribute = Annotated[int, Field(ge=1, le=6)]
Heat = Annotated[int, Field(ge=COLDEST, le=HOTTEST)]
HeatChange = Annotated[int, Field(gt=-HOTTEST, lt=HOTTEST)]
Time = Annotated[int, Field(ge=1, le=12)]
Amount = Annotated[int, Field(ge=0, le=6)]
Modifier = Annotated[int, Field(ge=-3, le=3)]
Temper = Literal["warm", "cool"]


class Effects(Frozen):
    """What an Action does to a unit, besides the damage of a POW attack."""

    damage: Amount = 0
    heal: Amount = 0
    heat: HeatChange = 0
    delay: Amount = 0
    push: Amount = 0
    lockdown: bool = False


NO_EFFECTS = Effects()


class Trait(Frozen):
    """A standing effect: a unit's own quirk, or what an aura gives to the units in it."""

    pow: Modifier = 0
    mdef: Modifier = 0
    rdef: Modifier = 0
    will: Modifier = 0
    speed: Modifier = 0
    may_not_be: Literal["delayed", "flanked", "locked", "pushed"] | None = None
    sees_through_units: bool = False
    against: Title | None = None
    """Holds only when the other unit in the attack is of this breed."""
    when: Temper | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        dice = self.pow or self.mdef or self.rdef or self.will
        other = self.speed or self.may_not_be or self.sees_through_units
        if not (dice or other):
            raise ValueError("needs an effect, such as pow or may_not_be")
        if self.against and other:
            raise ValueError('"against" goes only with pow, mdef, rdef and will')
        return self


class Aura(Frozen):
    name: Title
    radius: Attribute
    affects: Literal["allies", "enemies", "all"]
    gives: Trait


class Action(Frozen):
    name: Title
    kind: Literal["melee", "ranged", "will", "self", "recover", "absorb"]
    pow: Attribute | None = None
    range: Attribute = 1
    targets: Literal["enemy", "ally", "any"] = "enemy"
    needs: Temper | None = None
    time: Time
    heat: HeatChange = 0
    effects: Effects = NO_EFFECTS
    """On the target, if a POW attack does damage or a WILL attack succeeds."""
    user: Effects = NO_EFFECTS
    """On the unit that acts, whatever the dice say."""

    @property
    def aimed(self) -> bool:
        return self.kind not in ("self", "recover")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.kind in ("melee", "ranged")) != (self.pow is not None):
            raise ValueError("melee and ranged Actions need a pow, and no other kind takes one")
        if self.kind == "melee" and self.range != 1:
            raise ValueError("a melee Action has range 1")
        if self.kind != "will" and self.targets != "enemy":
            raise ValueError('only a will Action takes "targets"')
        if self.kind == "will" and self.effects == NO_EFFECTS:
            raise ValueError('a will Action needs "effects"')
        if self.kind == "self" and self.effects != NO_EFFECTS:
            raise ValueError('a self Action has no target, so its effects go under "user"')
        if self.user.push or self.user.delay or self.user.heat:
            raise ValueError('"user" takes damage, heal and lockdown; see "time" and "heat"')
        return self


class Card(Frozen):
    name: Title
    role: Literal["melee", "ranged", "support"]
    value: Annotated[int, Field(ge=1, le=99)]
    health: Attribute
    speed: Attribute
    mdef: Attribute
    rdef: Attribute
    will: Attribute
    norm: Heat
    fever: Heat
    coma: Heat
    quirks: Annotated[tuple[Trait, ...], Field(min_length=1, max_length=3)]
    auras: tuple[Aura, ...] = ()
    actions: Annotated[tuple[Action, ...], Field(min_length=1)]

    @property
    def last_action(self) -> Action:
        """The gold-bordered Action, which an absorber learns."""
        return self.actions[-1]

    def temper(self, heat: int) -> Temper:
        return "warm" if heat >= self.fever else "cool"

    def condition(self, heat: int) -> Literal["warm", "cool", "coma"]:
        return "coma" if heat >= self.coma else self.temper(heat)

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if self.coma <= max(self.norm, self.fever):
            raise ValueError("coma must be above both norm and fever")
        if len(self.actions) + len(self.auras) > SLOTS:
            raise ValueError(f"has room for {SLOTS} Actions, and each aura takes the place of one")
        if any(action.kind in ("recover", "absorb") for action in self.actions):
            raise ValueError("every unit has Recover and Absorb, so they go on no card")
        if len({fold(action.name) for action in self.actions}) < len(self.actions):
            raise ValueError("has two Actions of one name")
        return self


def clamp_heat(heat: int) -> int:
    return max(COLDEST, min(HOTTEST, heat))
