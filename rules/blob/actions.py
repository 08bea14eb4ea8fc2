"""The ten actions, and the order in which a turn processes them."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Action(StrEnum):
    """In priority order. The values are the canonical inputs, which logs keep."""

    NO_ACTION = "no action"
    BLOCK = "block"
    WALK_BACKWARD = "walk backward"
    WALK_FORWARD = "walk forward"
    LIGHT_ATTACK = "light attack"
    DASH_ATTACK = "dash attack"
    MEDIUM_ATTACK = "medium attack"
    DASH_FORWARD = "dash forward"
    GRAB_ATTACK = "grab attack"
    HEAVY_ATTACK = "heavy attack"

    @property
    def label(self) -> str:
        return self.value.title()


class Effect(Enum):
    NOTHING = auto()
    BLOCK = auto()
    RETREAT = auto()
    ADVANCE = auto()
    ATTACK = auto()


class Part(NamedTuple):
    """What an action does at one priority. Only Dash Attack has two parts."""

    priority: int
    action: Action
    effect: Effect
    steps: int = 0


PRIORITIES = (
    Part(0, Action.NO_ACTION, Effect.NOTHING),
    Part(1, Action.BLOCK, Effect.BLOCK),
    Part(2, Action.WALK_BACKWARD, Effect.RETREAT),
    Part(3, Action.WALK_FORWARD, Effect.ADVANCE, steps=1),
    Part(4, Action.LIGHT_ATTACK, Effect.ATTACK),
    Part(5, Action.DASH_ATTACK, Effect.ADVANCE, steps=1),
    Part(6, Action.MEDIUM_ATTACK, Effect.ATTACK),
    Part(7, Action.DASH_ATTACK, Effect.ATTACK),
    Part(8, Action.DASH_FORWARD, Effect.ADVANCE, steps=2),
    Part(9, Action.GRAB_ATTACK, Effect.ATTACK),
    Part(10, Action.HEAVY_ATTACK, Effect.ATTACK),
)

ATTACKS = tuple(action for action in Action if action.endswith(" attack"))


class Penalty(StrEnum):
    NO_ATTACK = "no attack"
    NO_ACTION = "no action"


MISS_PENALTIES = {
    Action.DASH_ATTACK: Penalty.NO_ATTACK,
    Action.MEDIUM_ATTACK: Penalty.NO_ATTACK,
    Action.HEAVY_ATTACK: Penalty.NO_ACTION,
}
