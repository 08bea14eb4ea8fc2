from bot.client import Battleboard
from cogs.between_turns.commands import BetweenTurns


async def setup(bot: Battleboard) -> None:
    await bot.mount(BetweenTurns(bot, bot.reminders), "match")
