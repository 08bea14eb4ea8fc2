"""Armies: building them by Value, putting them on the map, and what a campaign leaves them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeVar

from rules.values import Refused
from rules.words import counted, fold, listed
from rules.zomblobs.cards import Card
from rules.zomblobs.content import ARMY_LIMIT, LESSON_LIMIT, Army, Breed, Content, Options, Recruit
from rules.zomblobs.state import Unit

A = TypeVar("A", bound=Army)

_NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3"}


def value_of(content: Content, recruits: Sequence[Recruit]) -> int:
    return sum(content.card_named(recruit.unit).value for recruit in recruits)


def budget_for(content: Content, options: Options, seat: int) -> int:
    given_up = max(0, -options.handicap if seat else options.handicap)
    return (options.budget or content.muster(options.size).budget) - given_up


def muster(content: Content, options: Options, army: Army, seat: int) -> tuple[Recruit, ...]:
    """The units that an army fields in this match, or the reason why it can't."""
    most, budget = content.muster(options.size).units, budget_for(content, options, seat)
    if not army.units:
        default = content.breeds[seat].name
        return _team(content.breed_named(army.breed or default), most, budget)
    recruits = checked(content, army, budget).units
    if len(recruits) > most:
        raise Refused(
            f"A {options.size} match takes at most {counted(most, 'unit')} a side, "
            f"and this army has {len(recruits)}."
        )
    return recruits if options.campaign else tuple(Recruit(unit=r.unit) for r in recruits)


def fits(content: Content, options: Options, army: Army, seat: int) -> bool:
    try:
        muster(content, options, army, seat)
    except Refused:
        return False
    return True


def addable(content: Content, army: Army, budget: int) -> list[Card]:
    """The cards of an army's breed that could still join it."""
    if army.breed is None or len(army.units) >= ARMY_LIMIT:
        return []
    left = budget - value_of(content, army.units)
    copies = Counter(recruit.unit for recruit in army.units)
    cards = content.breed_named(army.breed).units
    return [card for card in cards if card.value <= left and copies[card.name] < content.copies]


def checked(content: Content, army: Army, budget: int) -> Army:
    """An army of chosen units with every name as its card spells it, if it is legal."""
    recruits = tuple(
        Recruit(
            unit=content.card_named(recruit.unit).name,
            absorbed=tuple(dict.fromkeys(content.card_named(n).name for n in recruit.absorbed)),
        )
        for recruit in army.units
    )
    if not recruits:
        raise Refused("An army needs at least one unit.")
    breed = content.breed_named(army.breed or content.breed_of[recruits[0].unit]).name
    for name, count in Counter(recruit.unit for recruit in recruits).items():
        if content.breed_of[name] != breed:
            raise Refused(
                f"An army is all of one breed. This one is {breed}, "
                f"and {name} is {content.breed_of[name]}."
            )
        if count > content.copies:
            raise Refused(f"An army may have at most {content.copies} of {name}, not {count}.")
    if (value := value_of(content, recruits)) > budget:
        prices = listed([f"{r.unit} {content.cards[r.unit].value}" for r in recruits])
        raise Refused(f"This army's Value is {value}, over the budget of {budget}: {prices}.")
    return Army(breed=breed, units=recruits)


def read_army(content: Content, text: str) -> Army:
    """Units as people list them: "Rhino, 2 Jackals and Banshee", or "rhino jackal x2"."""
    names = sorted((re.escape(fold(name)) for name in content.cards), key=len, reverse=True)
    unit = rf"((?:{'|'.join(names)})(?:e?s)?\b|\S+)"
    units: list[Recruit] = []
    if re.match(r"\s*1[.)]", text):  # The numbers of a numbered list are not counts.
        text = re.sub(r"(?<!\S)\d[.)]", ",", text)
    for part in re.split(r"[,;+&\n]|\band\b", text.replace("×", " x"), flags=re.IGNORECASE):
        words = " ".join(_NUMBERS.get(word, word) for word in fold(part).split())
        # In "rhino 2 jackal 1", the last count shows that each one follows its unit.
        after = r"x? ?(\d\d?)x?" if re.fullmatch(r"\D.* \d\d?x?", words) else r"x ?(\d\d?)"
        for before, name, times in re.findall(rf"(?:(\d\d?) ?x? ?)?{unit}(?: {after}\b)?", words):
            count = int(before or times or 1)
            units += [Recruit(unit=content.card_named(name).name)] * count
            if len(units) > ARMY_LIMIT:
                raise Refused(f"An army has at most {ARMY_LIMIT} units.")
    return Army(units=tuple(units))


def unit_names(recruits: Sequence[Recruit]) -> list[str]:
    """Each card's name, numbered if the army has it more than once."""
    cards = [recruit.unit for recruit in recruits]
    return [
        f"{card} {cards[: n + 1].count(card)}" if cards.count(card) > 1 else card
        for n, card in enumerate(cards)
    ]


def deploy(content: Content, options: Options, armies: Sequence[Army]) -> tuple[Unit, ...]:
    ground = content.map_named(options.map)
    units = []
    for seat, army in enumerate(armies):
        recruits = muster(content, options, army, seat)
        facing = ground.grid.towards(ground.starts[seat][0], ground.starts[1 - seat][0])
        for recruit, name, at in zip(
            recruits, unit_names(recruits), ground.starts[seat], strict=False
        ):
            card = content.cards[recruit.unit]
            fresh = (seat, card.name, name, at, facing, card.health, card.norm)
            units.append(Unit(*fresh, absorbed=recruit.absorbed))
    return tuple(units)


def with_lessons(army: A, learned: Sequence[Recruit]) -> A:
    """Add the absorbed Actions of `learned` to the same units of an army.

    The army may have been rebuilt since, so the first Rhino learns from the first Rhino.
    """
    left, units = list(learned), []
    for recruit in army.units:
        place = next((n for n, other in enumerate(left) if other.unit == recruit.unit), None)
        twin = recruit if place is None else left.pop(place)
        absorbed = tuple(dict.fromkeys(recruit.absorbed + twin.absorbed))[-LESSON_LIMIT:]
        practised = dict.fromkeys(recruit.practised + twin.practised)
        only = tuple(name for name in practised if name not in absorbed)[-LESSON_LIMIT:]
        units.append(Recruit(unit=recruit.unit, absorbed=absorbed, practised=only))
    return army.model_copy(update={"units": tuple(units)})


def _team(breed: Breed, most: int, budget: int) -> tuple[Recruit, ...]:
    """A breed's own team or, if that costs too much, the most Value that the budget buys."""
    team = breed.units[:most]
    if sum(card.value for card in team) > budget:
        teams = (t for size in range(most, -1, -1) for t in combinations(breed.units, size))
        priced = ((sum(card.value for card in t), t) for t in teams)
        team = max((p for p in priced if p[0] <= max(0, budget)), key=lambda p: p[0])[1]
    if not team:
        cheapest = min(card.value for card in breed.units)
        raise Refused(
            f"A budget of {max(0, budget)} buys no {breed.name} unit: the cheapest has Value "
            f"{cheapest}. Raise the budget or lower the handicap."
        )
    return tuple(Recruit(unit=card.name) for card in team)
