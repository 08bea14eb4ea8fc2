"""Full report: the sums of a round whose report on the board was a summary."""

from functools import partial
from itertools import islice

from bot.answers import reply, update
from bot.client import Interaction
from bot.markdown import DISCORD
from bot.posts import Button, Post, route_id
from bot.referee.replay import with_record
from bot.routing import route
from cogs.base import Cog
from data.replays import Replay, play_back
from rules.ki.summary import report_in
from rules.values import Refused

_PAGE = 3500
"""Characters, which fit one embed."""


class KiReports(Cog):
    @route("ki.report")
    async def report(self, interaction: Interaction, match_id: int, until: int, page: int) -> None:
        """`until` is the number of inputs that the match had when the button was posted."""
        match = await self.bot.referee.load(match_id)
        pages = await with_record(self.bot.db, interaction.user.id, match, partial(_pages, until))
        buttons = tuple(
            Button(label=label, id=route_id("ki.report", match_id, until, to))
            for label, to in (("Previous", page - 1), ("Next", page + 1))
            if 0 <= to < len(pages)
        )
        page = min(page, len(pages) - 1)
        footer = f"Page {page + 1} of {len(pages)}"
        post = Post(text=pages[page], footer=footer, rows=(buttons,) if buttons else ())
        private = interaction.message and interaction.message.flags.ephemeral
        await (update if private else reply)(interaction, post)


def _pages(until: int, replay: Replay) -> list[str]:
    lines = []
    for run, applied in islice(play_back(replay), until + 1):
        if where := report_in(applied.step.events):
            lines = run.game.narrate(applied.step.events[where], {}, DISCORD)
    if not lines:
        raise Refused("That round has no report.")
    pages = [""]
    for line in lines:
        if len(pages[-1]) + len(line) > _PAGE:
            pages.append("")
        pages[-1] += f"{line}\n"
    return pages
