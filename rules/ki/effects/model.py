"""The shape of an entry in the table of effects, and of one effect as a move lists it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias

from rules.ki.state import Condition

if TYPE_CHECKING:
    from rules.ki.combat.tally import Tally
    from rules.ki.events import Attack

When = Literal["listed", "aimed", "stopped", "dealt", "used"]
"""When an effect acts.

listed   Never. It says something about the move, such as who may learn it.
aimed    As an attack sets out.
stopped  After a defence has stopped some damage.
dealt    After an attack, going by the damage that it dealt.
used     After the damage of its move.
"""
How = Literal["begins", "acts", "fails", "ends"]
Act: TypeAlias = "Callable[[Tally, Use, Effect, int], None]"


@dataclass(frozen=True, eq=False)
class Rule:
    """One entry of the table."""

    name: str
    phrases: tuple[str, ...]
    """How it is written, the usual way first. reading.py lists the placeholders."""
    example: str
    means: str
    """What it does, for a move's card. It takes the placeholders of the phrases, and {lasts}."""
    when: When = "used"
    on: Literal["user", "target", "friend"] = "user"
    """A target must have been hit. A friend is the ally whom the move names, or else its user."""
    kinds: tuple[str, ...] | None = None
    """The kinds of move that may have it, if not all."""
    bounds: tuple[int, int] = (1, 100)
    timed: bool = False
    """Whether "for 2 rounds" may follow it."""
    drawback: bool = False
    """A drawback applies even to a blast that is fired early."""
    passive: bool = True
    """Whether a passive move may have it."""
    imposed: bool = False
    """Whether a game master may put it on a fighter."""

    aim: "Callable[[Attack, Effect], Attack] | None" = None
    act: "Act | None" = None
    each_move: "Callable[[Tally, int, Condition], bool] | None" = None
    """Called as its holder makes a move from 1 on. It returns whether the move is lost."""
    each_round: "Callable[[Tally, int, Condition], None] | None" = None
    on_damage: "Callable[[Tally, int, Condition, int], int] | None" = None
    """It returns the damage that is left."""
    in_ki: bool = False
    """Whether its condition's amount is ki, which would give away a hidden power level."""
    shift: int = 0
    """1 if its condition raises a stat, and -1 if it lowers one."""

    says: Mapping[How, str] = field(default_factory=dict)
    """What is told after the fighter's name. wording.py lists the placeholders."""
    label: Callable[[Condition], str] | None = None
    """Its condition in a few words, for the board."""
    worth: Callable[[int, int, int], float] = lambda amount, rounds, power: 0.0
    """What its condition is worth to its holder, in power levels, given its amount, the rounds
    left and the holder's power. The computer sees for itself whatever changes ki at once."""


@dataclass(frozen=True, slots=True)
class Effect:
    """One phrase of a move's effects."""

    rule: Rule
    amount: int = 0
    """A percent or a count."""
    rounds: int | None = None
    stat: str = ""
    times: Fraction = Fraction(1)
    ki: int = 0
    """An amount of ki, where a game master gives one in place of a percent."""
    text: str = ""

    @property
    def key(self) -> tuple[str, str, str]:
        """Two effects with one key are the same effect, and do not stack."""
        return self.rule.name, self.stat, self.text


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a move, as its effects see it."""

    seat: int | None
    """None for a game master."""
    move: str
    power: int
    """The full power level that percents are of."""
    others: Sequence[tuple[int, int]] = ()
    """Whom it landed on and the damage dealt, or whom a defence met and the damage stopped."""
    named: int | None = None
    """The fighter whom the post names."""
    with_form: bool = False
    """Whether it is a transformation, whose untimed effects end with it."""
    since: int = 0
    """The first move of the round that it can take from a fighter."""

    @property
    def damage(self) -> int:
        return sum(amount for _, amount in self.others)
