from bot.client import Battleboard
from cogs.foes.commands import Tournaments
from cogs.foes.desk import FoesDesk
from cogs.foes.edits import Edits
from cogs.foes.spectators import Spectators


async def setup(bot: Battleboard) -> None:
    desk = FoesDesk(bot)
    bot.add_desk(desk)
    for cog in (Tournaments(bot, desk), Edits(bot), Spectators(bot)):
        await bot.mount(cog, "foes")
