from bot.client import Battleboard
from cogs.ki.adapter import KiAdapter
from cogs.ki.admin.commands import KiModeration
from cogs.ki.admin.move_panel import MovePanel
from cogs.ki.admin.panel import KiPanel
from cogs.ki.admin.sheet_panel import SheetPanel
from cogs.ki.admin.undo import KiUndo
from cogs.ki.battle.commands import KiBattles
from cogs.ki.battle.posting import KiPosting
from cogs.ki.battle.reports import KiReports
from cogs.ki.battle.victors import KiVictors
from cogs.ki.characters.afterlife import KiAfterlife
from cogs.ki.characters.commands import KiCharacters
from cogs.ki.characters.creating import KiCreating
from cogs.ki.characters.downtime import KiDowntime
from cogs.ki.characters.picking import KiPicking
from cogs.ki.characters.screens import KiScreens
from cogs.ki.characters.shop import KiShop
from cogs.ki.characters.trading import KiTrading
from cogs.ki.rosters.commands import KiImports
from cogs.ki.saga.npcs import KiNpcs
from cogs.ki.saga.panel import GameMaster


async def setup(bot: Battleboard) -> None:
    adapter = KiAdapter(bot)
    bot.add_adapter(adapter)
    for cog in (KiBattles(bot, adapter), KiPosting(bot), KiCharacters(bot), KiDowntime(bot)):
        await bot.mount(cog, "ki")
    for more in (KiCreating, KiShop):
        await bot.mount(more(bot), "ki")
    for buttons in (KiVictors, KiScreens, KiPicking, KiTrading, KiReports, GameMaster):
        await bot.mount(buttons(bot))
    bot.add_group("ki revive", "The ways back from the next dimension")
    await bot.mount(KiAfterlife(bot), "ki revive")
    bot.add_group("mod ki", "Ki characters, moves and items")
    for panel in (KiPanel, KiModeration, KiImports, KiUndo, SheetPanel, MovePanel, KiNpcs):
        await bot.mount(panel(bot), "mod ki")
