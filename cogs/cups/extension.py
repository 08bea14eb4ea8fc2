from bot._cups import _runner
from bot.client import Battleboard
from cogs.cups._creating import CreatingCups
from cogs.cups._following import FollowingCups
from cogs.cups._managing import ManagingCups


async def setup(bot: Battleboard) -> None:
    _runner.install(bot)
    bot.add_group("cup", "Tournaments that run themselves", guild_only=True)
    for cog in (CreatingCups, FollowingCups, ManagingCups):
        await bot.mount(cog(bot), "cup")
