"""/freeform host, practice and rules."""

from discord import app_commands

from bot.client import Interaction
from bot.game_options import OPTIONS_OPTION
from bot.hosting.sides import SIDES_OPTION
from bot.routing import command
from bot.times import TIME_OPTION
from cogs.base import Cog
from cogs.freeform.finding import setup_names
from cogs.hosting.commands import HostCommand, HostRequest
from cogs.matches.rules import show_rules
from cogs.matches.starting import CLOCK_OPTION


async def host_setup(interaction: Interaction, name: str, request: HostRequest) -> None:
    hosting = interaction.client.get_cog(HostCommand.__cog_name__)
    assert isinstance(hosting, HostCommand)
    await hosting.begin(interaction, request.model_copy(update={"extras": {"setup": name}}))


class FreeFormCommands(Cog):
    @command("host", "Host a saved set-up, or one of the examples")
    @app_commands.describe(
        setup="Its name",
        sides=SIDES_OPTION,
        starts=TIME_OPTION,
        clock=CLOCK_OPTION,
        options=OPTIONS_OPTION,
    )
    @app_commands.autocomplete(setup=setup_names)
    async def host(
        self,
        interaction: Interaction,
        setup: str,
        sides: str = "",
        starts: str = "",
        clock: str = "",
        options: str = "",
    ) -> None:
        request = HostRequest(
            game="freeform", sides=sides, starts=starts, clock=clock, options=options
        )
        await host_setup(interaction, setup, request)

    @command("practice", "Try an example against the computer, as both its host and a player")
    async def practice(self, interaction: Interaction) -> None:
        await self.bot.referee.adapters["freeform"].practice(interaction)

    @command("rules", "The game on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.bot.referee.adapters["freeform"])
