"""Ki battles that a host arranges."""

from contextlib import suppress

from bot.client import Interaction
from bot.hosting import sides
from cogs.profiles import find_profile
from data.ki.store import CHARACTERS
from data.match import Terms
from data.namesakes import spelling
from data.profiles import UNCLAIMED
from data.store.hosting import ArrangedSeat
from rules.ki.content import Options
from rules.values import Refused

USUAL = Options(spar=True, closed=True)


def checked(terms: Terms, *, by_moderator: bool) -> Terms:
    """A host's verdict in a real battle would pay rewards, so only a moderator may host one."""
    options = Options.model_validate(terms.options)
    if not (options.spar or by_moderator):
        raise Refused("Only a moderator can host a real battle. You can host a spar.")
    if options.levelled and not options.spar:
        raise Refused("Only a spar can be levelled.")
    return terms.model_copy(update={"rated": terms.rated and not options.spar})


async def read_entry(interaction: Interaction, entry: str) -> ArrangedSeat:
    """A character, who is played by its owner, or a member, who brings their active one."""
    assert interaction.guild
    if "@" in entry[:2]:
        return await sides.member_seat(interaction.guild, entry)
    try:
        character = await find_profile(interaction, CHARACTERS, entry, anyones=True)
    except Refused:
        names = await CHARACTERS.names(interaction.client.db.read, interaction.guild.id, None)
        if spelling(entry) not in map(spelling, names.values()):
            with suppress(Refused):
                return await sides.member_seat(interaction.guild, entry)
        raise
    name = character.body.name
    if character.owner_id == UNCLAIMED:
        raise Refused(f"Nobody has claimed {name}, so nobody could play them.")
    return ArrangedSeat(user_id=character.owner_id, ref=character.ref, brings=name, fixed=True)
