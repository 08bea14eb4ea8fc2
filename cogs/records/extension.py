from bot.client import Battleboard
from cogs.records.history import MatchHistory
from cogs.records.ladders import Ladders


async def setup(bot: Battleboard) -> None:
    await bot.mount(Ladders(bot))
    await bot.mount(MatchHistory(bot), "match")
