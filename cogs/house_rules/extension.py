from bot.client import Battleboard
from cogs.house_rules.changing import load_house_rules
from cogs.house_rules.commands import HouseRules


async def setup(bot: Battleboard) -> None:
    await load_house_rules(bot)
    bot.add_group("mod rules", "This server's house rules")
    await bot.mount(HouseRules(bot), "mod rules")
