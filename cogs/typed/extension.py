from bot.client import Battleboard
from cogs.typed.answers import TypedAnswers


async def setup(bot: Battleboard) -> None:
    await bot.mount(TypedAnswers(bot))
