"""The SQLite file: one writer that takes turns, and one reader that sees only commits."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from data.schema import UnusableDatabase, migrate

Row = sqlite3.Row
Values = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Values]

BUSY_SECONDS = 1.0
"""How long a write waits for another program's lock. A player is waiting for the answer."""


class StoreFailed(Exception):
    """The disk refused. The transaction was rolled back."""


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, values: Values = ()) -> list[Row]:
        return await self._send([(sql, values)])

    async def _send(self, statements: list[Statement]) -> list[Row]:
        """The last statement's rows. A trip to the connection's thread costs more than most
        statements do, and aiosqlite has no public call that takes several."""
        connection: Any = self._connection

        def execute() -> Any:
            return [connection._conn.execute(*each).fetchall() for each in statements][-1]

        try:
            rows: list[Row] = await connection._execute(execute)
        except sqlite3.OperationalError as error:
            raise StoreFailed(str(error)) from error
        return rows

    async def one(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(await self.all(sql, values)), None)

    async def value(self, sql: str, values: Values = ()) -> Any:
        row = await self.one(sql, values)
        return None if row is None else row[0]

    async def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in await self.all(sql, values)]


class Transaction(Reader):
    """Reads here see this transaction's own writes.

    Writes wait, and go to SQLite with the next read or the commit, which raises their errors.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.on_commit: list[Callable[[], object]] = []
        self._unsent: list[Statement] = [("BEGIN IMMEDIATE", ())]
        self._failed = False

    async def all(self, sql: str, values: Values = ()) -> list[Row]:
        if self._failed:  # A caller that caught the error must not commit half of its writes.
            raise StoreFailed("an earlier statement in this transaction failed")
        statements, self._unsent = [*self._unsent, (sql, values)], []
        try:
            return await self._send(statements)
        except BaseException:
            self._failed = True
            raise

    async def run(self, sql: str, values: Values = ()) -> None:
        self._unsent.append((sql, values))

    async def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        self._unsent += [(sql, values) for values in rows]


class Database:
    read: Reader

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: aiosqlite.Connection | None = None
        self._turn = asyncio.Lock()
        self._held = AsyncExitStack()

    async def open(self) -> None:
        """Claim the file for this process, and bring it up to date."""
        try:
            async with AsyncExitStack() as held:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                claim = f"{self.path.resolve()}.lock"
                held.enter_context(FileLock(claim, 0, thread_local=False, is_singleton=True))
                writer = await held.enter_async_context(self._connect())
                await migrate(writer, self.path)
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                    await writer.execute_fetchall(f"PRAGMA {pragma}")
                await writer.execute_fetchall("PRAGMA secure_delete = ON")
                reader = await held.enter_async_context(self._connect())
                writer.row_factory = reader.row_factory = Row
                self._held = held.pop_all()
        except Timeout:
            raise UnusableDatabase(
                f"Another Battleboard is using {self.path}. Stop it first, "
                'or set "database" in the config to another file.'
            ) from None
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f'{self.path} can\'t be opened ({error}). Check "database" in the config.'
            ) from None
        self._writer, self.read = writer, Reader(reader)

    def _connect(self) -> aiosqlite.Connection:
        return aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)

    async def close(self) -> None:
        async with self._turn:
            self._writer = None
            await self._held.aclose()

    async def purge(self) -> None:
        """Empty the write-ahead log, which still holds old copies of deleted rows."""
        async with self._turn:
            if self._writer:
                await Reader(self._writer).all("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of it is on disk when the block ends, or none of it. Never nest these."""
        async with self._turn:
            if self._writer is None:
                raise StoreFailed("the database is closed")
            tx = Transaction(self._writer)
            try:
                yield tx
                await tx.all("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                raise
        for callback in tx.on_commit:
            callback()
