from bot.client import Battleboard
from bot.referee.pauses import Pauses
from cogs.between_turns.commands import BetweenTurns
from cogs.between_turns.holidays import Holidays


async def setup(bot: Battleboard) -> None:
    pauses = Pauses(bot.db, bot.referee, bot.outbox, bot.clocks)
    pauses.start()
    await bot.mount(BetweenTurns(bot, bot.reminders), "match")
    await bot.mount(Holidays(bot, pauses), "match")
