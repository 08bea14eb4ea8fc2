"""/help: pick a game, then press Practice."""

from typing import Any

from discord import app_commands

from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.posts import Button, Menu, Option, Post, Section, route_id, rows_of
from bot.routing import MODERATED, command, route
from cogs.base import GAME_CHOICES, Cog
from data.lessons.scripts import lesson_for

_GENERAL = "general"
_HOME = Button(label="All games", id="help.home")


class Help(Cog):
    @command("help", "Learn the games, start a practice match, and see every command")
    @app_commands.describe(game="Go straight to one game")
    @app_commands.choices(game=GAME_CHOICES)
    async def help(self, interaction: Interaction, game: str | None = None) -> None:
        await reply(
            interaction,
            self._game(game, interaction.guild_id) if game else await self._home(interaction),
        )

    @route("help.home")
    async def home(self, interaction: Interaction) -> None:
        await update(interaction, await self._home(interaction))

    @route("help.game")
    async def game(self, interaction: Interaction, game: str) -> None:
        await update(interaction, self._game(game, interaction.guild_id))

    @route("help.practice", debounced=True)
    async def practice(self, interaction: Interaction, game: str) -> None:
        await self.bot.referee.adapters[game].practice(interaction)

    @route("help.topic")
    async def topic(self, interaction: Interaction) -> None:
        await self.commands(interaction, picked(interaction)[0])

    @route("help.commands")
    async def commands(self, interaction: Interaction, topic: str) -> None:
        listed = self._topics().get(topic, [])
        post = Post(
            title="Commands" if topic == _GENERAL else f"/{topic} commands",
            text="\n".join(f"`/{found.qualified_name}` {found.description}" for found in listed),
            rows=(await self._menu(interaction), (_HOME,)),
        )
        await update(interaction, post)

    async def _home(self, interaction: Interaction) -> Post:
        adapters = self.bot.referee.adapters.values()
        buttons = [
            Button(
                label=adapter.game.title,
                id=route_id("help.game", adapter.game.id),
                emoji=adapter.emoji,
                style="primary",
            )
            for adapter in adapters
        ]
        return Post(
            title="Battleboard",
            text="I referee battles that you play a turn at a time, over minutes or days. "
            "**Pick a game** to read its rules and try it alone.",
            sections=tuple(
                Section(name=f"{d.emoji} {d.game.title}", text=d.blurb) for d in adapters
            ),
            footer="/match list shows the turns that are waiting for you.",
            colour=0x5865F2,
            rows=(*rows_of(buttons, 3), await self._menu(interaction)),
        )

    def _game(self, game: str, guild_id: int | None) -> Post:
        adapter = self.bot.referee.adapters[game]
        rules = adapter.rules(guild_id)
        guided = Button(label="Guided match", id=route_id("help.guide", game), style="success")
        practice = Button(label="Practice", id=route_id("help.practice", game), style="primary")
        rows = (
            (guided, practice) if lesson_for(game) else (practice,),
            (Button(label="Commands", id=route_id("help.commands", game)), _HOME),
        )
        return rules.but(colour=rules.colour or adapter.colour, rows=(*rows, *rules.rows[:3]))

    async def _menu(self, interaction: Interaction) -> Menu:
        moderates = await self.bot.moderation.is_moderator(interaction.user, interaction.guild_id)
        options = [
            Option(label=f"/{top.name}", value=top.name, description=top.description)
            for top in self.bot.tree.get_commands()
            if isinstance(top, app_commands.Group) and (moderates or top.name != MODERATED)
        ]
        rest = ", ".join(f"/{found.name}" for found in self._topics()[_GENERAL])
        options.append(Option(label="Other commands", value=_GENERAL, description=rest))
        return Menu(id="help.topic", placeholder="List the commands", options=tuple(options))

    def _topics(self) -> dict[str, list[app_commands.Command[Any, ..., Any]]]:
        """Every command, under its top group."""
        topics: dict[str, list[app_commands.Command[Any, ..., Any]]] = {}
        for found in self.bot.tree.walk_commands():
            if isinstance(found, app_commands.Command):
                top = found.root_parent
                topics.setdefault(top.name if top else _GENERAL, []).append(found)
        return topics
