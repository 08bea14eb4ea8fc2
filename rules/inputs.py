"""Everything that can happen to a match, in the form that logs and replay files keep."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, TypeAdapter

from rules.values import Frozen

Seat = Annotated[int, Field(ge=0)]

SECRET, DISCLOSED = "secret", "disclosed"
"""A note under the first key is in no replay or story. It moves to the second when the game
shows it to everyone (`Game.disclosed`)."""


class Move(Frozen):
    seat: Seat
    do: str
    notes: dict[str, str] = Field(default_factory=dict)


class Ruling(Frozen):
    """An act of the member who judges the game, in the game's own words."""

    judge: str
    notes: dict[str, str] = Field(default_factory=dict)


class Roll(Frozen):
    """Dice that a member asked for. They leave the position, and the game's own dice, alone."""

    roll: str
    seat: Seat | None = None
    """None for the match's host."""
    faces: tuple[int, ...] = ()
    """Filled in by rolling. A replay that rolls other faces is refused."""
    notes: dict[str, str] = Field(default_factory=dict)


class Join(Frozen):
    """The next player in the list takes their seat in a running match."""

    seat: Seat
    join: str


class Expiry(Frozen):
    clock: Literal["expired"] = "expired"


class Forfeit(Frozen):
    forfeit: Seat


class Adjust(Frozen):
    adjust: str
    to: int


class Rewind(Frozen):
    """Go back to the start of an earlier turn. The dice carry on from where they are."""

    rewind: int


class TakeBack(Frozen):
    """That seat undoes its own post, which must be the last thing that happened."""

    take_back: Seat


class End(Frozen):
    """An ending from outside the rules. A verdict without winners is a draw."""

    end: Literal["verdict", "void", "abandoned"]
    winners: tuple[Seat, ...] = ()


class Remark(Frozen):
    """An act of the referee that leaves the position alone."""

    referee: Literal["pause", "resume", "extend", "replace"]


class Reseed(Frozen):
    """The dice roll from this seed from now on, because the bot was restored from a backup."""

    reseed: str


_KINDS = {
    "do": "Move",
    "judge": "Ruling",
    "roll": "Roll",
    "join": "Join",
    "clock": "Expiry",
    "forfeit": "Forfeit",
    "adjust": "Adjust",
    "rewind": "Rewind",
    "take_back": "TakeBack",
    "end": "End",
    "referee": "Remark",
    "reseed": "Reseed",
}


def _kind(value: Any) -> str | None:
    keys = type(value).model_fields if isinstance(value, Frozen) else value
    if not isinstance(keys, dict):
        return None
    # A seat with a misspelt "do" is still a move, so that the error names the key.
    return next((_KINDS[key] for key in _KINDS if key in keys), "Move" if "seat" in keys else None)


Input = Annotated[
    Annotated[Move, Tag("Move")]
    | Annotated[Ruling, Tag("Ruling")]
    | Annotated[Roll, Tag("Roll")]
    | Annotated[Join, Tag("Join")]
    | Annotated[Expiry, Tag("Expiry")]
    | Annotated[Forfeit, Tag("Forfeit")]
    | Annotated[Adjust, Tag("Adjust")]
    | Annotated[Rewind, Tag("Rewind")]
    | Annotated[TakeBack, Tag("TakeBack")]
    | Annotated[End, Tag("End")]
    | Annotated[Remark, Tag("Remark")]
    | Annotated[Reseed, Tag("Reseed")],
    Discriminator(
        _kind,
        custom_error_type="input",
        custom_error_message=f"an input needs one of the keys {', '.join(_KINDS)}",
    ),
]

INPUT: TypeAdapter[Input] = TypeAdapter(Input)


def notes_of(given: Input | None) -> dict[str, str]:
    """What a member wrote with an input. It is stored beside the input, and can be erased."""
    return given.notes if isinstance(given, Move | Ruling | Roll) else {}
