from bot.client import Battleboard
from cogs.story.commands import Stories


async def setup(bot: Battleboard) -> None:
    await bot.mount(Stories(bot), "match")
