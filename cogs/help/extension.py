from bot.client import Battleboard
from cogs.help._coaching import LessonCoach
from cogs.help._guided import GuidedMatches
from cogs.help.commands import Help


async def setup(bot: Battleboard) -> None:
    bot.referee.coaches["lesson"] = LessonCoach()
    await bot.mount(Help(bot))
    await bot.mount(GuidedMatches(bot))
