"""Copy the database to one file. This is safe while the bot runs."""

import argparse
import asyncio
import os
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.cli.options import declare_config, read_config
from data.db import backups


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "to",
        nargs="?",
        metavar="FILE_OR_FOLDER",
        help="where the copy goes (default: a dated file in the config's backup folder)",
    )
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    config = read_config(arguments)
    database = config.database
    target = Path(arguments.to) if arguments.to else config.backups
    if not arguments.to or arguments.to.endswith(("/", os.sep)) or target.is_dir():
        target = dated(target, database.stem, ".db")
    asyncio.run(backups.back_up(database, target))
    print(target)
    return 0


def dated(folder: Path, stem: str, suffix: str = "") -> Path:
    """A name that is not taken, and that sorts by time."""
    stem = f"{stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'_{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not name.exists())
