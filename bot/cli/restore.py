"""Put a backup in the database's place. The bot must be stopped."""

import argparse
import asyncio
from functools import partial
from pathlib import Path

from bot.cli.backup import dated
from bot.cli.options import declare_config, read_config
from bot.config import Config
from data import restore_notes
from data.db import backups
from data.store import erasures


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, which is only read")
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    config = read_config(arguments)
    # If the database's path is a symbolic link, replace the file that it points to.
    database = config.database.resolve()
    aside = dated(database.parent, f"{database.name}.replaced")
    make_safe = partial(_make_safe, config, arguments.file)
    replaced = asyncio.run(backups.restore(arguments.file, database, aside, make_safe))
    print(f"Restored {database} from {arguments.file}.")
    if replaced:
        print(f"The database that was there is now {aside}.")
    return 0


# Nothing else runs on this event loop, so blocking file calls delay no match.
async def _make_safe(config: Config, backup: Path, copy: Path) -> None:
    """The bot's own code does the work, on the copy, and never connects to Discord."""
    # Imported here, since discord.py takes longer to load than most commands take to run.
    from bot.client import Battleboard
    from bot.durations import now
    from bot.operations.recovery import recover

    files = config.restore_notes
    notes = restore_notes.read([*files, backup.with_name(files[0].name)])
    notes |= await restore_notes.in_database(config.database, now())
    notes |= await restore_notes.in_database(backup, now())
    async with Battleboard(config.model_copy(update={"database": copy})) as bot:
        await bot.tasks.stop()
        await bot.prepare()
        applied = len(notes.erasures - await erasures.fingerprints(bot.db.read))
        restore_notes.add(files, await recover(bot, notes))
    print(f"Deletions of members' data since the backup, made again: {applied:,}.")
