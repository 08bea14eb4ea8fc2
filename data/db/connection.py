"""The writer's connection, which runs a whole batch of statements in one trip to its thread.

aiosqlite, which serves every other connection, makes a trip for each statement. A trip costs more
than most statements do, and a move would hold the writer's lock through half a dozen of them.
"""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Values = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Values]

BUSY_SECONDS = 1.0
"""How long a write waits for another program's lock. A player is waiting for the answer."""


class Many(list[Values]):
    """In place of a statement's values: it runs once for each of these."""


def settings_for(path: Path, *, read_only: bool = False) -> dict[str, Any]:
    """The arguments of `sqlite3.connect` and of `aiosqlite.connect`."""
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"
    return {"database": address, "uri": True, "timeout": BUSY_SECONDS, "isolation_level": None}


def run_all(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[sqlite3.Row]:
    """The last statement's rows. The first that fails stops the rest."""
    cursor = connection.cursor()
    for sql, values in statements:
        if isinstance(values, Many):
            cursor.executemany(sql, values)
        else:
            cursor.execute(sql, values)
    return cursor.fetchall()


class Writer:
    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(**settings_for(path), check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
        self._thread = ThreadPoolExecutor(1, "sqlite-writer")

    async def run_all(self, statements: Sequence[Statement]) -> list[sqlite3.Row]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, run_all, self._connection, statements)

    async def roll_back(self) -> None:
        """It is shielded, since a transaction left open would take in the next one's writes."""
        loop = asyncio.get_running_loop()
        await asyncio.shield(loop.run_in_executor(self._thread, self._connection.rollback))

    async def aclose(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()
