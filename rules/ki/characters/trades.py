"""Trading money, items and dragonballs between two characters."""

from collections import Counter
from collections.abc import Mapping
from typing import Self

from pydantic import Field

from rules.ki.characters import changes
from rules.ki.characters.history import goods_of
from rules.ki.characters.sheets import MOST_ITEMS, Sheet, check_active
from rules.ki.content import STAT_LIMIT, Content
from rules.ki.text.vocabulary import squash
from rules.values import Frozen, Refused
from rules.words import listed

MONEY = "money"
Goods = Mapping[str, int]
"""Amounts by the keys of `goods_of`: "money", "items/Senzu Bean" and "dragonballs/Earth"."""


class Deal(Frozen):
    """What one character offers another, as the one who offers sees it."""

    offerer: int
    partner: int
    gives: dict[str, int] = Field(default_factory=dict)
    gets: dict[str, int] = Field(default_factory=dict)

    def of(self, gives: Goods, gets: Goods) -> Self:
        """The same two characters with other goods. What is on both sides cancels out."""
        given, got = Counter(gives), Counter(gets)
        return self.model_copy(update={"gives": dict(given - got), "gets": dict(got - given)})


def name_of(key: str) -> str:
    kind, _, name = key.partition("/")
    return {MONEY: "zeni", "dragonballs": f"{name} dragonball"}.get(kind, name)


def words(goods: Goods) -> str:
    parts = [
        f"{count:,} zeni" if key == MONEY else f"{name_of(key)} ×{count:,}"
        for key, count in goods.items()
    ]
    return listed(parts) if parts else "nothing"


def worth(content: Content, goods: Goods) -> int:
    """At the shop's prices. A dragonball, or an item with no price, counts as the dearest item."""
    prices = {squash(item.name): item.price for item in content.items if item.price is not None}
    dearest = max((1, *prices.values()))

    def price(key: str) -> int:
        kind, _, name = key.partition("/")
        return {MONEY: 1, "items": prices.get(squash(name), dearest)}.get(kind, dearest)

    return sum(price(key) * count for key, count in goods.items())


def is_gift(content: Content, gives: Goods, gets: Goods, gained_lately: int) -> bool:
    """Whether a side gets more than twice the worth that it gives.

    `gained_lately` is the worth that it has made on its recent trades with the same member. That
    counts too, or a string of small bargains could move any sum.
    """
    given, got = worth(content, gives), worth(content, gets)
    return got > given and got + gained_lately > 2 * given


def exchange(deal: Deal, offerer: Sheet, partner: Sheet, now: float) -> tuple[Sheet, Sheet]:
    """Both sheets after the trade."""
    if not (deal.gives or deal.gets):
        raise Refused("This trade is empty. Add something to one side of it.")
    check_partners(offerer, partner, now)
    return _traded(offerer, deal.gives, deal.gets), _traded(partner, deal.gets, deal.gives)


def check_partners(first: Sheet, second: Sheet, now: float) -> None:
    check_active(first)
    check_active(second)
    if first.realm(now) != second.realm(now):
        raise Refused(
            f"{first.name} is {first.realm(now)} and {second.name} is {second.realm(now)}, "
            "so they can't trade."
        )


def check_holds(sheet: Sheet, goods: Goods) -> None:
    if missing := Counter(goods) - goods_of(sheet):
        raise Refused(f"{sheet.name} is short of {words(missing)} for this trade.")


def _traded(sheet: Sheet, gives: Goods, gets: Goods) -> Sheet:
    check_holds(sheet, gives)
    gains = Counter(gets)
    gains.subtract(gives)
    held = goods_of(sheet)
    if any(held[key] + gain > STAT_LIMIT for key, gain in gains.items()):
        raise Refused(f"{sheet.name} can't hold more than {STAT_LIMIT:,} of anything.")
    after = changes.applied(sheet, changes.adding(gains))
    if len(after.items) > max(MOST_ITEMS, len(sheet.items)):
        raise Refused(f"{sheet.name} can't carry more than {MOST_ITEMS} items.")
    return after
