"""A character and their four moves, read the way people write them down."""

import re
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    model_validator,
)

from rules.game import Player
from rules.values import Frozen, Name, Portrait, Refused, is_blank, one_line
from rules.words import fold, listed

DICE = (4, 6, 8, 10)
DESCRIPTION_LIMIT = 200

SLOTS = ("attack 1", "attack 2", "grapple", "dodge")
"""A move is known by its place here. A turn is spent on one of those before the dodge."""
GRAPPLE, DODGE = 2, 3


class Special(StrEnum):
    PARALYSIS = "paralysis"
    COMBO = "combo"
    UNDODGEABLE = "undodgeable"
    CRITICAL = "critical"
    COUNTER = "counter attack"


_SPELLINGS = {special.replace(" ", ""): special for special in Special} | {
    "paralyse": Special.PARALYSIS,
    "paralyze": Special.PARALYSIS,
    "undodgable": Special.UNDODGEABLE,
    "crit": Special.CRITICAL,
    "criticalhit": Special.CRITICAL,
    "counter": Special.COUNTER,
}


def _die(written: Any) -> int:
    found = re.fullmatch(r"(?:1?\s*d\s*)?(4|6|8|10)(?:\.0)?", str(written).strip().lower())
    if not found:
        raise ValueError("should be D4, D6, D8 or D10")
    return int(found[1])


def _special(written: Any) -> Special:
    special = _SPELLINGS.get(fold(str(written)).replace(" ", ""))
    if special is None:
        raise ValueError(f"should be {listed(list(Special), 'or')}")
    return special


def _written(description: str) -> str:
    if not description:
        raise ValueError("needs a few words")
    return description


def _two(attacks: Any) -> Any:
    if not isinstance(attacks, list | tuple) or len(attacks) != 2:
        raise ValueError("should be a list of exactly two attacks")
    return attacks


def _plain_keys(written: Any) -> Any:
    """`Name:` is `name:`, and a key with nothing after it is left out."""
    if not isinstance(written, dict):
        return written
    if len({str(key).lower() for key in written}) < len(written):
        raise ValueError("has the same key twice, in different capitals")
    return {str(key).lower(): value for key, value in written.items() if value is not None}


Die = Annotated[int, BeforeValidator(_die)]
Description = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=DESCRIPTION_LIMIT),
    AfterValidator(one_line),
    Field(max_length=DESCRIPTION_LIMIT),  # Composing accents can make text longer.
]
Wording = Annotated[Description, AfterValidator(_written)]
"""A description that may not be left blank."""


class Move(Frozen):
    name: Name
    die: Die
    description: Description = ""

    _keys = model_validator(mode="before")(_plain_keys)


class Attack(Move):
    special: Annotated[Special, BeforeValidator(_special)]


class Fighter(Player):
    """All that a fight needs. Replay files may leave out the words."""

    game: Name | None = None
    portrait: Portrait = None
    attacks: Annotated[tuple[Attack, Attack], BeforeValidator(_two)]
    grapple: Move
    dodge: Move

    _keys = model_validator(mode="before")(_plain_keys)

    @property
    def moves(self) -> tuple[Move, Move, Move, Move]:
        """In the order of `SLOTS`."""
        return (*self.attacks, self.grapple, self.dodge)

    @property
    def counter(self) -> int | None:
        """Which attack answers a top dodge roll: of two counter attacks, the larger."""
        counters = [n for n, a in enumerate(self.attacks) if a.special is Special.COUNTER]
        return max(counters, key=lambda n: self.attacks[n].die, default=None)

    @model_validator(mode="after")
    def _each_die_once(self) -> Self:
        dice = [move.die for move in self.moves]
        for die in DICE:
            if dice.count(die) > 1:
                users = [slot for slot, used in zip(SLOTS, dice, strict=True) if used == die]
                spare = [f"D{other}" for other in DICE if other not in dice]
                raise ValueError(
                    f"die: {listed(users)} share the D{die}. "
                    f"Each die is used once, so give one of them the {listed(spare, 'or')}"
                )
        return self

    def check_new(self) -> None:
        """Refuse a name that shows as nothing. One that is stored already must still open."""
        names = {"name": self.name, "game": self.game or "none"}
        names |= {f"{slot}'s name": m.name for slot, m in zip(SLOTS, self.moves, strict=True)}
        for what, name in names.items():
            if is_blank(name):
                raise Refused(f"A fighter's {what} needs at least one visible character.")

    def unnamed(self, name: str) -> "Fighter":
        """The same dice and specials, without a word that a member wrote."""
        first, second, grapple, dodge = (
            move.model_copy(update={"name": slot.capitalize(), "description": ""})
            for slot, move in zip(SLOTS, self.moves, strict=True)
        )
        return Fighter.model_validate(
            {"name": name, "attacks": (first, second), "grapple": grapple, "dodge": dodge}
        )


class Profile(Fighter):
    """A fighter worth keeping: the rules ask for a game, and a description of every move."""

    game: Name

    @model_validator(mode="after")
    def _described(self) -> Self:
        bare = [slot for slot, move in zip(SLOTS, self.moves, strict=True) if not move.description]
        if bare:
            raise ValueError(f"description: is missing for {listed(bare)}")
        return self
