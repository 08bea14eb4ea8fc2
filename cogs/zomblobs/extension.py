from bot.client import Battleboard
from cogs.zomblobs.adapter import ZomblobsAdapter
from cogs.zomblobs.army import Armies
from cogs.zomblobs.commands import Skirmishes
from cogs.zomblobs.tabletop import Tabletop


async def setup(bot: Battleboard) -> None:
    adapter = ZomblobsAdapter(bot)
    bot.add_adapter(adapter)
    for cog in (Skirmishes(bot, adapter), Armies(bot), Tabletop(bot)):
        await bot.mount(cog, "zomblobs")
