"""/help, from which everything can be done by pressing, and the answer to a call for help."""

import re

import discord
from discord import app_commands

from bot.answers import picked, reply, update
from bot.availability import require_on
from bot.client import Interaction
from bot.delivery.reading import is_typed
from bot.routing import command, route
from bot.typed.dispatch import lane_of
from bot.welcome import GREETING
from cogs.base import GAME_CHOICES, Cog
from cogs.help import pages
from data.store import matches
from rules.words import fold

_CALLS_FOR_HELP = {"help", "hello", "hi", "hey", "how", "commands", "rules", "play"}


class Help(Cog):
    @command("help", "Learn the games, and do everything else by pressing buttons")
    @app_commands.describe(game="Go straight to one game")
    @app_commands.choices(game=GAME_CHOICES)
    async def help(self, interaction: Interaction, game: str | None = None) -> None:
        await reply(
            interaction, await (pages.game(interaction, game) if game else pages.home(interaction))
        )

    @route("help.home")
    async def home(self, interaction: Interaction) -> None:
        await update(interaction, await pages.home(interaction))

    @route("help.game")
    async def game(self, interaction: Interaction, game: str) -> None:
        await update(interaction, await pages.game(interaction, game))

    @route("help.practice", debounced=True)
    async def practice(self, interaction: Interaction, game: str) -> None:
        await require_on(interaction, game)
        await self.bot.overrides.require(interaction, game)
        await self.bot.referee.adapters[game].practice(interaction)

    @route("help.topic")
    async def topic(self, interaction: Interaction) -> None:
        await self.commands(interaction, picked(interaction)[0])

    @route("help.commands")
    async def commands(self, interaction: Interaction, topic: str) -> None:
        await update(interaction, await pages.commands(interaction, topic))

    @route("mod.tools")
    async def tools(self, interaction: Interaction) -> None:
        await update(interaction, await pages.moderators(interaction))

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer a mention that is bare or asks for help. DMs are answered with typed moves."""
        me = self.bot.user
        if not (me and message.guild and is_typed(message) and me.id in message.raw_mentions):
            return
        words = fold(re.sub(r"<@!?\d+>", "", message.content[:500])).split()
        if words and not _CALLS_FOR_HELP.intersection(words):
            return
        # Where moves are typed, the same words may be part of a post, which its game answers.
        here = await matches.open_in(self.bot.db.read, message.channel.id)
        adapters = self.bot.referee.adapters
        if words != ["help"] and any(adapters[m.terms.game].typed == "board" for m in here):
            return
        if answer := self.bot.outbox.rations.answer(message.author.id, GREETING):
            await self.bot.outbox.send(lane_of(message), answer)
