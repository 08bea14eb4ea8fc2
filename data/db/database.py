"""The SQLite file: one writer that takes turns, and one reader that sees only commits."""

import asyncio
import sqlite3
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import (
    AsyncExitStack,
    aclosing,
    asynccontextmanager,
    closing,
    contextmanager,
    suppress,
)
from contextvars import ContextVar
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

import aiosqlite
from filelock import FileLock, Timeout

from data.db.connection import Many, Statement, Values, Writer
from data.db.schema import UnusableDatabase, connect, migrate

Row = sqlite3.Row
Send = Callable[[Sequence[Statement]], Awaitable[list[Row]]]
"""Runs statements, and returns the last one's rows."""
Job = Callable[["Transaction"], Awaitable[object] | None]
"""Work for a transaction that is yet to open. It is a coroutine only if it has to read."""
T = TypeVar("T")

_LOOK_UPS_A_PASS = 4
"""As many as one click makes."""

REWRITTEN_AT_ONCE = 8 * 2**20
"""Bytes. Rewriting a file of this size takes about a tenth of a second."""
_UNPURGED = "unpurged"
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")

_ENCLOSING: ContextVar["Transaction | None"] = ContextVar("enclosing", default=None)
"""The transaction that the running code is inside. A task inherits its creator's."""


class NestedTransaction(RuntimeError):
    """Transactions take turns, so the inner one would wait for the outer for ever."""


class StoreFailed(Exception):
    """The disk refused. The transaction was rolled back."""


def from_row(kind: type[T], row: Row) -> T:
    """A dataclass from the columns that have its fields' names."""
    return kind(**{field.name: row[field.name] for field in fields(kind)})  # type: ignore[arg-type]


async def paced(items: Iterable[T], every: int = 200) -> AsyncIterator[T]:
    """For work on the event loop that grows with what is stored. Others get a turn in between."""
    for number, item in enumerate(items, 1):
        yield item
        if number % every == 0:
            await asyncio.sleep(0)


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


def through(connection: aiosqlite.Connection) -> Send:
    async def send(statements: Sequence[Statement]) -> list[Row]:
        results = [await connection.execute_fetchall(*statement) for statement in statements]
        return list(results[-1])

    return send


class Reader:
    def __init__(self, send: Send) -> None:
        self._run_all = send
        self._turn = asyncio.Lock()

    async def all(self, sql: str, values: Values = ()) -> list[Row]:
        # One at a time: a rush of reads that ended together would run all their callers at once,
        # and stall the event loop.
        async with self._turn:
            return await self._send([(sql, values)])

    async def _send(self, statements: list[Statement]) -> list[Row]:
        try:
            return await self._run_all(statements)
        except sqlite3.DatabaseError as error:
            # A mistake in the SQL is ours, and must not pass for the disk's.
            ours = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
            if ours or type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            raise StoreFailed(str(error)) from error

    async def one(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(await self.all(sql, values)), None)

    async def by_key(self, sql: str, values: Values = ()) -> Row | None:
        """Like `one`, for a statement that finds its few rows by index and so is always quick."""
        return await self.one(sql, values)

    async def value(self, sql: str, values: Values = ()) -> Any:
        row = await self.one(sql, values)
        return None if row is None else row[0]

    async def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in await self.all(sql, values)]


class _Committed(Reader):
    """A look-up by key runs on the event loop. It takes less of the loop's time than a trip to a
    thread would, and never waits behind another member's long query."""

    def __init__(self, connection: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        super().__init__(through(connection))
        self._direct = direct
        self._direct_turn = asyncio.Lock()
        self._looked_up = 0

    def _begin_pass(self) -> None:
        self._looked_up = 0

    async def by_key(self, sql: str, values: Values = ()) -> Row | None:
        # A rush of callers that all went on at once would stall the loop, so a pass takes a few.
        if self._direct_turn.locked() or self._looked_up >= _LOOK_UPS_A_PASS:
            async with self._direct_turn:
                await asyncio.sleep(0)
        if not self._looked_up:
            asyncio.get_running_loop().call_soon(self._begin_pass)
        self._looked_up += 1
        try:
            return next(iter(self._direct.execute(sql, values).fetchall()), None)
        except sqlite3.Error:  # The thread can wait for a lock, and says what else is wrong.
            return await self.one(sql, values)


class Transaction(Reader):
    """Reads here see this transaction's own writes.

    Writes wait, and go to SQLite with the next read or the commit, which raises their errors.
    """

    def __init__(self, writer: Writer) -> None:
        super().__init__(writer.run_all)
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

    def run(self, sql: str, values: Values = ()) -> None:
        self._unsent.append((sql, values))

    def run_many(self, sql: str, rows: Iterable[Values]) -> None:
        if many := Many(rows):
            self.run(sql, many)

    def insert(self, table: str, row: Mapping[str, Any], *, replace: bool = False) -> None:
        """One row, by column name. The names are SQL, so they never come from a member."""
        verb = "INSERT OR REPLACE" if replace else "INSERT"
        places = ", ".join(f":{name}" for name in row)
        self.run(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({places})", row)

    async def do(self, job: Job) -> None:
        if reading := job(self):
            await reading

    @asynccontextmanager
    async def savepoint(self) -> AsyncIterator[None]:
        """An exception undoes only this block's writes, unless it was the disk that failed."""
        await self.all("SAVEPOINT part")
        callbacks = len(self.on_commit)
        try:
            yield
            await self.all("RELEASE part")
        except StoreFailed:
            raise
        except Exception:
            self._unsent, self._failed = [("ROLLBACK TO part", ()), ("RELEASE part", ())], False
            del self.on_commit[callbacks:]
            raise


class Database:
    read: Reader

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: Writer | None = None
        self._turn = asyncio.Lock()
        self._last_in_line = asyncio.Lock()
        self._open: Transaction | None = None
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
                async with connect(self.path) as migrating:
                    await migrate(migrating, self.path)
                writer = await held.enter_async_context(aclosing(Writer(self.path)))
                for pragma in _PRAGMAS:
                    await writer.run_all([(f"PRAGMA {pragma}", ())])
                reader = await held.enter_async_context(connect(self.path))
                direct = sqlite3.connect(self.path, timeout=0, isolation_level=None)
                held.enter_context(closing(direct))
                reader.row_factory = direct.row_factory = Row
                self._held = held.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f'{self.path} can\'t be opened ({error}). Check "database" in the config.'
            ) from None
        self._writer, self.read = writer, _Committed(reader, direct)
        if await self.read.one("SELECT 1 FROM meta WHERE key = ?", (_UNPURGED,)):
            await self._clear_traces(rewrite=True)

    def check_not_in_transaction(self) -> None:
        if self._open is not None and _ENCLOSING.get() is self._open:
            raise NestedTransaction("A transaction is already open here. Pass its `tx` on.")

    async def close(self) -> None:
        self.check_not_in_transaction()
        async with self._turn:
            self._writer = None
            await self._held.aclose()

    async def purge(self) -> None:
        """Remove the old copies of deleted rows from the write-ahead log and from the file.

        `secure_delete` misses those that SQLite leaves behind when it moves rows between pages,
        so the file is rewritten. That would hold up moves in a large one, which waits for a start.
        """
        async with self.transaction() as tx:
            tx.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, 1)", (_UNPURGED,))
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        await self._clear_traces(rewrite=await self.read.value(size) <= REWRITTEN_AT_ONCE)

    async def _clear_traces(self, *, rewrite: bool) -> None:
        async with self._turn:
            if self._writer is None:
                return
            writer = Reader(self._writer.run_all)
            if rewrite:
                with suppress(StoreFailed):  # The disk may lack the room. A start tries again.
                    await writer.all("VACUUM")
                    await writer.all("DELETE FROM meta WHERE key = ?", (_UNPURGED,))
            await writer.all("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All of it is on disk when the block ends, or none of it."""
        self.check_not_in_transaction()
        async with self._turn:
            if self._writer is None:
                raise StoreFailed("the database is closed")
            tx = self._open = Transaction(self._writer)
            _ENCLOSING.set(tx)
            try:
                yield tx
                await tx.all("COMMIT")
            except BaseException as error:
                with suppress(sqlite3.Error):
                    await self._writer.roll_back()
                if isinstance(error, StoreFailed):
                    self.on_write(False)
                raise
            finally:
                self._open = None
        if task := asyncio.current_task():
            self._committers.add(task)
        self.on_write(True)
        for callback in tx.on_commit:
            callback()

    @asynccontextmanager
    async def last_in_line(self) -> AsyncIterator[None]:
        """For a brief step that nobody's screen is waiting for, such as a clock's or a post's.

        Such steps go one at a time, each after the writes that are waiting when its turn comes.
        A move therefore waits for one of them at most, and a busy bot still gets to them all.
        """
        async with self._last_in_line:
            await asyncio.sleep(0)
            async with self._turn:
                pass
            yield

    def changed_by_this_task(self) -> bool:
        """Whether the running handler has committed anything, so that it has taken effect."""
        return asyncio.current_task() in self._committers
