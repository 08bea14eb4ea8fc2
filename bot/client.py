"""The bot: a Discord client that owns the referee and loads the cogs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot import workers
from bot.adapter import AnyAdapter
from bot.availability import leave_out_commands
from bot.config import Config, load_config
from bot.delivery.command_sync import sync_commands
from bot.delivery.outbox import Outbox
from bot.delivery.overrides import Overrides
from bot.delivery.pacing import Pacer
from bot.durations import DAY, MINUTE
from bot.members.names import Names
from bot.members.presence import still_moderates
from bot.members.rates import Counts
from bot.moderation.moderators import Moderation
from bot.referee.clocks import Clocks
from bot.referee.lobby import Lobby
from bot.referee.outages import Outages
from bot.referee.overdue import OverdueTurns
from bot.referee.referee import Referee
from bot.referee.reminders import ReminderService
from bot.routing import MODERATED, Router, Tree
from bot.tasks import Tasks
from bot.typed.listener import Listener
from data.contents import Contents, load_content
from data.db.database import Database
from data.store import deadlines, unshown
from rules.catalog import GAMES

log = logging.getLogger(__name__)

PERMISSIONS = {
    "view_channel": "No match can be posted or read here.",
    "send_messages": "No match can be posted here.",
    "embed_links": "Boards are plain text, without pictures.",
    "attach_files": "Boards have no pictures.",
    "read_message_history": "Posts typed while the bot was offline are missed.",
    "create_public_threads": "Matches stay in the channel.",
    "send_messages_in_threads": "Matches stay in the channel.",
    "manage_messages": "Outsiders' posts on a policed board are warned about but not removed.",
}
"""Every permission that the bot uses, and what happens without it."""

EXTENSIONS = sorted(
    f"cogs.{package.name}.extension"
    for package in files("cogs").iterdir()
    if package.joinpath("extension.py").is_file()
)


class Battleboard(commands.AutoShardedBot):
    def __init__(self, config: Config) -> None:
        super().__init__(
            command_prefix=[],
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, messages=True, message_content=config.message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            # A longer wait is raised, for the outbox to sit out. discord.py also refuses any
            # request whose rate-limit window is longer, and that of new threads is five minutes.
            max_ratelimit_timeout=10 * MINUTE,
            http_trace=Pacer().trace(),
        )
        self.config = config
        self.content = Contents(
            (game_id, load_content(game, config.content.get(game_id)))
            for game_id, game in GAMES.items()
        )
        self.db = Database(config.database)
        self.tasks = Tasks()
        self.clocks = Clocks(self.db, self.tasks)
        self.outbox = Outbox(
            self,
            self.db,
            self.tasks,
            lambda match: self.referee.moved_post(match),
            self.clocks.expect,
        )
        self.moderation = Moderation(self.db, self.outbox)
        moderates = partial(still_moderates, self, self.moderation)
        self.referee: Referee = Referee(
            config, self.content, self.db, self.outbox, self.clocks, moderates
        )
        self.lobby = Lobby(self.db, self.referee)
        self.listener = Listener(self, self.db, self.referee, self.outbox, self.clocks, self.tasks)
        self.names = Names(self.db, self.referee)
        self.reminders = ReminderService(self.db, self.referee, self.outbox, self.clocks)
        self.router = Router()
        self.overrides = Overrides(self.tree)
        self.interactions = Counts(MINUTE)
        self.before_play: list[Callable[[Battleboard], Awaitable[None]]] = []
        """Run at each start, once every cog is loaded and before any clock or delivery starts."""
        self._outages = Outages(self, self.db, self.clocks, self.tasks)
        self._groups: dict[str, app_commands.Group] = {}
        self._shards_away: set[int] = set()
        self._keeper: asyncio.Task[None] | None = None

    # Cogs

    def add_adapter(self, adapter: AnyAdapter) -> None:
        """Register a game, and make its slash group."""
        self.referee.adapters[adapter.game.id] = adapter
        self.add_group(adapter.game.id, adapter.game.title)

    def add_group(self, path: str, description: str, *, guild_only: bool = False) -> None:
        """Make a slash group, such as "match", or a subgroup, such as "mod ki".

        Discord can keep only a whole top-level group out of DMs.
        """
        parent, _, name = path.rpartition(" ")
        group = self._groups[path] = app_commands.Group(
            name=name,
            description=description,
            parent=self._groups.get(parent),
            guild_only=guild_only,
        )
        if path == MODERATED:
            group.default_permissions = discord.Permissions(manage_guild=True)
        if not parent:
            self.tree.add_command(group)

    async def mount(self, cog: commands.Cog, group: str | None = None) -> None:
        """Add a cog and its routes. Any number of cogs can put their commands in one group."""
        grouped = cog.get_app_commands() if group else []
        # discord.py first adds each command at the top level, where its name may be taken.
        set_aside = [self.tree.remove_command(command.name) for command in grouped]
        await self.add_cog(cog)
        self.router.add(cog)
        for command in grouped:
            self.tree.remove_command(command.name)
            self._groups[str(group)].add_command(command)
        for namesake in filter(None, set_aside):
            self.tree.add_command(namesake)

    # Starting and stopping

    async def open_database(self) -> None:
        if self._keeper is None:
            await self.db.open()
            self._keeper = asyncio.create_task(self._keep_open())
            await asyncio.sleep(0)  # A task that never started would not clean up.

    async def prepare(self) -> None:
        """Open the database and load the cogs. None of this needs Discord."""
        self.tasks.start()
        await self.open_database()
        self.add_group("match", "Your matches, in any game")
        self.add_group(MODERATED, "Moderators' commands", guild_only=True)
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        leave_out_commands(self)

    async def setup_hook(self) -> None:
        workers.QUICK.start()  # It loads while the bot does, and is ready for the first picture.
        await self.prepare()
        for step in self.before_play:
            await step(self)
        self.clocks.typed_games = [
            game for game, adapter in self.referee.adapters.items() if adapter.typed
        ]
        self.clocks.on_return = self.listener.start_catching_up
        self.clocks.watch(deadlines.TURNS, self.listener.expire)
        overdue = OverdueTurns(self.db, self.referee, self.outbox, self.clocks)
        self.clocks.watch(unshown.RETRIES, overdue.retry)
        self.reminders.start()
        async with self.db.transaction() as tx:
            await deadlines.hold_games(tx, self.config.left_out)
        await self.clocks.load()
        await sync_commands(self.tree, self.db)

    async def _keep_open(self) -> None:
        """Close the database when this task is cancelled, by `close` or by the loop's end."""
        try:
            await asyncio.sleep(100 * 365 * DAY)
        finally:
            try:
                await self.tasks.stop()
                await self.clocks.stop()
            finally:
                await self.db.close()

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await super().close()

    @property
    def invite_link(self) -> str:
        needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        return discord.utils.oauth_url(str(self.application_id), permissions=needed)

    # Events

    async def on_ready(self) -> None:
        await self._listen()
        log.info("Ready as %s. Invite the bot with %s", self.user, self.invite_link)
        await self.outbox.resume()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_away.add(shard_id)
        self.clocks.hold()
        self._outages.session_broke(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._outages.session_began(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.clocks.missed_messages = True  # Only a resumed session replays what it missed.
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_away.discard(shard_id)
        await self._listen()

    @property
    def connected(self) -> bool:
        return self.is_ready() and not self._shards_away

    async def _listen(self) -> None:
        new_session = self.clocks.missed_messages
        if self.connected:
            await self._outages.review()  # No clock may start on a server that is down.
        if self.connected:  # It may have dropped again meanwhile.
            await self.clocks.release()
            await self._outages.review()
        if self.connected and new_session:
            await self._outages.find_removals()

    async def on_guild_available(self, _: discord.abc.Snowflake) -> None:
        if self.connected:
            await self._outages.review()

    on_guild_unavailable = on_guild_join = on_guild_remove = on_guild_available

    async def on_raw_app_command_permissions_update(
        self, event: discord.RawAppCommandPermissionsUpdateEvent
    ) -> None:
        self.overrides.forget(event.guild.id, event.target_id)

    async def on_interaction(self, interaction: discord.Interaction["Battleboard"]) -> None:
        kinds = discord.InteractionType
        if interaction.type in (kinds.component, kinds.modal_submit):
            await self.router.dispatch(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        await self.listener.hear(message)


Interaction = discord.Interaction[Battleboard]


def create_bot(config_path: Path) -> Battleboard:
    """The bot that a config file describes. Nothing is opened until it logs in."""
    return Battleboard(load_config(config_path))
