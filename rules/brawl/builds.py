"""The builds that `simulate --search` compares."""

from itertools import permutations, product

from rules.brawl.profile import DICE, SLOTS, Fighter, Special


def builds() -> dict[str, Fighter]:
    """Every way to share the dice and pick the specials, with the larger attack first."""
    found = {}
    for dice, specials in product(permutations(DICE), product(Special, repeat=2)):
        if dice[0] > dice[1]:
            moves = [{"name": slot, "die": die} for slot, die in zip(SLOTS, dice, strict=True)]
            attacks = [moves[n] | {"special": special} for n, special in enumerate(specials)]
            kinds = (*specials, *SLOTS[2:])
            label = ", ".join(f"D{die} {kind}" for die, kind in zip(dice, kinds, strict=True))
            found[label] = Fighter.model_validate(
                {"name": "Build", "attacks": attacks, "grapple": moves[2], "dodge": moves[3]}
            )
    return found
