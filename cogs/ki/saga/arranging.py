"""Ki battles that a host arranges: the stakes, the sides, and the NPCs on them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.client import Interaction
from bot.hosting import sides
from bot.markdown import escape
from cogs.profiles import find_profile
from data.ki.store import CHARACTERS, Character
from data.match import Terms
from data.namesakes import shared, spelling
from data.profiles import UNCLAIMED
from data.store.hosting import ArrangedSeat
from rules.ki.characters import prizes
from rules.ki.content import Content
from rules.ki.game import Ki
from rules.ki.lineup import Options
from rules.values import Refused
from rules.words import clip

EXTRAS = ("stakes", "rewards")
"""The options of /host that are Ki's."""

_COPIES = re.compile(r"(.+?)(?:\s+[x*]|\s*×)\s*(\d{1,4})|(\d{1,4})\s*[x×]\s+(.+)", re.IGNORECASE)


def options(content: Content, extras: Mapping[str, str]) -> Options:
    stakes = extras.get("stakes", "spar")
    prize = prizes.read_prize(content, extras.get("rewards", ""))
    return Options(spar=stakes == "spar", closed=True, killing=stakes != "wounds", prize=prize)


def checked(terms: Terms, *, by_moderator: bool) -> Terms:
    """A host's verdict in a real battle would pay rewards, so only a moderator may host one."""
    chosen = Options.model_validate(terms.options)
    if not (chosen.spar or by_moderator):
        raise Refused("Only a moderator can host a real battle. You can host a spar.")
    if chosen.levelled and not chosen.spar:
        raise Refused("Only a spar can be levelled.")
    if chosen.prize and chosen.spar:
        raise Refused("A spar changes no sheet, so it has no rewards. Set the stakes too.")
    return terms.model_copy(update={"rated": terms.rated and not chosen.spar})


def describe(chosen: Options, *, hosted: bool) -> list[str]:
    victor = "rob or kill the loser" if chosen.killing else "rob the loser, but not kill them"
    real = f"**Real battle:** wounds last, and the victor may {victor}."
    real += " You fight as your active character (`/ki create`)" * (not hosted)
    prize = escape(prizes.in_words(chosen.prize)) if chosen.prize else ""
    lines = {
        "**Friendly spar:** everyone starts whole, and no sheet changes": chosen.spar,
        real: not chosen.spar,
        f"**Rewards:** {prize} for each winner, in place of the usual ones": prize,
        "**Levelled:** everyone has a new character's stats": chosen.levelled,
        "**Closed:** nobody else can join in": chosen.closed,
    }
    return [line for line, holds in lines.items() if holds]


async def read_entry(interaction: Interaction, entry: str) -> list[ArrangedSeat]:
    """A member, who brings their active character; a character; or an NPC, as in `Imp x3`."""
    assert interaction.guild
    if "@" in entry[:2]:
        return [await sides.member_seat(interaction.guild, entry)]
    try:
        character, copies = await find_copies(interaction, entry)
    except Refused:
        if not await _is_a_name(interaction, entry):
            with suppress(Refused):
                return [await sides.member_seat(interaction.guild, entry)]
        raise
    name = character.body.name
    if character.body.npc:
        if not await interaction.client.moderation.is_moderator(
            interaction.user, character.guild_id
        ):
            raise Refused(f"{name} is an NPC, and only a moderator can host a battle with one.")
        return [
            ArrangedSeat(
                name=called, ref=character.ref, brings=called, fixed=True, needs_ready=False
            )
            for called in copies_names(name, copies, ())
        ]
    if copies > 1:
        raise Refused(f"{name} is no NPC, so there is only one of them.")
    if character.owner_id == UNCLAIMED:
        raise Refused(f"Nobody has claimed {name}. To voice them, make them an NPC: /mod ki npc.")
    return [ArrangedSeat(user_id=character.owner_id, ref=character.ref, brings=name, fixed=True)]


async def find_copies(interaction: Interaction, entry: str) -> tuple[Character, int]:
    """The character that an entry names, and how many of them. A whole name comes first."""
    name, copies = entry, 1
    if (found := _COPIES.fullmatch(entry)) and not await _is_a_name(interaction, entry):
        name, copies = found[1] or found[4], int(found[2] or found[3])
    if not 1 <= copies < Ki.seats[1]:
        raise Refused(f"A battle has room for 1 to {Ki.seats[1] - 1} copies of an NPC.")
    return await find_profile(interaction, CHARACTERS, name, anyones=True), copies


async def _is_a_name(interaction: Interaction, entry: str) -> bool:
    names = await CHARACTERS.names(interaction.client.db.read, interaction.guild_id or 0, None)
    return spelling(entry) in map(spelling, names.values())


def copies_names(name: str, copies: int, taken: Sequence[str]) -> list[str]:
    """Copies are numbered, on from any that the battle has already."""
    used, stem = {*map(spelling, taken)}, clip(name, 70)
    if copies == 1 and used.isdisjoint(map(spelling, (name, f"{stem} 1"))):
        return [name]
    first = 1 + (spelling(name) in used)
    numbered = (f"{stem} {number}" for number in range(first, first + len(used) + copies))
    return [each for each in numbered if spelling(each) not in used][:copies]


def with_sides(terms: Terms, seats: Sequence[ArrangedSeat]) -> Terms:
    if len({seat.side for seat in seats}) != 2:
        raise Refused("A battle has two sides. Write them as in “Tarro, Radda vs Glacier, Imp x2”.")
    npcs = [seat.name for seat in seats if not seat.needs_ready]
    twice = shared([*npcs, *(seat.brings for seat in seats if seat.needs_ready and seat.brings)])
    if name := next((name for name in npcs if spelling(name) in twice), None):
        raise Refused(f"{name} is there twice. For copies of an NPC, write it once, with x2.")
    chosen = Options.model_validate(terms.options)
    # Moderators edit NPCs and name prizes unchecked, so either would let a host pay themselves.
    plays = terms.arranger_id in [seat.user_id for seat in seats if seat.user_id]
    if plays and not chosen.spar and (npcs or chosen.prize):
        raise Refused(
            "You can't fight in a real battle whose NPCs or rewards are yours to set. "
            "Ask another moderator to host it, or make it a spar."
        )
    arranged = chosen.model_dump(mode="json") | {"sides": [seat.side for seat in seats]}
    return terms.model_copy(update={"options": arranged, "rated": terms.rated and not npcs})
