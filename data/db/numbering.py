"""Keeping a restored database from giving out a number that a posted button may still hold.

Every table whose rows are numbered by AUTOINCREMENT is covered, whenever it was added.
"""

from collections.abc import Sequence
from typing import Self

from data.db.database import Reader, Transaction
from data.db.schema import COPIED_AT
from rules.values import Frozen

LEAST_GAP = 1000
GAP_PER_SECOND = 1
"""For the time that no file accounts for, this many rows of each table are assumed lost."""


class Numbering(Frozen):
    """The last number that each table had given out at one moment."""

    at: float
    last: dict[str, int]

    @classmethod
    async def of(cls, reader: Reader, now: float) -> Self:
        """As of when the database was copied, or else when its bot was last known to run."""
        at = await reader.value(
            "SELECT value FROM meta WHERE key IN (:copied, 'last_seen') ORDER BY key != :copied",
            {"copied": COPIED_AT},
        )
        rows = await reader.all("SELECT name, seq FROM sqlite_sequence")
        return cls(at=at or now, last={row[0]: row[1] for row in rows})

    def follows(self, other: Self) -> bool:
        """Whether this is later than `other`, and accounts for all that happened in between."""
        ahead = all(self.last.get(table, 0) >= last for table, last in other.last.items())
        return ahead and self.at > other.at and self.last != {}


async def skip_past(tx: Transaction, known: Sequence[Numbering], now: float) -> Numbering:
    """Move every table's numbering past all that is known, and all that may have come after."""
    latest = [one for one in known if not any(other.follows(one) for other in known)]
    tables = await tx.column(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    )
    last = {
        table: max(
            one.last.get(table, 0) + LEAST_GAP + int(GAP_PER_SECOND * max(0, now - one.at))
            for one in latest
        )
        for table in tables
    }
    tx.run("DELETE FROM sqlite_sequence")
    tx.run_many("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", last.items())
    return Numbering(at=now, last=last)
