from bot.client import Battleboard
from cogs.zomblobs.army import Armies
from cogs.zomblobs.commands import Skirmishes
from cogs.zomblobs.desk import ZomblobsDesk
from cogs.zomblobs.tabletop import Tabletop


async def setup(bot: Battleboard) -> None:
    desk = ZomblobsDesk(bot)
    bot.add_desk(desk)
    for cog in (Skirmishes(bot, desk), Armies(bot), Tabletop(bot)):
        await bot.mount(cog, "zomblobs")
