"""The yardstick: a bare discord.py bot whose button does one durable insert and answers."""

import gc
from contextlib import asynccontextmanager

import aiosqlite
import discord

from tests.bench.wire import Wire

_BUTTON = [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go"}]}]
_LOG_PAGES = 1000


class BareBot(discord.AutoShardedClient):
    def __init__(self, db):
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.db = db

    async def on_interaction(self, interaction):
        await self.db.execute("INSERT INTO clicks VALUES (?)", (interaction.user.id,))
        await interaction.response.send_message("Saved.", ephemeral=True)


class Baseline:
    @classmethod
    @asynccontextmanager
    async def running(cls, folder):
        async with aiosqlite.connect(folder / "baseline.db", isolation_level=None) as db:
            await db.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                CREATE TABLE IF NOT EXISTS clicks (user_id INTEGER);"""
            )
            # Commits are slower until the write-ahead log has grown to its full size.
            await db.executemany("INSERT INTO clicks VALUES (?)", [(0,)] * _LOG_PAGES)
            wire = Wire()
            await wire.connect(BareBot(db))
            # As the bot does. Walking all that this process has imported would slow the yardstick.
            gc.collect()
            gc.freeze()
            yield cls(wire)

    def __init__(self, wire):
        self.wire = wire
        self._user_id = wire.member("Ada")
        self._message = wire.backend.create_message(
            wire.channel.id, wire.backend.bot_user.id, "Press it.", components=_BUTTON
        )

    def click(self):
        return self.wire.click(self._user_id, self._message, "go")
