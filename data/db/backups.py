"""Copies of the database, taken while the bot runs, and putting one back."""

# This runs from the command line or in its own thread, so blocking file calls delay no match.
# ruff: noqa: ASYNC240

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite

from data.db.database import Database, claim
from data.db.schema import UnusableDatabase, connect, format_of, write_copy

COMPANIONS = ("-wal", "-shm", "-journal")
"""Part of the database that they sit beside. Left beside another, they would corrupt it."""


async def back_up(source: Path, target: Path) -> None:
    """Write a copy that has passed SQLite's own check. `source` is only read."""
    if target.exists():
        raise UnusableDatabase(f"{target} already exists, and a backup never replaces a file.")
    try:
        async with reading(source) as connection:
            target.parent.mkdir(parents=True, exist_ok=True)
            await write_copy(connection, target)
        async with connect(target, read_only=True) as copy:
            ((verdict,),) = await copy.execute_fetchall("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
    except (OSError, sqlite3.OperationalError) as error:
        raise UnusableDatabase(f"{source} can't be copied to {target} ({error}).") from None
    except sqlite3.DatabaseError as error:
        target.unlink(missing_ok=True)
        raise UnusableDatabase(
            f"{source} is damaged ({error}). Restore a good backup with battleboard restore."
        ) from None


@asynccontextmanager
async def scratch_copy(source: Path) -> AsyncIterator[Database]:
    """One moment of a database, as this version would open it, to throw away afterwards."""
    with TemporaryDirectory(prefix="battleboard-") as folder:
        copy = Database(Path(folder) / "copy.db")
        await back_up(source, copy.path)
        await copy.open()
        try:
            yield copy
        finally:
            await copy.close()


async def restore(
    backup: Path, live: Path, aside: Path, make_safe: Callable[[Path], Awaitable[None]]
) -> bool:
    """Make `backup` the live database. True if there was one, which is now at `aside`.

    `make_safe` is given the new file before anything is replaced.
    """
    try:
        live.parent.mkdir(parents=True, exist_ok=True)
        with claim(live), TemporaryDirectory(prefix=".restoring-", dir=live.parent) as folder:
            fresh = Path(folder) / live.name
            await back_up(backup, fresh)
            if aside.exists():
                raise FileExistsError(f"{aside} is in the way")
            await make_safe(fresh)
            replaced = live.exists()
            for suffix in ("", *COMPANIONS):
                if (old := live.with_name(live.name + suffix)).exists():
                    old.rename(aside.with_name(aside.name + suffix))
            fresh.rename(live)
            if replaced:
                aside.touch()  # It expires as a backup that was made now would.
    except OSError as error:
        raise UnusableDatabase(f"{live} can't be replaced ({error}).") from None
    return replaced


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    async with connect(path, read_only=True) as connection:
        if not await format_of(connection, path):
            raise UnusableDatabase(f"{path} is empty.")
        yield connection
