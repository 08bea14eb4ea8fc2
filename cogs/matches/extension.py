from bot.client import Battleboard
from cogs.matches.challenges import Challenges
from cogs.matches.commands import Matches
from cogs.matches.menu import MatchMenu
from cogs.matches.open import OpenChallenges
from cogs.matches.pointers import Pointers
from cogs.matches.rules import MatchRules


async def setup(bot: Battleboard) -> None:
    await bot.mount(Matches(bot), "match")
    await bot.mount(OpenChallenges(bot), "match")
    for cog in (Challenges, MatchMenu, MatchRules, Pointers):
        await bot.mount(cog(bot))
