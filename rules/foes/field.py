"""Drawing the creatures, and drawing each round's pairs and powers."""

from collections.abc import Sequence

from rules.dice import Dice
from rules.foes.content import Content
from rules.foes.state import Creature, Draw, Grant, Power

_NUMERALS = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)


def draw_creatures(content: Content, count: int, dice: Dice) -> tuple[Creature, ...]:
    """Three dice a creature: its type, its strength and its health."""
    drawn = []
    for _ in range(count):
        kind = dice.roll(len(content.types)) - 1
        ranges = content.types[kind]
        drawn.append((kind, dice.between(*ranges.strength), dice.between(*ranges.health)))
    # Names change nothing, so they cost no dice. The stats vary where each list starts.
    start = sum(strength for _, strength, _ in drawn)
    named = [0] * len(content.types)
    creatures = []
    for number, (kind, strength, health) in enumerate(drawn, 1):
        name = _name(content.types[kind].names, start, named[kind])
        named[kind] += 1
        creatures.append(Creature(number, name, kind, strength, health))
    return tuple(creatures)


def draw_round(survivors: Sequence[int], dice: Dice) -> Draw:
    """Two dice, then the order of the field, then on a double the holder of each power."""
    rolled = (dice.roll(6), dice.roll(6))
    order = dice.shuffled(survivors)
    grants = []
    if rolled[0] == rolled[1]:
        without = list(survivors)
        for power in list(Power)[: rolled[0]][-len(survivors) :]:
            grants.append(Grant(without.pop(dice.roll(len(without)) - 1), power))
    return Draw(
        dice=rolled,
        pairs=tuple(zip(order[::2], order[1::2], strict=False)),
        sitter=order[-1] if len(order) % 2 else None,
        grants=tuple(grants),
    )


def _name(names: Sequence[str], start: int, earlier: int) -> str:
    name = names[(start + earlier) % len(names)]
    generation = earlier // len(names) + 1
    return name if generation == 1 else f"{name} {_roman(generation)}"


def _roman(number: int) -> str:
    letters = ""
    for worth, numeral in _NUMERALS:
        times, number = divmod(number, worth)
        letters += numeral * times
    return letters
