"""Put a backup in the database's place. The bot must be stopped."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.backup import dated
from bot.cli.options import declare_config, read_config
from data.db import backups


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, which is only read")
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    # If the database's path is a symbolic link, replace the file that it points to.
    database = read_config(arguments).database.resolve()
    aside = dated(database.parent, f"{database.name}.replaced")
    replaced = asyncio.run(backups.restore(arguments.file, database, aside))
    print(f"Restored {database} from {arguments.file}.")
    if replaced:
        print(f"The database that was there is now {aside}.")
    return 0
