"""What happens in a battle. Amounts are ki; percents are of the user's full power level."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.ki.combat.stats import Edge, Levels
from rules.ki.effects.model import How
from rules.ki.state import Action, Choice, Condition, Ending, Fighter


@dataclass(frozen=True, slots=True)
class Advantage:
    seat: int
    over: int
    edge: Edge


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]
    alone: int | None


@dataclass(frozen=True, slots=True)
class Posted:
    seat: int
    moves: tuple[tuple[int, Action], ...]
    late: bool = False


@dataclass(frozen=True, slots=True)
class Report:
    """Opens a round's damage report. `Survivors` closes it."""

    round: int
    ki_before: tuple[int, ...]
    posted: tuple[tuple[Action, ...], ...] = ()
    """Each seat's moves in that round, from move 0."""
    forms_before: tuple[str | None, ...] = ()


@dataclass(frozen=True, slots=True)
class Numbered:
    number: int


@dataclass(frozen=True, slots=True)
class Closing:
    """Heads what conditions do at a round's end."""


@dataclass(frozen=True, slots=True)
class Survivors:
    fighters: tuple[tuple[int, Fighter], ...]


@dataclass(frozen=True, slots=True)
class Did:
    """Something that needs no figures to tell."""

    seat: int
    what: Literal[
        "holds",
        "holds nothing",
        "disperses",
        "runs",
        "is caught",
        "escapes",
        "is knocked out",
        "is killed",
        "forfeits",
        "has gone",
        "withdraws",
        "enters",
        "is put out",
        "is sent away",
    ]


@dataclass(frozen=True, slots=True)
class Used:
    seat: int
    move: str
    how: Literal["uses", "copies", "never saw", "keeps up", "has"] = "uses"


@dataclass(frozen=True, slots=True)
class Charged:
    seat: int
    move: str
    percent: int


@dataclass(frozen=True, slots=True)
class ChargeLost:
    seat: int
    move: str
    percent: int


@dataclass(frozen=True, slots=True)
class Attack:
    """With a `percent` of 0 it is a harmless move, which has only its effects to land."""

    seat: int
    move: str
    target: int | None
    percent: int
    amount: int
    blast: bool
    blows: int = 1
    unblockable: bool = False
    undodgeable: bool = False
    immune: bool = False
    power: int | None = None
    """The power level that `percent` is of, with any transformation."""
    hits: int = 1
    spread: bool = False
    """Whether it comes at other opponents too."""


@dataclass(frozen=True, slots=True)
class Paid:
    seat: int
    percent: int | Fraction
    power: int
    amount: int
    left: int


@dataclass(frozen=True, slots=True)
class Met:
    """How an attack fared before any damage. `by` is whoever it met."""

    attack: Attack
    by: int | None
    how: Literal[
        "no target",
        "target gone",
        "too slow",
        "dodged",
        "undodgeable",
        "unblockable",
        "intercepted",
        "too fast to intercept",
        "oncoming",
        "running",
    ]


@dataclass(frozen=True, slots=True)
class Countered:
    stronger: Attack
    weaker: Attack
    left: int


@dataclass(frozen=True, slots=True)
class Blocked:
    seat: int
    move: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Hurt:
    seat: int
    amount: int
    before: int
    by: int | None = None


@dataclass(frozen=True, slots=True)
class Healed:
    """`before` is 0 when the patient was already out."""

    seat: int
    move: str
    patient: int
    amount: int
    before: int


@dataclass(frozen=True, slots=True)
class Transformed:
    """Without a form, they have reverted, or could not pay for the one that they had."""

    seat: int
    form: str | None
    stats: Levels
    ki: tuple[int, int] | None = None
    """Before and after, if it changed."""
    willingly: bool = True


@dataclass(frozen=True, slots=True)
class Effected:
    """What an entry of the table of effects did to a fighter. The entry has the wording."""

    seat: int
    effect: str
    how: How
    by: int | None = None
    move: str = ""
    condition: Condition | None = None
    share: tuple[int, int] | None = None
    """A percent, and the amount that it is of."""
    amount: int = 0
    """The ki that was gained."""
    change: tuple[int, int] | None = None
    """Their ki, or whatever else it changed, before and after."""
    other: int | None = None


@dataclass(frozen=True, slots=True)
class Missed:
    """A warning to a fighter who has let deadlines pass."""

    seat: int
    left: int
    """How many more make a forfeit."""


@dataclass(frozen=True, slots=True)
class Struggle:
    """A turn in a power struggle. When one is overcome, it is the owner of `first`."""

    first: Attack
    second: Attack
    what: Literal["locked", "overcome", "detonated"]


@dataclass(frozen=True, slots=True)
class Joined:
    seat: int
    ally: int
    dishonourable: bool


@dataclass(frozen=True, slots=True)
class Adjusted:
    seat: int
    ki: int


@dataclass(frozen=True, slots=True)
class Imposed:
    """Heads what a game master's damage, healing or effects did."""


@dataclass(frozen=True, slots=True)
class Shown:
    """The game master has shown a fighter's hidden stats."""

    seat: int


@dataclass(frozen=True, slots=True)
class Ended:
    ending: Ending
    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Chose:
    seat: int | None
    """None when the clock or a moderator chose."""
    choice: Choice


Event = (
    Advantage
    | RoundBegan
    | Posted
    | Report
    | Numbered
    | Closing
    | Effected
    | Survivors
    | Did
    | Used
    | Charged
    | ChargeLost
    | Attack
    | Paid
    | Met
    | Countered
    | Blocked
    | Hurt
    | Healed
    | Transformed
    | Missed
    | Struggle
    | Joined
    | Adjusted
    | Imposed
    | Shown
    | Ended
    | Chose
)
