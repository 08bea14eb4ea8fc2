"""The page that ranks a server's characters."""

from typing import get_args

from bot.client import Interaction
from bot.delivery.mentions import with_names
from bot.durations import now
from bot.markdown import bold
from bot.posts import Menu, Option, Post
from cogs.base import guild_id_of
from cogs.ki.characters.cards import COLOUR, MINE
from cogs.paging import PAGE, page_buttons
from data.ki.rankings import Measure, ranking


async def rankings(interaction: Interaction, by: Measure, page: int) -> Post:
    read, guild_id = interaction.client.db.read, guild_id_of(interaction)
    found = await ranking(read, guild_id, by, now(), page * PAGE, PAGE + 1)
    named = await with_names(interaction, [ranked.user_id for ranked in found[:PAGE]])
    lines = [
        f"`{ranked.place}.` {bold(ranked.name)}{' (dead)' * bool(ranked.dead)} "
        f"· {ranked.score:,} · {named(ranked.user_id)}"
        for ranked in found[:PAGE]
    ]
    options = tuple(
        Option(label=f"By {each}", value=each, default=each == by) for each in get_args(Measure)
    )
    return Post(
        title=f"🔥 Characters by {by}",
        text="\n".join(lines) or "There are no characters here yet.",
        colour=COLOUR,
        rows=(
            Menu(id="ki.rank_by", placeholder="Rank by", options=options),
            *page_buttons("ki.rankings", page, len(found), by),
            (MINE,),
        ),
    )
