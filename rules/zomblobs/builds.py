"""The armies that `simulate --search` compares."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from rules.search.space import SearchSpace
from rules.zomblobs.content import SIZES, Content, Muster, Options, Player, Recruit, Size
from rules.zomblobs.tricks import TRICKS


def search_spaces(content: Content) -> list[SearchSpace]:
    return [space for size in SIZES if (space := _space(content, size)).builds]


def _space(content: Content, size: Size) -> SearchSpace:
    armies = {", ".join(names): names for names in complete_armies(content, content.muster(size))}
    return SearchSpace(
        name=size,
        # Seat 0 acts first, since a lot would hide what that is worth.
        options=[Options(size=size, map=ground.name, first=0) for ground in content.maps],
        builds={
            label: Player(name="Army", units=tuple(Recruit(unit=name) for name in names))
            for label, names in armies.items()
        },
        top_level="tactical",
        tricks=TRICKS,
        parts={
            card: [label for label, names in armies.items() if card in names]
            for card in content.cards
        },
    )


def complete_armies(content: Content, limits: Muster) -> Iterator[list[str]]:
    """Every legal army that no unit could join. The rest are just these with a unit missing."""
    for breed in content.breeds:
        for size in range(1, limits.units + 1):
            for cards in combinations_with_replacement(breed.units, size):
                names = [card.name for card in cards]
                left = limits.budget - sum(card.value for card in cards)
                if left < 0 or max(map(names.count, names)) > content.copies:
                    continue
                if size == limits.units or not any(
                    card.value <= left and names.count(card.name) < content.copies
                    for card in breed.units
                ):
                    yield names
