from bot.client import Battleboard
from cogs.matches._open import OpenChallenges
from cogs.matches.challenges import Challenges
from cogs.matches.commands import Matches


async def setup(bot: Battleboard) -> None:
    await bot.mount(Matches(bot), "match")
    await bot.mount(OpenChallenges(bot), "match")
    await bot.mount(Challenges(bot))
