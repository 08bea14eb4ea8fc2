"""/match story."""

from functools import partial

from discord import app_commands

from bot.adapter import Update
from bot.answers import reply
from bot.client import Interaction
from bot.pictures import with_uploads
from bot.posts import Post, TextFile
from bot.referee.replay import with_record
from bot.routing import command
from bot.story.page import page
from cogs.base import Cog
from cogs.matches.finding import FINISHED_OPTION, find_finished, finished_matches


class Stories(Cog):
    @command("story", "Get a finished match as a web page, with its writing and its pictures")
    @app_commands.describe(match=FINISHED_OPTION)
    @app_commands.autocomplete(match=finished_matches)
    async def story(self, interaction: Interaction, match: int | None = None) -> None:
        found = await find_finished(interaction, match)
        adapter = self.bot.referee.adapters[found.terms.game]
        gains = await adapter.gains(self.bot.db.read, found)
        last = adapter.board(Update(found, (), replayed=True)).picture
        uploads = (await with_uploads(self.bot.db.read, last)).uploads if last else ()
        write = partial(page, source=f"Match #{found.id}", gains=gains, uploads=uploads)
        html = await with_record(self.bot.db, interaction.user.id, found, write)
        said = f"The story of match #{found.id}. Download it, and open it in a browser."
        file = TextFile(name=f"{found.terms.game}-{found.id}.html", text=html)
        await reply(interaction, Post(content=said, file=file))
