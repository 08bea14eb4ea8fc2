from bot.client import Battleboard
from cogs.command_buttons.pressing import CommandButtons


async def setup(bot: Battleboard) -> None:
    await bot.mount(CommandButtons(bot))
