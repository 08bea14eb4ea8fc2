from bot.client import Battleboard
from cogs.foes.adapter import FoesAdapter
from cogs.foes.commands import Tournaments
from cogs.foes.edits import Edits
from cogs.foes.spectators import Spectators


async def setup(bot: Battleboard) -> None:
    adapter = FoesAdapter(bot)
    bot.add_adapter(adapter)
    for cog in (Tournaments(bot, adapter), Edits(bot), Spectators(bot)):
        await bot.mount(cog, "foes")
