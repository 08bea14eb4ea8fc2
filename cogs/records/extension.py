from bot import ladder
from bot.client import Battleboard
from cogs.records.ladders import Ladders
from cogs.records.past import Past


async def setup(bot: Battleboard) -> None:
    bot.referee.recorders.append(ladder.record)
    await bot.mount(Ladders(bot))
    await bot.mount(Past(bot), "match")
