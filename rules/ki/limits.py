"""What a server's house rules may not do, beyond what any content file may not."""

from rules.ki.content import STAT_LIMIT, STATS, Content
from rules.ki.text.vocabulary import squash
from rules.values import Refused

MOST_STARTING_MOVES = 100
MOST_USES = 1000


def check_house_rules(content: Content) -> None:
    if (
        count := max(len(start.moves) for start in (content.start, *content.races))
    ) > MOST_STARTING_MOVES:
        raise Refused(
            f"A new character can know at most {MOST_STARTING_MOVES} moves, and this makes {count}."
        )
    for move in content.moves:
        check_move_name(move.name)
        if (move.price or 0) > STAT_LIMIT:
            raise Refused(f"The price of {move.name} can be at most {STAT_LIMIT:,}.")
        if max(move.per_round or 0, move.per_battle or 0) > MOST_USES:
            raise Refused(
                f"{move.name} can be limited to at most {MOST_USES:,} uses. "
                "For no limit, leave the number out."
            )
    _check_names(content)
    _check_aliases(content)


def _check_aliases(content: Content) -> None:
    """A name comes before an alias, but nothing could choose between two aliases."""
    owners: dict[str, str] = {}
    for move in content.moves:
        for alias in move.aliases:
            check_move_name(alias)
            if (other := owners.setdefault(squash(alias), move.name)) != move.name:
                raise Refused(
                    f"{other} and {move.name} both have the alias {alias}. Take it off one."
                )


def check_move_name(name: str) -> None:
    """After "charge", a post takes opening punctuation for the start of narration."""
    if not name[0].isalnum():
        raise Refused(f"A move's name must start with a letter or a digit, and “{name}” does not.")


def _check_names(content: Content) -> None:
    """The shop, a moderator's grant and a victor's claim each find a thing by its name alone."""
    taken = dict.fromkeys((*STATS, "exp", "money"), "a number on the sheet")
    for what, entries in (("move", content.moves), ("item", content.items)):
        for entry in entries:
            if other := taken.get(squash(entry.name)):
                raise Refused(f"The {what} {entry.name} has the name of {other}. Choose another.")
            taken[squash(entry.name)] = "a move"
    for name in content.dragonball_sets:
        if not squash(name):
            raise Refused(f"The set of dragonballs “{name}” needs a letter or a digit in its name.")
