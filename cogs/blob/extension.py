from bot.client import Battleboard
from cogs.blob.adapter import BlobAdapter
from cogs.blob.commands import Blob
from cogs.blob.reviews import Reviews


async def setup(bot: Battleboard) -> None:
    adapter = BlobAdapter(bot)
    bot.add_adapter(adapter)
    await bot.mount(Blob(bot, adapter), "blob")
    await bot.mount(Reviews(bot), "match")
