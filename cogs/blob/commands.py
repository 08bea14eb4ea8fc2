"""/blob, and the pad's buttons."""

from typing import Literal

import discord
from discord import app_commands

from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from cogs.base import Cog, suggest
from cogs.blob.adapter import BlobAdapter
from cogs.blob.receipts import own_choice
from cogs.matches.finding import MATCH_OPTION, find_match, on_this_board, open_matches
from cogs.matches.rules import show_rules
from cogs.matches.starting import CLOCK_OPTION, agree_terms, challenge
from data.store import matches
from rules.blob.actions import Action
from rules.blob.content import Options


async def _actions(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, {action.value: action.label for action in Action})


class Blob(Cog):
    def __init__(self, bot: Battleboard, adapter: BlobAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("challenge", "Challenge someone, or anyone, to Blob Fighter")
    @app_commands.describe(
        opponent="Leave it out, and anyone may accept",
        clock=CLOCK_OPTION,
        full_clock="Reveal only when the time is up, so that both can change their minds",
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        clock: str | None = None,
        full_clock: bool = False,
    ) -> None:
        terms = await agree_terms(interaction, "blob", Options(full_clock=full_clock), clock)
        await challenge(interaction, terms, opponent)

    @command("practice", "Play Blob Fighter against the computer")
    @app_commands.describe(
        level="Hard learns your habits. Master has solved the game", clock=CLOCK_OPTION
    )
    async def practice(
        self,
        interaction: Interaction,
        level: Literal["easy", "hard", "master"] = "easy",
        clock: str | None = None,
    ) -> None:
        await self.adapter.practice(interaction, level, clock)

    @command("act", "Choose your action in secret, without using DMs")
    @app_commands.describe(action="Such as grab, block or walk back", match=MATCH_OPTION)
    @app_commands.autocomplete(action=_actions)
    @app_commands.autocomplete(match=open_matches("blob"))
    async def act(self, interaction: Interaction, action: str, match: int | None = None) -> None:
        read, user_id = self.bot.db.read, interaction.user.id
        if match is not None:
            found = [await find_match(interaction, match, "blob")]
        else:
            found = await on_this_board(interaction, "blob")
            found = found or await matches.open_for(read, user_id, "blob")
        await reply(interaction, await self.adapter.understand(user_id, action, found))

    @command("rules", "Blob Fighter's ten actions on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)

    @route("blob.act")
    async def press(self, interaction: Interaction, match_id: int, turn: int, action: str) -> None:
        user_id, on_board = interaction.user.id, interaction.guild_id is not None
        receipt = await self.adapter.submit(match_id, turn, user_id, Action(action), None, on_board)
        await reply(interaction, receipt)

    @route("blob.mine")
    async def mine(self, interaction: Interaction, match_id: int) -> None:
        match = await self.bot.referee.load(match_id)
        seat = seat_of(match, interaction.user.id)
        check_open(match)
        await reply(interaction, own_choice(match, seat))

    @route("blob.mean")
    async def mean(self, interaction: Interaction, action: str) -> None:
        """The action is settled, and the match is not."""
        found = await matches.open_for(self.bot.db.read, interaction.user.id, "blob")
        await reply(interaction, await self.adapter.understand(interaction.user.id, action, found))
