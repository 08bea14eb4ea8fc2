from bot.client import Battleboard
from bot.operations import recovery
from cogs.privacy.commands import Privacy


async def setup(bot: Battleboard) -> None:
    bot.before_play.append(recovery.at_start)
    bot.add_group("privacy", "See or delete what Battleboard stores about you")
    await bot.mount(Privacy(bot), "privacy")
