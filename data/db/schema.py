"""Opening, copying and migrating the file. SQLite's `user_version` is the last migration run."""

import logging
import sqlite3
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite

from data.db.connection import settings_for

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 35)

COPIED_AT = "copied_at"
"""The key in `meta` that marks a copy. A bot that starts on one treats it as restored."""

_APPLICATION_ID = int.from_bytes(b"BtlB")

MIGRATIONS = {
    int(path.name.partition("_")[0]): path
    for path in sorted((Path(__file__).parents[1] / "migrations").glob("*.sql"))
}


class UnusableDatabase(Exception):
    """The message tells the host what to do."""


def connect(path: Path, *, read_only: bool = False) -> aiosqlite.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableDatabase(
            f"Battleboard needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this "
            f"Python has {sqlite3.sqlite_version}. Upgrade the system, or install a newer Python."
        )
    settings = settings_for(path, read_only=read_only)
    # Tried first, as aiosqlite's own failure to open leaves a thread that outlives the loop.
    sqlite3.connect(**settings).close()
    return aiosqlite.connect(**settings)


async def format_of(connection: aiosqlite.Connection, path: Path) -> int:
    """0 for an empty file. Refuses one that this version must not write to."""
    ((version, application, tables),) = await connection.execute_fetchall(
        """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id"""
    )
    if version > max(MIGRATIONS):
        raise UnusableDatabase(
            f"{path} was written by a newer Battleboard (format {version}; this one reads up to "
            f"{max(MIGRATIONS)}). Upgrade Battleboard, or restore a backup."
        )
    if tables and application != _APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database, so it was left alone.")
    return int(version)


async def migrate(connection: aiosqlite.Connection, path: Path) -> None:
    """All the missing steps or none, and never without a copy of what was there."""
    version = await format_of(connection, path)
    steps = [file.read_text("utf-8") for number, file in MIGRATIONS.items() if number > version]
    if not steps:
        return
    if version:
        kept = path.with_name(f"{path.name}.format-{version}.backup")
        await write_copy(connection, kept)
        log.info("Upgrading the database to format %d. The old one is %s", max(MIGRATIONS), kept)
    stamps = f"PRAGMA user_version = {max(MIGRATIONS)}; PRAGMA application_id = {_APPLICATION_ID};"
    await connection.executescript("\n".join(["BEGIN;", *steps, stamps, "COMMIT;"]))


async def write_copy(connection: aiosqlite.Connection, target: Path) -> None:
    """One moment of a database as a single private file, which appears whole or not at all."""
    with TemporaryDirectory(prefix=".copying-", dir=target.parent) as folder:
        draft = Path(folder) / target.name
        async with connect(draft) as copy:
            await connection.backup(copy)
            await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
            mark = "INSERT OR IGNORE INTO meta (key, value) VALUES (?, ?)"
            await copy.execute_fetchall(mark, (COPIED_AT, time.time()))
        draft.chmod(0o600)
        draft.replace(target)
