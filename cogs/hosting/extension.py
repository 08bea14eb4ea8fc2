from functools import partial

from bot.client import Battleboard
from bot.hosting import timer
from bot.hosting.origin import HostedMatchRules
from bot.typed import policing
from cogs.hosting.answering import Answering
from cogs.hosting.calling import Calling
from cogs.hosting.commands import HostCommand
from cogs.hosting.panel import RefereePanel
from cogs.hosting.rearranging import Rearranging
from cogs.hosting.refereeing import Refereeing
from data.store import hosting


async def setup(bot: Battleboard) -> None:
    bot.referee.origins["hosted"] = HostedMatchRules()
    bot.clocks.watch(hosting.DUE, partial(timer.tend, bot))
    bot.listener.doorkeeper = partial(policing.keep_quiet, bot)
    for arranging in (HostCommand(bot), Answering(bot), Rearranging(bot)):
        await bot.mount(arranging)
    bot.add_group("referee", "Call a referee, or referee a match that you host", guild_only=True)
    refereeing = Refereeing(bot)
    for cog in (Calling(bot), RefereePanel(refereeing), refereeing):
        await bot.mount(cog, "referee")
