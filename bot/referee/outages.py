"""Servers that players can't reach: those that are down, and those that have removed the bot."""

import asyncio
import logging

import discord

from bot.referee.clocks import RETRY_SECONDS, Clocks
from bot.tasks import Tasks
from data.db.database import Database, StoreFailed
from data.store import deadlines

log = logging.getLogger(__name__)


class Outages:
    """It compares Discord's cache with what is stored, and trusts no single event:
    `guild_available` also fires at every start, and nothing fires for what the bot missed."""

    def __init__(self, client: discord.Client, db: Database, clocks: Clocks, tasks: Tasks) -> None:
        self._client = client
        self._db = db
        self._clocks = clocks
        self._tasks = tasks
        self._turn = asyncio.Lock()
        self._retry: asyncio.TimerHandle | None = None
        self._last_session: dict[int, list[discord.Role]] = {}
        self._old_roles: dict[int, discord.Role] = {}
        """Each server's @everyone role as an earlier session had it. discord.py builds it anew
        for a server that is listed again, and leaves a server that is not in its cache."""

    def session_broke(self, shard_id: int) -> None:
        roles = (g.default_role for g in self._client.guilds if g.shard_id == shard_id)
        self._last_session[shard_id] = list(filter(None, roles))

    def session_began(self, shard_id: int) -> None:
        self._old_roles |= {role.id: role for role in self._last_session.pop(shard_id, ())}

    async def review(self) -> None:
        """Stop the clocks of each server that is down, and restart those of the rest."""
        try:
            async with self._turn:
                held = await deadlines.held_servers(self._db.read)
                down = {g.id for g in self._client.guilds if g.unavailable and self._has(g.id)}
                for guild_id in down - held:
                    log.warning("Server %d is unavailable, so its clocks wait", guild_id)
                    await self._clocks.hold_server(guild_id)
                # Releasing a server while all clocks are held would give its time back twice.
                for guild_id in held - down if self._clocks.running else ():
                    await self._clocks.release_server(guild_id)
                if held - down and not self._clocks.running:
                    self._review_later()
        except StoreFailed as error:
            log.warning("A server's outage can't be recorded yet: %s", error)
            self._review_later()

    def _review_later(self) -> None:
        def retry() -> None:
            self._retry = None
            self._tasks.spawn(self.review())

        self._retry = self._retry or self._tasks.later(RETRY_SECONDS, retry)

    async def find_removals(self) -> None:
        """Do what would have been done at the time, for each removal that the bot slept through."""
        for guild_id in await deadlines.playing_servers(self._db.read):
            if not self._has(guild_id):
                log.info("The bot is no longer on server %d, so its matches pause", guild_id)
                self._client.dispatch("guild_remove", discord.Object(guild_id))

    def _has(self, guild_id: int) -> bool:
        guild, old = self._client.get_guild(guild_id), self._old_roles.get(guild_id)
        return guild is not None and (old is None or guild.default_role is not old)
