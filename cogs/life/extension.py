from bot.client import Battleboard
from bot.referee.upkeep import Upkeep
from cogs.life.commands import Life


async def setup(bot: Battleboard) -> None:
    upkeep = Upkeep(bot.db, bot.referee, bot.outbox, bot.clocks)
    upkeep.start()
    await bot.mount(Life(bot, upkeep), "match")
