"""What a hosted bot does besides play: it reports its health, and backs itself up."""

import asyncio
import logging
import os
import socket
import time
from contextlib import suppress

from bot import privacy
from bot.client import Battleboard
from bot.durations import HOUR, MINUTE
from bot.operations.health import BEAT_SECONDS, Report, path_for
from data.db.database import StoreFailed
from data.db.rotation import back_up_if_due
from data.db.schema import UnusableDatabase

log = logging.getLogger(__name__)

FIRST_BACKUP_AFTER = MINUTE
"""So that a start is not slowed, and a bot that keeps crashing makes none."""
BACKUP_LOOKS_EVERY = 10 * MINUTE


class Caretaker:
    def __init__(self, bot: Battleboard) -> None:
        self._bot = bot
        self._backup_failure: str | None = None

    def start(self) -> None:
        self._bot.tasks.spawn(self._keep_reporting())
        if self._bot.config.backup_hours:
            self._bot.tasks.spawn(self._keep_backing_up())

    async def open_database(self) -> None:
        """A migration can outlast systemd's watchdog, so that is fed meanwhile."""
        opening = asyncio.create_task(self._bot.open_database())
        while not opening.done():
            _tell_systemd("WATCHDOG=1\nSTATUS=Opening the database.")
            await asyncio.wait([opening], timeout=BEAT_SECONDS)
        opening.result()

    async def report(self) -> None:
        fault = None
        if not self._bot.connected:
            fault = "It is not connected to Discord."
        elif not self._bot.clocks.running:
            fault = "Its database is refusing writes, so the clocks wait."
        report = Report(at=time.time(), fault=fault, warning=self._backup_failure)
        _tell_systemd(f"WATCHDOG=1\nSTATUS={fault or 'Healthy.'}")
        with suppress(OSError):  # A stale report also reads as unhealthy.
            await asyncio.to_thread(report.write, self._bot.config.database)

    async def back_up(self) -> None:
        config = self._bot.config
        schedule = config.backup_hours * HOUR, config.backups_kept
        try:
            await privacy.note_erasures(self._bot)  # The folder may have been away at an erasure.
            made = await asyncio.to_thread(
                back_up_if_due, config.database, config.backups, *schedule
            )
        except (UnusableDatabase, StoreFailed) as problem:
            self._backup_failure = f"The scheduled backup failed: {problem}"
            log.error("%s", self._backup_failure)
        else:
            self._backup_failure = None
            if made:
                log.info("Backed up to %s", made)

    async def _keep_reporting(self) -> None:
        try:
            while True:
                await self.report()
                await asyncio.sleep(BEAT_SECONDS)
        finally:
            with suppress(OSError):
                path_for(self._bot.config.database).unlink()

    async def _keep_backing_up(self) -> None:
        await asyncio.sleep(FIRST_BACKUP_AFTER)
        while True:
            await self.back_up()
            await asyncio.sleep(HOUR if self._backup_failure else BACKUP_LOOKS_EVERY)


def _tell_systemd(news: str) -> None:
    """Its watchdog hears only that the event loop turns. A restart would cure no other fault."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.setblocking(False)
            manager.sendto(news.encode(), "\0" + address[1:] if address[0] == "@" else address)
