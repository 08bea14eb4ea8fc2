from bot.client import Battleboard
from cogs.brawl.adapter import BrawlAdapter
from cogs.brawl.commands import BrawlFights
from cogs.brawl.editor import BrawlEditor
from cogs.brawl.profiles import BrawlProfiles
from cogs.brawl.turns import BrawlTurns


async def setup(bot: Battleboard) -> None:
    adapter = BrawlAdapter(bot)
    bot.add_adapter(adapter)
    for cog in (BrawlFights(bot, adapter), BrawlTurns(bot), BrawlEditor(bot), BrawlProfiles(bot)):
        await bot.mount(cog, "brawl")
