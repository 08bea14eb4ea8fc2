"""Scheduled backups: when one is due, and which old ones go."""

import asyncio
import glob
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from data.db.backups import COMPANIONS, back_up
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
        _expire_set_aside(database, scheduled(database, folder), every, kept)
    except OSError as error:
        raise UnusableDatabase(f"{folder} can't be used for backups ({error}).") from None
    return target


def _expire_set_aside(database: Path, copies: list[Path], every: float, kept: int) -> None:
    """What an upgrade or a restore left beside the database lasts as long as a backup would."""
    oldest = time.time() - every * kept
    if len(copies) >= kept:
        oldest = max(oldest, copies[0].stat().st_mtime)
    for beside, kind in ((database, "format-*.backup"), (database.resolve(), "replaced-*[0-9]")):
        for copy in beside.parent.glob(f"{glob.escape(beside.name)}.{kind}"):
            if copy.is_file() and copy.stat().st_mtime < oldest:
                for suffix in (*COMPANIONS, ""):
                    copy.with_name(copy.name + suffix).unlink(missing_ok=True)
