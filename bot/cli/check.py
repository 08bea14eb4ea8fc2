"""Check the config, content and database, replay every match, and add up ladders and sheets."""

import argparse
import asyncio
import sys
from pathlib import Path

from tqdm import tqdm

from bot.cli.options import declare_config, read_config
from bot.ledger import rebuild
from data import audit
from data.contents import load_content
from data.db import backups
from rules.catalog import GAMES
from rules.values import Refused


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a backup to check in the bot's place"
    )
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    config = read_config(arguments)
    print("Config: fine.")
    sound = True
    for game_id, game in GAMES.items():
        try:
            load_content(game, config.content.get(game_id))
        except Refused as problem:
            sound = _complain(str(problem))
    if sound:
        print(f"Content: fine for all {len(GAMES)} games.")
    if arguments.file or config.database.exists():
        sound &= asyncio.run(_check_database(arguments.file or config.database))
    else:
        print(f"Database: none yet. The bot's first start creates {config.database}.")
    return 0 if sound else 1


async def _check_database(path: Path) -> bool:
    async with backups.scratch_copy(path) as copy:
        faults = await audit.orphans(copy.read)
        match_ids = await audit.match_ids(copy.read)
        for match_id in tqdm(match_ids, unit=" matches", leave=False, disable=None):
            if fault := await audit.fault_in_match(copy.read, match_id):
                faults.append(f"Match #{match_id} {fault}.")
        faults += await rebuild.faults(copy.read)
        faults += await audit.faults_in_games(copy.read)
        queued = await audit.queued_posts(copy.read)
    if faults:
        return _complain("\n".join(f"{path}: {fault}" for fault in faults))
    print(f"Database: fine. Matches replayed: {len(match_ids):,}. Posts still to send: {queued:,}.")
    return True


def _complain(problem: str) -> bool:
    print(problem, file=sys.stderr)
    return False
