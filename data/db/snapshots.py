"""Reading the database from a worker process, so that only the outcome has to travel."""

import asyncio
import sqlite3
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from data.db.connection import Statement, run_all, settings_for
from data.db.database import Reader, Row

P = ParamSpec("P")
T = TypeVar("T")


def read(
    path: Path,
    work: Callable[Concatenate[Reader, P], Coroutine[Any, Any, T]],
    *arguments: P.args,
    **options: P.kwargs,
) -> T:
    """Run `work` with a reader that sees one moment, and that holds up no writer."""
    with closing(sqlite3.connect(**settings_for(path, read_only=True))) as connection:
        connection.row_factory = sqlite3.Row
        connection.execute("BEGIN")

        async def send(statements: Sequence[Statement]) -> list[Row]:
            return run_all(connection, statements)

        return asyncio.run(work(Reader(send), *arguments, **options))
