from bot.client import Battleboard
from bot.routing import MODERATED
from cogs.setup.commands import SetUp
from cogs.setup.joining import Joining


async def setup(bot: Battleboard) -> None:
    await bot.mount(SetUp(bot), MODERATED)
    await bot.mount(Joining(bot))
