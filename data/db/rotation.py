"""Scheduled backups: when one is due, and which old ones go."""

import asyncio
import glob
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from data.db.backups import back_up
from data.db.schema import UnusableDatabase

_ABANDONED_SECONDS = 24 * 3600


def scheduled(database: Path, folder: Path) -> list[Path]:
    """Oldest first. Copies that the host made by hand have other names, and are never deleted."""
    return sorted(folder.glob(f"{glob.escape(database.stem)}-auto-????????-??????.db"))


def back_up_if_due(database: Path, folder: Path, every: float, kept: int) -> Path | None:
    """This blocks, so it is for a thread. No old copy goes until a new one has passed its check."""
    try:
        earlier = scheduled(database, folder)
        if any(0 <= time.time() - copy.stat().st_mtime < every for copy in earlier):
            return None
        folder.mkdir(parents=True, exist_ok=True)
        for draft in folder.glob(".copying-*"):  # The bot was killed in the middle of one.
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(draft)
        # A backup that filled the database's own disk would stop every match.
        if shutil.disk_usage(folder).free < 2 * database.stat().st_size:
            raise UnusableDatabase(f"{folder} has less room than twice the database's size.")
        target = folder / f"{database.stem}-auto-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
        asyncio.run(back_up(database, target))
        for old in [*earlier, target][:-kept]:
            old.unlink()
    except OSError as error:
        raise UnusableDatabase(f"{folder} can't be used for backups ({error}).") from None
    return target
