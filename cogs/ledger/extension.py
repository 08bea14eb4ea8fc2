from functools import partial
from typing import Any

from bot.adapter import Update
from bot.client import Battleboard
from bot.posts import Post
from bot.routing import MODERATED
from cogs.ledger.corrections import OnResults
from cogs.ledger.history import MatchHistory
from cogs.ledger.ladders import Ladders
from cogs.ledger.stats import Stats
from data.db.database import Transaction
from data.store import ledger
from data.store.outbox import Lane

_UNPLAYED = (
    "-# This match ends before both sides have really played, so it adds to nobody's rating or "
    "record. A loss still counts."
)


async def setup(bot: Battleboard) -> None:
    await bot.mount(Ladders(bot))
    await bot.mount(Stats(bot))
    await bot.mount(MatchHistory(bot), "match")
    await bot.mount(OnResults(bot), MODERATED)
    bot.referee.recorders.append(partial(_explain_unplayed, bot))


async def _explain_unplayed(bot: Battleboard, tx: Transaction, update: Update[Any]) -> None:
    if update.ended and update.match.terms.rated:
        for entry in await ledger.of_match(tx, update.match.id):
            if entry.counts and not entry.played:
                bot.outbox.queue(tx, Lane("board", entry.match_id), Post(content=_UNPLAYED))
