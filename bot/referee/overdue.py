"""Turns that have not reached their players in time: posting them again, and giving up."""

from functools import partial

from bot.delivery.outbox import Outbox
from bot.durations import HOUR, MINUTE, now
from bot.referee import match_posts, take_back
from bot.referee.clocks import Clocks
from bot.referee.referee import Referee
from data.db.database import Database, Transaction
from data.store import matches, outbox, unshown
from data.store.outbox import About, Lane
from rules.inputs import End

TRIES = 29
"""The waits double from a minute to an hour, so these take a day of the bot's running time."""


class OverdueTurns:
    def __init__(self, db: Database, referee: Referee, outbox: Outbox, clocks: Clocks) -> None:
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._clocks = clocks

    async def retry(self, match_id: int) -> None:
        async with self._db.transaction() as tx:
            tries = await unshown.tries(tx, match_id)
            if tries is None:
                unshown.stop_trying(tx, match_id)
                return
            next_at = now() + min(HOUR, MINUTE * 2**tries)
            unshown.count_try(tx, match_id, next_at)
            tx.on_commit.append(partial(self._clocks.expect, next_at))
            # The outbox is still trying whatever is in the lane.
            if tries < TRIES and not await outbox.first(tx, Lane("board", match_id)):
                await self._post_again(tx, match_id)
        if tries >= TRIES:
            await self._give_up(match_id)

    async def _post_again(self, tx: Transaction, match_id: int) -> None:
        match = await matches.load(tx, match_id)
        assert match and match.unshown_from is not None and match.time_left is not None
        match.deadline = now() + match.time_left
        post = match_posts.position(self._referee.adapters[match.terms.game], match)
        post = await take_back.on_position(tx, match, post)
        post = post.but(ping=tuple(await unshown.members(tx, match_id, match.unshown_from)))
        item = match_posts.showing_turn(match, post)
        self._outbox.queue(tx, Lane("board", match_id), item, About((match_id,)))

    async def _give_up(self, match_id: int) -> None:
        async with self._referee.edit(match_id) as edit:
            if (await unshown.tries(self._db.read, match_id) or 0) <= TRIES:
                return  # The turn has been shown or played meanwhile.
            edit.notices.append("I have tried for a day to show this turn to its players.")
            if not edit.origin.must_finish:
                edit.pause("idle")
            elif edit.match.run.decided:  # Only the winner's last word is missing.
                edit.expire()
            else:
                edit.apply(End(end="void"))
