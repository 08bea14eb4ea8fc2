"""One fighter, as the picture shows them."""

from cogs.blob.art.wizards import Pose
from rules.blob.actions import Action, Penalty
from rules.values import Frozen


class Corner(Frozen):
    name: str
    space: int
    hp: int
    shield: int
    wins: int
    pose: Pose = Pose.READY
    damage: int = 0
    """The HP lost in the turn shown."""
    action: Action | None = None
    result: str = ""
    """What became of the action, in a word."""
    penalty: Penalty | None = None
