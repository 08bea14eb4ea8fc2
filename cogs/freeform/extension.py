from bot.client import Battleboard
from cogs.freeform.adapter import FreeFormAdapter
from cogs.freeform.answering import Answers
from cogs.freeform.commands import FreeFormCommands
from cogs.freeform.judging import Judging
from cogs.freeform.saving import SavingSetups


async def setup(bot: Battleboard) -> None:
    bot.add_adapter(FreeFormAdapter(bot))
    for cog in (FreeFormCommands(bot), SavingSetups(bot), Answers(bot), Judging(bot)):
        await bot.mount(cog, "freeform")
