"""Saved armies under rules that have since lost a unit.

The saved army is left as it is, so it is whole again if the unit comes back.
"""

from rules.values import Refused
from rules.words import listed
from rules.zomblobs.armies import A, fits
from rules.zomblobs.content import Army, Content, Options, Recruit


def removed_units(content: Content, army: Army) -> list[str]:
    return list(dict.fromkeys(r.unit for r in army.units if r.unit not in content.cards))


def without_removed(content: Content, army: Army) -> Army:
    """What is left to rebuild from. Units that have moved to another breed go too."""
    left = [recruit for recruit in army.units if recruit.unit in content.cards]
    breed = content.breed_of[left[0].unit] if left else army.breed
    return Army(
        breed=breed if breed in content.breed_of.values() else None,
        units=tuple(recruit for recruit in left if content.breed_of[recruit.unit] == breed),
    )


def as_fielded(content: Content, options: Options, army: A) -> A:
    """The army with just the absorbed Actions that count in this match."""
    if gone := removed_units(content, army):
        raise Refused(
            f"That army has {listed(gone)}, which this server's rules no longer have. "
            "Rebuild it with /zomblobs army, or bring another."
        )

    def fielded(recruit: Recruit) -> Recruit:
        learned = dict.fromkeys(recruit.absorbed + recruit.practised * options.practice)
        return Recruit(unit=recruit.unit, absorbed=tuple(n for n in learned if n in content.cards))

    return army.model_copy(update={"units": tuple(map(fielded, army.units))})


def can_field(content: Content, options: Options, army: Army, seat: int) -> bool:
    whole = not removed_units(content, army)
    return whole and fits(content, options, as_fielded(content, options, army), seat)
