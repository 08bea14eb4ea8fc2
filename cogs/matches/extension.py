from bot.client import Battleboard
from cogs.matches.challenges import Challenges
from cogs.matches.commands import Matches
from cogs.matches.open import OpenChallenges
from cogs.matches.rules import MatchRules


async def setup(bot: Battleboard) -> None:
    await bot.mount(Matches(bot), "match")
    await bot.mount(OpenChallenges(bot), "match")
    await bot.mount(Challenges(bot))
    await bot.mount(MatchRules(bot))
