from bot.client import Battleboard
from bot.cups import runner
from cogs.cups.creating import CreatingCups
from cogs.cups.following import FollowingCups
from cogs.cups.managing import ManagingCups
from cogs.cups.organising import OrganisingCups


async def setup(bot: Battleboard) -> None:
    runner.install(bot)
    bot.add_group("cup", "Tournaments that run themselves", guild_only=True)
    for cog in (CreatingCups, FollowingCups, OrganisingCups, ManagingCups):
        await bot.mount(cog(bot), "cup")
