from bot.client import Battleboard
from cogs.lessons.coach import LessonCoach
from cogs.lessons.commands import GuidedMatches


async def setup(bot: Battleboard) -> None:
    bot.referee.origins["lesson"] = LessonCoach()
    await bot.mount(GuidedMatches(bot))
