"""/stats: one member's ratings, titles and head-to-head record."""

import discord
from discord import app_commands

from bot.adapter import AnyAdapter
from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.durations import now
from bot.markdown import bold, escape
from bot.members.visibility import Viewer
from bot.next_steps import command_button
from bot.posts import Post, Section
from bot.routing import command
from cogs.base import Cog, guild_id_of
from cogs.ledger.standings import ALL_LADDERS, FOOTER, names_of, record_of
from cogs.paging import PAGE
from data.store import cups, ladders, servers
from data.store import seasons as stored_seasons
from rules.values import Refused


class Stats(Cog):
    @command("stats", "See a member's ratings, titles and head-to-head record")
    @app_commands.describe(
        member="Leave it out for yourself", versus="Show the record against this member only"
    )
    @app_commands.guild_only()
    async def stats(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        versus: discord.User | None = None,
    ) -> None:
        read, guild_id, who = self.bot.db.read, guild_id_of(interaction), member or interaction.user
        if versus and versus.id == who.id:
            raise Refused("A head-to-head takes two different members.")
        sections, banned = [], await servers.banned_until(read, guild_id, who.id) > now()
        for adapter in _rated_adapters(self.bot):
            if rating := await ladders.rating(read, who.id, guild_id, adapter.game.id):
                place = (
                    "not listed" if banned else f"place {await ladders.place(read, rating, now())}"
                )
                text = f"Rating {rating.points} · {place}\n{record_of(rating)}"
                name = f"{adapter.emoji} {adapter.game.title}"
                sections.append(Section(name=name, text=text, inline=True))
        if titles := await self._titles(interaction, who.id, banned=banned):
            more = [f"and {len(titles) - PAGE} more"] * (len(titles) > PAGE)
            sections.append(Section(name="Titles", text="\n".join(titles[:PAGE] + more)))
        met = await ladders.meetings(read, who.id, guild_id, versus.id if versus else None, PAGE)
        if not (sections or met):
            raise Refused(
                f"{who.display_name} has finished no rated match on this server. "
                "/match open finds an opponent."
            )
        lines = "\n".join(
            f"vs {name} in {self._title_of(m.game)}: {record_of(m)}"
            for m, name in zip(met, await names_of(interaction, met), strict=True)
        )
        sections.append(Section(name="Head to head", text=lines or "No rated meeting yet."))
        title = f"{escape(who.display_name)}'s record"
        rows = ((command_button("History", "match history", member=who.id), ALL_LADDERS),)
        post = Post(title=title, sections=tuple(sections), footer=FOOTER, rows=rows)
        await reply(interaction, post)

    async def _titles(self, interaction: Interaction, user_id: int, *, banned: bool) -> list[str]:
        read, guild_id, viewer = self.bot.db.read, guild_id_of(interaction), Viewer(interaction)
        won = [
            (cup, size)
            for cup, size in await cups.titles(read, guild_id, user_id)
            if await viewer.sees_cup(cup)
        ]
        # While a member is off the tables, the next in line is shown as their leader.
        seasons = [] if banned else await stored_seasons.titles(read, guild_id, user_id, now())
        return [
            *(f"🏁 Champion of {bold(name)} · {self._title_of(game)}" for name, game in seasons),
            *(
                f"🏆 Champion of {bold(cup.name)} · {self._title_of(cup.plan.terms.game)}"
                f" · {size} entrants"
                for cup, size in won
            ),
        ]

    def _title_of(self, game: str) -> str:
        return str(self.bot.referee.adapters[game].game.title)


def _rated_adapters(bot: Battleboard) -> list[AnyAdapter]:
    return [adapter for adapter in bot.referee.adapters.values() if adapter.contested]
