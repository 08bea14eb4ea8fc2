"""/match pause, draw and reminders."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Battleboard, Interaction
from bot.durations import MINUTE, read_duration
from bot.markdown import bold, mention
from bot.referee import agreements
from bot.referee.reminders import ReminderService
from bot.routing import command, route
from cogs.base import Cog
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from data.store import reminders
from data.store.consents import Offer
from data.store.reminders import Reminders
from rules.words import listed

_REMINDED = {
    "ping": "I ping you on the board when a quarter of a long clock is left.",
    "dm": "I send you a DM when a quarter of a long clock is left. Keep your DMs open for it.",
    "none": "I send you no reminders.",
}
_SETTLED = {"pause": "⏸️ Match #{} is paused.", "draw": "🤝 Match #{} is a draw."}


@asynccontextmanager
async def _retiring_buttons(
    interaction: Interaction, match_id: int, offer: str
) -> AsyncIterator[None]:
    """An offer that has lapsed loses its buttons at the first click, as well as refusing it."""
    try:
        yield
    except agreements.Lapsed:
        await update(interaction, f"The offer of a {offer} in match #{match_id} is no longer open.")
        raise


class BetweenTurns(Cog):
    def __init__(self, bot: Battleboard, service: ReminderService) -> None:
        super().__init__(bot)
        self.service = service

    @command("pause", "Ask the other players to pause a match")
    @app_commands.describe(
        match=MATCH_OPTION,
        duration="Such as 2h or 5d. Leave it out to pause until a player resumes",
    )
    @app_commands.autocomplete(match=open_matches())
    async def pause(
        self, interaction: Interaction, match: int | None = None, duration: str | None = None
    ) -> None:
        seconds = read_duration(duration, MINUTE, agreements.LONGEST_PAUSE) if duration else None
        await self._agree(
            interaction, (await find_match(interaction, match)).id, "pause", None, seconds
        )

    @command("draw", "Offer the other players a draw")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches())
    async def draw(self, interaction: Interaction, match: int | None = None) -> None:
        await self._agree(interaction, (await find_match(interaction, match)).id, "draw")

    @route("match.agree")
    async def agree(self, interaction: Interaction, match_id: int, turn: int, offer: str) -> None:
        async with _retiring_buttons(interaction, match_id, offer):
            await self._agree(interaction, match_id, cast(Offer, offer), turn)

    async def _agree(
        self,
        interaction: Interaction,
        match_id: int,
        offer: Offer,
        turn: int | None = None,
        seconds: int | None = None,
    ) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            adapter = self.bot.referee.adapters[edit.match.terms.game]
            missing = await agreements.agree(
                self.bot.db.read, adapter, edit, interaction.user.id, offer, turn, seconds
            )
        if missing:
            who = listed([mention(user_id) for user_id in missing])
            await reply(interaction, f"A {offer} now needs {who} to agree before this turn ends.")
        else:
            await update(interaction, _SETTLED[offer].format(match_id))

    @route("match.play_on")
    async def play_on(self, interaction: Interaction, match_id: int, turn: int, offer: str) -> None:
        await self._decline(interaction, match_id, turn, cast(Offer, offer), own=False)

    @route("match.withdraw_offer")
    async def withdraw(
        self, interaction: Interaction, match_id: int, turn: int, offer: str
    ) -> None:
        await self._decline(interaction, match_id, turn, cast(Offer, offer), own=True)

    async def _decline(
        self, interaction: Interaction, match_id: int, turn: int, offer: Offer, *, own: bool
    ) -> None:
        async with (
            _retiring_buttons(interaction, match_id, offer),
            self.bot.referee.edit(match_id) as edit,
        ):
            adapter = self.bot.referee.adapters[edit.match.terms.game]
            withdrawn = await agreements.decline(
                self.bot.db.read, adapter, edit, interaction.user.id, offer, turn, own
            )
        did = "withdrew the offer" if withdrawn else "plays on"
        who = bold(interaction.user.display_name)
        await update(interaction, f"No {offer} in match #{match_id}: {who} {did}.")

    @command("reminders", "Choose how you hear that a clock of an hour or more is running out")
    @app_commands.describe(how="Leave it out to see your choice")
    async def reminders(self, interaction: Interaction, how: Reminders | None = None) -> None:
        if how:
            async with self.bot.db.transaction() as tx:
                reminders.choose_reminders(tx, interaction.user.id, how)
        chosen = await reminders.reminders_of(self.bot.db.read, interaction.user.id)
        await reply(interaction, f"{_REMINDED[chosen]} This holds on every server.")

    @route("match.keep")
    async def keep(self, interaction: Interaction, match_id: int) -> None:
        await self.service.keep_open(match_id, interaction.user.id)
        await update(interaction, f"Match #{match_id} stays open. `/match status` shows it.")

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.leave_server(guild.id)
