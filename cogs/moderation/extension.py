from bot.client import Battleboard
from bot.moderation import unfinished
from bot.routing import MODERATED
from cogs.moderation.matches import OnMatches
from cogs.moderation.members import OnMembers
from cogs.moderation.server import OnServer


async def setup(bot: Battleboard) -> None:
    unfinished.install(bot)
    for cog in (OnMatches, OnMembers, OnServer):
        await bot.mount(cog(bot), MODERATED)
