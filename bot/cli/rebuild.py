"""Compute the ladders and the sheets again from their records. The bot must be stopped."""

import argparse
import asyncio
from pathlib import Path

from bot.cli.options import declare_config, read_config
from bot.durations import now
from bot.ledger.rebuild import rebuild
from data import audit
from data.db.database import Database
from data.db.schema import UnusableDatabase
from data.store import ledger


def declare(parser: argparse.ArgumentParser) -> None:
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    path = read_config(arguments).database
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    ladders, sheets = asyncio.run(_rebuild_all(path))
    print(f"Ladders rebuilt from the ledger: {ladders:,}.")
    if sheets:
        print(f"Sheets repaired from their histories: {sheets:,}.")
    return 0


async def _rebuild_all(path: Path) -> tuple[int, int]:
    db = Database(path)
    await db.open()
    try:
        async with db.transaction() as tx:
            ladders = await ledger.ladders(tx)
            for guild_id, game in ladders:
                await rebuild(tx, guild_id, game)
            sheets = await audit.repair_games(tx, now())
    finally:
        await db.close()
    return len(ladders), sheets
