"""What a server's house rules may not do, so that every tournament ends, and soon."""

from rules.foes.content import Content
from rules.values import Refused, check_new_name

MOST_NAMES = 200
MOST_BLOWS = 10
"""Every bout stays in the tournament's record, which is saved after each stage."""
MOST_NET_HEALING = 100
"""Two creatures with no strength left still wear each other down faster than this heals."""
_AVERAGE_ROLL = 7


def check_house_rules(content: Content) -> None:
    for kind in content.types:
        for name in (kind.name, kind.plural, *kind.names):
            check_new_name(name)
        if len(kind.names) > MOST_NAMES:
            raise Refused(
                f"A type can have at most {MOST_NAMES} names, and {kind.name} has "
                f"{len(kind.names):,}."
            )
    weakest = min(content.types, key=lambda kind: kind.strength[0])
    toughest = max(content.types, key=lambda kind: kind.health[1])
    most = MOST_BLOWS * (weakest.strength[0] + _AVERAGE_ROLL)
    if toughest.health[1] > most:
        raise Refused(
            f"With {weakest.plural} as weak as strength {weakest.strength[0]}, health can be at "
            f"most {most}, and {toughest.plural} have up to {toughest.health[1]}. "
            "Fights would drag on."
        )
    if content.powers.heal > content.powers.curse + MOST_NET_HEALING:
        raise Refused(
            f"Heal can be at most {MOST_NET_HEALING} more than Curse, "
            "or a tournament might never end."
        )
