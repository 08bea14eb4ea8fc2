"""The wording that /leaderboard and /stats share."""

from collections.abc import Sequence

from bot.client import Interaction
from bot.ledger.ratings import FIRST_POINTS
from bot.markdown import bold, mention
from bot.posts import Button, route_id
from cogs.base import guild_id_of
from data.namesakes import told_apart
from data.store import anonymous, ladders
from data.store.ladders import Meetings, Rating

FOOTER = (
    f"Everyone starts at {FIRST_POINTS}. Practice, spars and void matches don't count. "
    "Unplayed matches earn nothing, and repeats earn less."
)


ALL_LADDERS = Button(label="All leaderboards", id=route_id("ladder.all", 0))


async def names_of(interaction: Interaction, members: Sequence[Rating | Meetings]) -> list[str]:
    """In bold. Whoever shares a name is marked, and mentioned so that a tap shows who it is."""
    people = [(member.user_id, member.name) for member in members if member.user_id > 0]
    read, guild_id = interaction.client.db.read, guild_id_of(interaction)
    others = await ladders.namesakes(read, guild_id, (name for _, name in people))
    names = told_apart([*people, *others])
    shown = {
        user_id: bold(names[user_id, name])
        + f" {mention(user_id)}" * (names[user_id, name] != name)
        for user_id, name in people
    }
    return [shown.get(member.user_id, anonymous.NAME) for member in members]


def record_of(of: Rating | Meetings) -> str:
    drawn = f", {of.draws} drawn" if of.draws else ""
    return f"{of.wins} won{drawn}, {of.losses} lost"
