from bot.client import Battleboard
from cogs.help.commands import Help


async def setup(bot: Battleboard) -> None:
    await bot.mount(Help(bot))
