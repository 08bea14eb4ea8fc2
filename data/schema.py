"""Numbered migrations. SQLite's `user_version` is the last one applied."""

from pathlib import Path

import aiosqlite

MIGRATIONS = {
    int(path.name.partition("_")[0]): path
    for path in sorted((Path(__file__).parent / "migrations").glob("*.sql"))
}


class UnusableDatabase(Exception):
    """The message tells the host what to do."""


async def migrate(connection: aiosqlite.Connection, path: Path) -> None:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > max(MIGRATIONS):
        raise UnusableDatabase(
            f"{path} was written by a newer Battleboard (format {version}; this one reads up to "
            f"{max(MIGRATIONS)}). Upgrade Battleboard, or restore a backup."
        )
    steps = [file.read_text("utf-8") for number, file in MIGRATIONS.items() if number > version]
    if not steps:
        return
    if version:
        async with aiosqlite.connect(f"{path}.format-{version}.backup") as backup:
            await connection.backup(backup)
    script = "\n".join(["BEGIN;", *steps, f"PRAGMA user_version = {max(MIGRATIONS)};", "COMMIT;"])
    await connection.executescript(script)
