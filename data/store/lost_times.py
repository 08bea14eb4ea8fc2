"""The stretches of play that restores have taken back.

A restored match counts its lost turns again, so a button or a typed move from such a stretch can
be told from a new one only by its time.
"""

import json
from dataclasses import dataclass

from data.db.database import Reader, Transaction
from data.store import meta

_KEY = "lost_times"


@dataclass(frozen=True)
class LostTimes:
    spans: tuple[tuple[float, float], ...] = ()

    def __contains__(self, moment: float) -> bool:
        return any(start < moment < end for start, end in self.spans)


async def load(reader: Reader) -> LostTimes:
    stored = json.loads(await meta.recall(reader, _KEY) or "[]")
    return LostTimes(tuple((start, end) for start, end in stored))


async def add(tx: Transaction, start: float, end: float) -> None:
    meta.remember(tx, _KEY, json.dumps([*(await load(tx)).spans, (start, end)]))
