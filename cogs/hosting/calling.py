"""Call a referee, as a command and as the button on a board."""

from discord import app_commands

from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.hosting.calls import Calls
from bot.routing import command, route
from cogs.base import Cog
from cogs.hosting.panel import show_panel
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches


class Calling(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._calls = Calls(bot)

    @command("call", "Ask the host or the moderators to look at your match")
    @app_commands.describe(match=MATCH_OPTION)
    @app_commands.autocomplete(match=open_matches())
    async def call(self, interaction: Interaction, match: int | None = None) -> None:
        await self.press_call(interaction, (await find_match(interaction, match)).id)

    @route("referee.call")
    async def press_call(self, interaction: Interaction, match_id: int) -> None:
        """A referee who presses it gets their controls, so a board needs only the one button."""
        match, user = await self.bot.referee.load(match_id), interaction.user
        moderates = await self.bot.moderation.is_moderator(user, match.terms.guild_id)
        if (moderates or user.id == match.terms.arranger_id) and match.own_seat(user.id) is None:
            await show_panel(interaction, match_id)
        else:
            await reply(interaction, await self._calls.call(match, user.id))
