from bot.client import Battleboard
from cogs.blob.commands import Blob
from cogs.blob.desk import BlobDesk


async def setup(bot: Battleboard) -> None:
    desk = BlobDesk(bot)
    bot.add_desk(desk)
    await bot.mount(Blob(bot, desk), "blob")
