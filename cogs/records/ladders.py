"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot._ratings import FIRST_POINTS
from bot.adapter import AnyAdapter
from bot.answers import reply, update
from bot.client import Interaction
from bot.markdown import bold, escape
from bot.posts import Button, Post, Section, route_id, rows_of
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, guild_id_of
from cogs.paging import PAGE, page_buttons
from data import ladders
from data.ladders import Meetings, Rating
from rules.values import Refused

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_FOOTER = f"Everyone starts at {FIRST_POINTS}. Practice, spars and void matches don't count."


class Ladders(Cog):
    @command("leaderboard", "See who is best at each game on this server")
    @app_commands.describe(game="Leave it out for the top three of every game")
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        post = await (self._ladder(interaction, game, 0) if game else self._overview(interaction))
        await reply(interaction, post, public=True)

    @route("ladder.open")
    async def open_ladder(self, interaction: Interaction, page: int, game: str) -> None:
        """The public post stays as it is, and each reader turns the pages of their own copy."""
        post = await self._ladder(interaction, game, page)
        private = interaction.message and interaction.message.flags.ephemeral
        await (update if private else reply)(interaction, post)

    async def _overview(self, interaction: Interaction) -> Post:
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        sections, buttons = [], []
        for adapter in self._rated_adapters():
            game = adapter.game
            if top := await ladders.ladder(read, guild_id, game.id, 0, 3):
                lines = "\n".join([await self._line(rating) for rating in top])
                sections.append(Section(name=f"{adapter.emoji} {game.title}", text=lines))
                buttons.append(Button(label=game.title, id=route_id("ladder.open", 0, game.id)))
        return Post(
            title="🏆 Leaderboards",
            text="" if sections else "Nobody has finished a rated match yet. Challenge someone!",
            sections=tuple(sections),
            footer=_FOOTER,
            rows=rows_of(buttons),
        )

    async def _ladder(self, interaction: Interaction, game: str, page: int) -> Post:
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        adapter = self.bot.referee.adapters[game]
        if not adapter.contested:
            raise Refused(f"{adapter.game.title} has no ladder, as its players don't compete.")
        found = await ladders.ladder(read, guild_id, game, page * PAGE, PAGE + 1)
        lines = [await self._line(rating) for rating in found[:PAGE]]
        own = await ladders.rating(read, interaction.user.id, guild_id, game)
        if own and own not in found[:PAGE]:
            lines += ["", await self._line(own)]
        return Post(
            title=f"{adapter.emoji} {adapter.game.title} leaderboard",
            text="\n".join(lines) or f"No rated match yet. Start one with `/{game} challenge`.",
            footer=_FOOTER,
            colour=adapter.colour,
            rows=page_buttons("ladder.open", page, len(found), game),
        )

    async def _line(self, rating: Rating) -> str:
        place = await ladders.place(self.bot.db.read, rating)
        mark = _MEDALS.get(place, f"`{place}.`")
        return f"{mark} {bold(rating.name)} · {rating.points} · {_record(rating)}"

    @command("stats", "See a member's ratings, results and head-to-head record")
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
        sections = []
        for adapter in self._rated_adapters():
            if rating := await ladders.rating(read, who.id, guild_id, adapter.game.id):
                place = await ladders.place(read, rating)
                text = f"Rating {rating.points} · place {place}\n{_record(rating)}"
                name = f"{adapter.emoji} {adapter.game.title}"
                sections.append(Section(name=name, text=text, inline=True))
        if not sections:
            raise Refused(f"{who.display_name} has finished no rated match on this server.")
        met = await ladders.meetings(read, who.id, guild_id, versus.id if versus else None, PAGE)
        lines = "\n".join(
            f"vs {bold(m.name)} in {self.bot.referee.adapters[m.game].game.title}: {_record(m)}"
            for m in met
        )
        sections.append(Section(name="Head to head", text=lines or "No rated meeting yet."))
        title = f"{escape(who.display_name)}'s record"
        await reply(interaction, Post(title=title, sections=tuple(sections), footer=_FOOTER))

    def _rated_adapters(self) -> list[AnyAdapter]:
        return [adapter for adapter in self.bot.referee.adapters.values() if adapter.contested]


def _record(of: Rating | Meetings) -> str:
    drawn = f", {of.draws} drawn" if of.draws else ""
    return f"{of.wins} won{drawn}, {of.losses} lost"
