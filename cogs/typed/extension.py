from bot.client import Battleboard
from cogs.typed.answers import TypedAnswers
from cogs.typed.clearing import Clearing
from cogs.typed.posting import TypedPosting
from cogs.typed.read_backs import ReadBacks


async def setup(bot: Battleboard) -> None:
    clearing = Clearing(bot)
    for cog in (TypedAnswers(bot), clearing, ReadBacks(bot, clearing), TypedPosting(bot)):
        await bot.mount(cog)
