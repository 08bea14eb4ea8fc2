"""/match open: the challenges that a member could accept, and their own."""

from contextlib import suppress

from discord import app_commands

from bot.answers import picked, reply, update
from bot.availability import playable
from bot.client import Interaction
from bot.delivery.editing import edit_message
from bot.durations import now, spell
from bot.markdown import escape, timestamp
from bot.members.visibility import Viewer
from bot.next_steps import command_button, find_command
from bot.posts import Menu, Option, Post, Row, Section, route_id, rows_of
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog
from cogs.matches import cards
from cogs.paging import PAGE, page_buttons
from data.store import challenges
from data.store.challenges import Challenge
from rules.values import Refused
from rules.words import counted


class OpenChallenges(Cog):
    @command("open", "Find an opponent among the open challenges, or withdraw your own")
    @app_commands.describe(game="Only this game")
    @app_commands.choices(game=GAME_CHOICES)
    async def open(self, interaction: Interaction, game: str = "") -> None:
        await reply(interaction, await self._list(interaction, 0, game))

    @route("challenge.list")
    async def turn_page(self, interaction: Interaction, page: int, game: str) -> None:
        await update(interaction, await self._list(interaction, page, game))

    @route("challenge.drop")
    async def drop(self, interaction: Interaction, game: str) -> None:
        gone = []
        for value in picked(interaction):
            with suppress(Refused):  # It has been accepted, or has expired, since it was listed.
                async with self.bot.db.transaction() as tx:
                    gone.append(await self.bot.lobby.withdraw(tx, int(value), interaction.user.id))
        post = await self._list(interaction, 0, game)
        await update(
            interaction, post.but(content=f"You withdrew {counted(len(gone), 'challenge')}.")
        )
        for posted in gone:
            await edit_message(self.bot, posted.card, cards.withdrawn(posted))

    async def _list(self, interaction: Interaction, page: int, game: str) -> Post:
        read, user_id, viewer = self.bot.db.read, interaction.user.id, Viewer(interaction)
        games = await playable(self.bot, interaction.guild_id)
        found = [
            posted
            for posted in await challenges.on_server(
                read, interaction.guild_id or 0, game or None, now()
            )
            if posted.terms.game in games
            and not posted.has(user_id)
            and (not posted.invited or user_id in posted.invited)
            and await viewer.sees_channel(posted.terms)
            and await self._host_can_play(posted)
        ]
        found = sorted(found, key=lambda posted: not posted.invited)[page * PAGE :]
        # The limit on a member's challenges is over all servers, so all of theirs are listed.
        own = [
            posted
            for posted in await challenges.hosted_by(read, user_id)
            if posted.expires_at > now()
        ]
        rows: list[Row] = []
        if shown := found[:PAGE]:
            rows.append(
                Menu(id="challenge.pick", placeholder="Accept one", options=self._options(shown))
            )
        if own:
            drop = route_id("challenge.drop", game)
            rows.append(
                Menu(id=drop, placeholder="Withdraw yours", options=self._options(own), most=25)
            )
        posting = [
            command_button(adapter.game.title, f"{each} challenge")
            for each, adapter in games.items()
            if game in ("", each) and find_command(self.bot.tree, f"{each} challenge")
        ]
        rows += page_buttons("challenge.list", page, len(found), game)
        nothing = "Nobody is waiting for you."
        return Post(
            title="Open challenges",
            text="\n".join(self._lines(shown)) or nothing,
            sections=(Section(name="Yours", text="\n".join(self._lines(own))),) if own else (),
            footer="Press a game to post a challenge of your own. Two on the same terms are paired "
            "at once.",
            rows=(*rows, *rows_of(posting)),
        )

    async def _host_can_play(self, posted: Challenge) -> bool:
        """What they meant to bring may have been deleted since, or be busy in another match."""
        adapter = self.bot.referee.adapters[posted.terms.game]
        try:
            await adapter.player(self.bot.db.read, posted.terms, posted.entrants[0], 0)
        except Refused:
            return False
        return True

    def _lines(self, found: list[Challenge]) -> list[str]:
        lines = []
        for number, posted in enumerate(found, 1):
            adapter = self.bot.referee.adapters[posted.terms.game]
            lines.append(
                f"`{number}.` {adapter.emoji} {escape(self._label(posted))}"
                f" · {escape(_details(posted))}"
                f" · <#{posted.terms.channel_id}> · ends {timestamp(posted.expires_at)}"
            )
            if terms := adapter.describe(posted.terms):
                lines.append(" · ".join(terms))
        return lines

    def _options(self, found: list[Challenge]) -> tuple[Option, ...]:
        return tuple(
            Option(
                label=f"{n}. {self._label(posted)}",
                value=str(posted.id),
                description=_details(posted),
            )
            for n, posted in enumerate(found[:25], 1)
        )

    def _label(self, posted: Challenge) -> str:
        return (
            f"{self.bot.referee.adapters[posted.terms.game].game.title}: {posted.entrants[0].name}"
        )


def _details(posted: Challenge) -> str:
    details = [
        "by invitation" if posted.invited else "",
        posted.strength,
        f"{len(posted.entrants)} of {posted.most} players" if posted.most > 2 else "",
        f"{spell(posted.terms.clock)} a turn" if posted.terms.clock else "no clock",
    ]
    return " · ".join(filter(None, details))
