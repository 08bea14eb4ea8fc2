"""What a server's house rules may not do, beyond what any content file may not."""

from rules.values import Refused, check_new_name, is_blank
from rules.words import fold
from rules.zomblobs.content import SIZES, Content

MOST_BREEDS, MOST_UNITS, MOST_MAPS, LONGEST_MATCH = 6, 10, 10, 60


def check_house_rules(content: Content) -> None:
    for count, most, what in (
        (len(content.breeds), MOST_BREEDS, "breeds"),
        (max(len(breed.units) for breed in content.breeds), MOST_UNITS, "units in a breed"),
        (len(content.maps), MOST_MAPS, "maps"),
    ):
        if count > most:
            raise Refused(f"A server can have at most {most} {what}, and this makes {count}.")
    for ground in content.maps:
        if max(ground.time_limit.quick, ground.time_limit.full) > LONGEST_MATCH:
            raise Refused(f"The time limit on {ground.name} can be at most {LONGEST_MATCH}.")
    for breed in content.breeds:
        if breed.style and is_blank(breed.style):
            raise Refused(f"The style of {breed.name} shows as nothing. Write one or leave it out.")
        cheapest = min(card.value for card in breed.units)
        for size in SIZES:
            if (budget := content.muster(size).budget) < cheapest:
                raise Refused(
                    f"The {size} budget of {budget} buys no {breed.name} unit: the cheapest has "
                    f"Value {cheapest}."
                )
    _check_names(content)


def _check_names(content: Content) -> None:
    for card in content.cards.values():
        for name in (card.name, *(a.name for a in card.actions), *(a.name for a in card.auras)):
            check_new_name(name)
    # A breed called "#3" would be taken for a saved army.
    for name in (*(breed.name for breed in content.breeds), *(m.name for m in content.maps)):
        check_new_name(name)
        if not any(character.isalpha() for character in fold(name)):
            raise Refused(f'"{name}" needs a letter in it, so that players can type it.')
    for name in content.cards:
        if any(character.isdigit() for character in fold(name)):
            raise Refused(
                f"A unit's name can't hold a digit, as \"{name}\" does. "
                "Numbers count units, and tell two of a kind apart."
            )
