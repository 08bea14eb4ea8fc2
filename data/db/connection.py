"""An aiosqlite connection that can run many statements in one trip to its thread."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

import aiosqlite

Values = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Values]


class _Batch(list[Statement]):
    """Stands in the place of one statement's values."""


class Batching(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if not isinstance(parameters, _Batch):
            return super().execute(sql, parameters)
        cursor = self.cursor()
        for statement in parameters:
            cursor.execute(*statement)
        return cursor


class Connection(aiosqlite.Connection):
    def __init__(self, opened: Batching) -> None:
        super().__init__(lambda: opened, iter_chunk_size=64)


async def run_all(
    connection: aiosqlite.Connection, statements: Sequence[Statement]
) -> list[sqlite3.Row]:
    """The last statement's rows. The first that fails stops the rest.

    A trip to the connection's thread costs more than most statements do.
    """
    if isinstance(connection, Connection):
        return list(await connection.execute_fetchall("", _Batch(statements)))
    results = [await connection.execute_fetchall(*statement) for statement in statements]
    return list(results[-1])
