from bot.client import Battleboard
from cogs.ki._import_undo import ImportUndo
from cogs.ki._importing import KiImports
from cogs.ki._move_panel import MovePanel
from cogs.ki._sheet_panel import SheetPanel
from cogs.ki.adapter import KiAdapter
from cogs.ki.afterlife import KiAfterlife
from cogs.ki.characters import KiCharacters
from cogs.ki.commands import KiBattles
from cogs.ki.downtime import KiDowntime
from cogs.ki.moderation import KiModeration
from cogs.ki.posting import KiPosting


async def setup(bot: Battleboard) -> None:
    adapter = KiAdapter(bot)
    bot.add_adapter(adapter)
    for cog in (KiBattles(bot, adapter), KiPosting(bot), KiCharacters(bot), KiDowntime(bot)):
        await bot.mount(cog, "ki")
    bot.add_group("ki revive", "The ways back from the next dimension")
    await bot.mount(KiAfterlife(bot), "ki revive")
    bot.add_group("mod ki", "Ki characters, moves and items")
    for panel in (KiModeration, KiImports, ImportUndo, SheetPanel, MovePanel):
        await bot.mount(panel(bot), "mod ki")
