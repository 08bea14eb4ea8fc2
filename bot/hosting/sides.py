"""The sides of a hosted match as its host types them: `@Ann vs @Bo`, or `Tarro, Radda vs Imp`."""

import re

import discord

from bot.members.finding import by_name
from data.store.hosting import ArrangedSeat
from rules.values import Refused
from rules.words import clip

SIDES_OPTION = "Who plays, in seat order: @Ann vs @Bo. Commas part allies"
LONGEST = 1000
MOST_ENTRIES = 32

_MENTION = r"<@!?(\d{1,20})>"
_WORD_VS = r"(?<![^\s>,])(?:vs|versus)(?:\.|(?![^\s<@,]))"
# "v" and "and" can be part of a name, so they part only mentions.
_VS = re.compile(rf"{_WORD_VS}|(?<=>)\s*v\.?\s*(?=<@)", re.IGNORECASE)
_ALLIES = re.compile(r",\s*(?:and\s+(?=<@))?|(?<=>)\s*(?:and|&|\+)?\s*(?=<@)", re.IGNORECASE)


def split(typed: str) -> list[list[str]]:
    """The entries of each side. With no `vs`, each entry is a side of its own."""
    if len(typed) > LONGEST:
        raise Refused(f"The sides can be at most {LONGEST} characters long.")
    sides = [
        [entry for part in _ALLIES.split(side) if (entry := part.strip())]
        for side in _VS.split(typed)
    ]
    if not all(sides):
        raise Refused("One side has nobody on it. Write the sides as in “@Ann vs @Bo”.")
    if sum(map(len, sides)) > MOST_ENTRIES:
        raise Refused(f"That names more than {MOST_ENTRIES} players.")
    return sides if len(sides) > 1 else [[entry] for entry in sides[0]]


def mentioned(entry: str) -> int | None:
    """The id of the member, if an entry is one mention and nothing else."""
    found = re.fullmatch(_MENTION, entry)
    return int(found[1]) if found else None


async def member_seat(guild: discord.Guild, entry: str) -> ArrangedSeat:
    """The seat of the member whom an entry mentions, or whose name it is."""
    if user_id := mentioned(entry):
        return ArrangedSeat(user_id=user_id)
    if entry.startswith("<@&") or entry in ("@everyone", "@here"):
        raise Refused("A role can't take a seat. Mention each player.")
    if re.search(_MENTION, entry):
        raise Refused("Put only vs or a comma between the players, as in “@Ann vs @Bo”.")
    name = entry.removeprefix("@")
    if name and (user_id := (await by_name(guild, [name])).get(name)):
        return ArrangedSeat(user_id=user_id)
    raise Refused(
        f"I can't tell who “{clip(entry, 40)}” is. Type @ and pick them from Discord's list."
    )
