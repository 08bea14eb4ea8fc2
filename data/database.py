"""The SQLite file: one writer that takes turns, and one reader that sees only commits."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import aiosqlite
from filelock import FileLock, Timeout

from data.schema import UnusableDatabase, connect, migrate

Row = sqlite3.Row
Values = Sequence[Any] | Mapping[str, Any]
Statement = tuple[str, Values]


class StoreFailed(Exception):
    """The disk refused. The transaction was rolled back."""


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Be the only Battleboard on a database. The system drops the claim if the process dies."""
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise UnusableDatabase(
            f"Another Battleboard is using {path}. Stop it first, "
            'or set "database" in the config to another file.'
        ) from None
    try:
        yield
    finally:
        lock.release()


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    async def all(self, sql: str, values: Values = ()) -> list[Row]:
        # Or a rush of reads would end together, and all their callers run without a break.
        async with self._turn:
            return await self._send([(sql, values)])

    async def _send(self, statements: list[Statement]) -> list[Row]:
        """The last statement's rows. A trip to the connection's thread costs more than most
        statements do, and aiosqlite has no public call that takes several."""
        connection: Any = self._connection

        def execute() -> Any:
            return [connection._conn.execute(*each).fetchall() for each in statements][-1]

        try:
            rows: list[Row] = await connection._execute(execute)
        except sqlite3.DatabaseError as error:
            # A mistake in the SQL is ours, and must not pass for the disk's.
            ours = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
            if ours or type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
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
        self._committers: WeakSet[asyncio.Task[Any]] = WeakSet()
        self.on_write: Callable[[bool], object] = lambda saved: None
        """Told of each transaction that reached the disk, and of each that the disk refused."""

    async def open(self) -> None:
        """Claim the file for this process, and bring it up to date."""
        try:
            async with AsyncExitStack() as held:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(claim(self.path))
                writer = await held.enter_async_context(connect(self.path))
                await migrate(writer, self.path)
                for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                    await writer.execute_fetchall(f"PRAGMA {pragma}")
                await writer.execute_fetchall("PRAGMA secure_delete = ON")
                reader = await held.enter_async_context(connect(self.path))
                writer.row_factory = reader.row_factory = Row
                self._held = held.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f'{self.path} can\'t be opened ({error}). Check "database" in the config.'
            ) from None
        self._writer, self.read = writer, Reader(reader)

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
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._writer.rollback()
                if isinstance(error, StoreFailed):
                    self.on_write(False)
                raise
        if task := asyncio.current_task():
            self._committers.add(task)
        self.on_write(True)
        for callback in tx.on_commit:
            callback()

    def changed_by_this_task(self) -> bool:
        """Whether the running handler has committed anything, so that it has taken effect."""
        return asyncio.current_task() in self._committers
