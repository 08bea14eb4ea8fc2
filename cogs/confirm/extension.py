from bot.client import Battleboard
from cogs.confirm.buttons import Confirming


async def setup(bot: Battleboard) -> None:
    await bot.mount(Confirming(bot))
