"""/mod log."""

import math

import discord
from discord import app_commands

from bot.answers import update
from bot.client import Interaction
from bot.delivery.mentions import with_names
from bot.durations import now
from bot.markdown import mention, timestamp
from bot.moderation.moderators import describe
from bot.posts import Post
from bot.routing import command, route
from cogs.base import Cog, guild_id_of
from cogs.paging import PAGE, page_buttons
from data.store import servers


class OnServer(Cog):
    @command("log", "See who did what, when and why")
    @app_commands.describe(
        member="Only acts by this member, on them or on their matches", match="Only this match"
    )
    async def log(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        match: app_commands.Range[int, 1] | None = None,
    ) -> None:
        await self.log_page(interaction, 0, member.id if member else 0, match or 0)

    @route("mod.log")
    async def log_page(
        self, interaction: Interaction, page: int, member_id: int, match_id: int
    ) -> None:
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        found = await servers.acts(read, guild_id, member_id, match_id, page * PAGE, PAGE + 1)
        people = [each for act in found[:PAGE] for each in (act.actor_id, act.member_id)]
        named = await with_names(interaction, people)
        lines = [f"{timestamp(act.at, 'f')} {describe(act, named)}" for act in found[:PAGE]]
        until = await servers.banned_until(read, guild_id, member_id)
        length = "for good" if until == math.inf else f"until {timestamp(until, 'f')}"
        post = Post(
            content=f"{mention(member_id)} is banned {length}." if until > now() else "",
            title="Moderation log",
            text="\n\n".join(lines) or "Nothing is on record.",
            rows=page_buttons("mod.log", page, len(found), member_id, match_id),
        )
        await update(interaction, post)
