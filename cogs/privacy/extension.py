from bot.client import Battleboard
from cogs.privacy.commands import Privacy


async def setup(bot: Battleboard) -> None:
    bot.add_group("privacy", "See or delete what Battleboard stores about you")
    await bot.mount(Privacy(bot), "privacy")
