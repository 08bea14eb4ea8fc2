from bot.client import Battleboard
from cogs.brawl.commands import BrawlFights
from cogs.brawl.desk import BrawlDesk
from cogs.brawl.editor import BrawlEditor
from cogs.brawl.profiles import BrawlProfiles
from cogs.brawl.turns import BrawlTurns


async def setup(bot: Battleboard) -> None:
    desk = BrawlDesk(bot)
    bot.add_desk(desk)
    for cog in (BrawlFights(bot, desk), BrawlTurns(bot), BrawlEditor(bot), BrawlProfiles(bot)):
        await bot.mount(cog, "brawl")
