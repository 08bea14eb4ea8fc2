"""The six powers that doubles hand out."""

from dataclasses import replace

from rules.dice import Dice
from rules.foes.content import PowerAmounts
from rules.foes.state import Creature, Grant, Power, State, wounded


def process_powers(state: State, amounts: PowerAmounts, dice: Dice) -> State:
    """Pair by pair, the first striker's power and then the second's."""
    assert state.draw
    creatures = list(state.creatures)
    # A power that no pair reaches, such as the sitter's, stays wasted.
    grants = {grant.holder: grant._replace(status="wasted") for grant in state.draw.grants}
    for pair in state.draw.pairs:
        for holder, opponent in (pair, pair[::-1]):
            own, other = creatures[holder - 1], creatures[opponent - 1]
            if holder in grants and own.health and other.health:
                power = grants[holder].power
                worth = _worth(power, other, amounts, dice)
                own, other, applied = _use(power, worth, own, other, state.round)
                creatures[holder - 1], creatures[opponent - 1] = own, other
                grants[holder] = Grant(holder, power, "applied", worth, applied)
    draw = replace(state.draw, grants=tuple(grants.values()))
    return replace(state, creatures=tuple(creatures), draw=draw)


def _worth(power: Power, other: Creature, amounts: PowerAmounts, dice: Dice) -> int:
    match power:
        case Power.HEAL:
            return amounts.heal
        case Power.CURSE:
            return amounts.curse
        case Power.SURGE:
            return dice.between(*amounts.surge)
        case Power.WEAKEN:
            return dice.between(*amounts.weaken)
        case Power.HIDE:
            return 0
        case Power.STEAL:
            return other.strength // 2


def _use(
    power: Power, worth: int, own: Creature, other: Creature, during: int
) -> tuple[Creature, Creature, int]:
    """Both creatures afterwards, and how much of `worth` was applied."""
    match power:
        case Power.HEAL:
            return own._replace(health=own.health + worth), other, worth
        case Power.CURSE:
            lost = min(worth, other.health)
            return own, wounded(other, lost, during, "power", own.number), lost
        case Power.SURGE:
            return own._replace(strength=own.strength + worth), other, worth
        case Power.WEAKEN:
            lost = min(worth, own.strength)
            return own._replace(strength=own.strength - lost), other, lost
        case Power.HIDE:
            return own, other, 0
        case Power.STEAL:
            robbed = other._replace(strength=other.strength - worth)
            return own._replace(strength=own.strength + worth), robbed, worth
