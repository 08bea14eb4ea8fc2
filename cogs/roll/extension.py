from bot.client import Battleboard
from cogs.roll.commands import Rolls


async def setup(bot: Battleboard) -> None:
    await bot.mount(Rolls(bot))
