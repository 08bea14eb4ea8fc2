"""The armies that `simulate --search` compares."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from rules._search_space import SearchSpace
from rules.zomblobs._tricks import TRICKS
from rules.zomblobs.content import SIZES, Content, Muster, Options, Player, Recruit


def search_spaces(content: Content) -> list[SearchSpace]:
    spaces = [
        SearchSpace(
            name=size,
            options=[Options(size=size, map=ground.name) for ground in content.maps],
            builds={
                ", ".join(names): Player(name="Army", units=tuple(Recruit(unit=n) for n in names))
                for names in complete_armies(content, content.muster(size))
            },
            top_level="tactical",
            tricks=TRICKS,
        )
        for size in SIZES
    ]
    return [space for space in spaces if space.builds]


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
