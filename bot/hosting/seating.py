"""Reading who is to sit where, and refusing anyone who could not play."""

from collections import Counter
from collections.abc import Sequence

import discord

from bot.adapter import AnyAdapter
from bot.client import Interaction
from bot.hosting import sides
from bot.members.finding import by_id, shown_name
from data.match import Terms
from data.store.hosting import ArrangedSeat
from rules.values import Refused


async def read_sides(interaction: Interaction, terms: Terms, typed: str) -> list[ArrangedSeat]:
    adapter = interaction.client.referee.adapters[terms.game]
    seats = [
        seat.model_copy(update={"side": number})
        for number, side in enumerate(sides.split(typed))
        for entry in side
        for seat in await adapter.read_entry(interaction, terms, entry)
    ]
    return await with_members(interaction, terms, seats)


async def with_members(
    interaction: Interaction, terms: Terms, seats: Sequence[ArrangedSeat]
) -> list[ArrangedSeat]:
    """The seats with their members' names. Nobody is pinged who could not press Ready."""
    bot, guild = interaction.client, interaction.guild
    assert guild
    members = await by_id(guild, [seat.user_id for seat in seats if seat.user_id])
    named = []
    for seat in seats:
        if not seat.needs_ready:
            named.append(seat)
            continue
        if not (member := members.get(seat.user_id or 0)):
            who = f"{seat.brings}'s owner" if seat.brings else "One of those"
            raise Refused(f"{who} is a bot, or is not on this server.")
        name = shown_name(member)
        if not _can_see(guild, terms.channel_id, member):
            raise Refused(f"{name} can't see this channel. Host the match where they can.")
        try:
            await bot.referee.check_ban(bot.db.read, guild.id, member.id)
        except Refused:
            raise Refused(f"{name} can't play in this server's games just now.") from None
        named.append(seat.model_copy(update={"name": name}))
    return named


def terms_for(adapter: AnyAdapter, terms: Terms, seats: Sequence[ArrangedSeat]) -> Terms:
    """The terms for these seats. Refuses a line-up that the game can't start with."""
    own = [seat for seat in seats if seat.needs_ready and seat.user_id]
    times = Counter(seat.user_id for seat in own)
    if twice := next((seat for seat in own if times[seat.user_id] > 1), None):
        raise Refused(f"{twice.name} would have two seats, and a member can have only one.")
    fewest, most = adapter.game.seats
    if not fewest <= len(seats) <= most:
        span = most if fewest == most else f"{fewest} to {most}"
        raise Refused(
            f"{adapter.game.title} takes {span} players, and I count {len(seats)}. "
            "Write the sides as in “@Ann vs @Bo”."
        )
    if not own:
        raise Refused("At least one seat must be a member's own.")
    terms = adapter.terms_for_sides(terms, seats)
    # A host chooses the seats and the options, so their own result can't count.
    return terms.model_copy(update={"rated": terms.rated and terms.arranger_id not in times})


def _can_see(guild: discord.Guild, channel_id: int, member: discord.Member) -> bool:
    """A mention adds a member to a private thread, so only the thread's channel matters."""
    channel = guild.get_channel_or_thread(channel_id)
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return home is None or home.permissions_for(member).view_channel
