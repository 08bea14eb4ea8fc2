"""A season's table as a correction leaves it, worked out without holding up other members' moves.

Replaying a long season takes seconds, so a worker does it, outside any transaction. The transaction
then adds the few results that have come in meanwhile, and writes only the ratings that differ.
"""

from dataclasses import dataclass, replace

from bot.confirm import Outdated
from bot.ledger import rebuild
from bot.ledger.farming import REPEAT_WINDOW, Repeats
from bot.ledger.ratings import Ratings, after, counted
from data.db.database import Reader, Transaction
from data.store import ladders, ledger, seasons
from data.store.ledger import Entry


@dataclass
class Recount:
    added: list[Entry]
    """What the correction appends to the ledger."""
    mark: ledger.Mark
    """How far the ledger had got."""
    before: Ratings
    after: Ratings
    differing: set[int]

    @classmethod
    async def of(cls, reader: Reader, mark: ledger.Mark, added: list[Entry]) -> "Recount":
        """`mark` must have been read before `added` was worked out."""
        entry = added[-1]
        if not entry.rated:
            return cls(added, mark, {}, {}, set())
        table = entry.guild_id, entry.game, entry.season
        entries = await ledger.between(reader, *table, 0, mark.last_entry)
        ratings, _ = await rebuild.computed(reader, *table, entries + added)
        kept = await rebuild.kept(reader, *table)
        users = kept.keys() | ratings.keys()
        differing = {u for u in users if not rebuild.same(kept.get(u), ratings.get(u))}
        return cls(added, mark, kept, ratings, differing)

    async def enter(self, tx: Transaction) -> None:
        """Append the correction, and catch up with the ledger. `write` stores the table."""
        entry = self.added[-1]
        mark = await ledger.mark(tx, entry.guild_id)
        table = entry.guild_id, entry.game, entry.season
        since = await ledger.between(tx, *table, self.mark.last_entry, mark.last_entry)
        # An entry that is made late goes last in the ledger, so no result may get ahead of it.
        in_order = all(each.kind == "result" for each in since) and not (since and self.added[1:])
        if not in_order or replace(mark, last_entry=self.mark.last_entry) != self.mark:
            raise Outdated
        for each in self.added:
            await ledger.append(tx, each)
        if not entry.rated:
            return
        ledger.replace_results(tx, entry.match_id, counted(entry))
        for number, result in enumerate(since):
            await self._add(tx, result, {later.match_id for later in since[number:]})

    async def _add(self, reader: Reader, result: Entry, not_yet: set[int]) -> None:
        met = await ledger.meetings_before(reader, result, result.at - REPEAT_WINDOW)
        repeats = Repeats(each for each in met if each.match_id not in not_yet)
        moved = after(result, self.after, repeats)
        self.after |= moved
        for user_id in moved:
            self.differing.add(user_id)
            if stored := await ladders.rating(reader, user_id, result.guild_id, result.game):
                self.before[user_id] = stored

    async def write(self, tx: Transaction) -> None:
        entry = self.added[-1]
        gone = [self.before[user] for user in self.differing - self.after.keys()]
        new = [self.after[user] for user in self.differing & self.after.keys()]
        await seasons.change_table(tx, entry.guild_id, entry.season, gone, new)
