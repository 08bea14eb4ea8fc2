from bot.client import Battleboard
from cogs.typed.answers import TypedAnswers
from cogs.typed.posting import TypedPosting
from cogs.typed.read_backs import ReadBacks


async def setup(bot: Battleboard) -> None:
    for cog in (TypedAnswers, ReadBacks, TypedPosting):
        await bot.mount(cog(bot))
