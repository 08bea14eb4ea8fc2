"""Starting and stopping the playground."""

import asyncio
import signal
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from simcord.components import walk_components

from bot.client import Battleboard
from bot.config import Config
from bot.delivery.rendering import render
from bot.playground import commands
from bot.playground.guild import Guild
from bot.playground.viewer import Viewer
from bot.playground.web import Site
from bot.posts import Post
from bot.welcome import WELCOME
from data.store import servers

T = TypeVar("T")

TIPS = Post(
    title="Welcome to the Battleboard playground",
    text="This is the real bot on a pretend server, and you play every seat. **Viewing as** "
    "switches between three players and two moderators, and **Place** between the channels, each "
    "match's thread and your DMs with the bot.\n\n"
    "**Press Play below** to start, or type `/` to see the commands:\n"
    "- `/blob challenge Bob`, then accept as Bob. Each of you gets a DM.\n"
    "- `/blob practice clock:10s`, and watch the clock run out.\n"
    "- `/ki practice`, then type `@Battleboard 1. kick` in its thread.\n"
    "- As Moderator, `/mod` pauses, rewinds or corrects a match.",
    footer="Nothing is kept after you stop the playground.",
    colour=0x5865F2,
)

POLICED = Post(
    title="A policed Ki board",
    text="This is a battle's own thread. Alice plays Pan, and Bob plays Uub. Here the bot has the "
    "message content intent, so a post needs no mention.\n"
    "- As Alice, type `1. punch`.\n"
    "- As Bob, type `((one moment))`. Chat is left alone.\n"
    "- As Carol, type anything. She is not in the fight, so it is removed.\n"
    "- As Moderator, `/mod settings` chooses who may talk out of character.",
    colour=0x5865F2,
)


class _Bot(Battleboard):
    """Says when it has finished starting, so that it is neither used nor stopped before then."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.started = asyncio.Event()

    async def on_ready(self) -> None:
        try:
            await super().on_ready()
        finally:
            self.started.set()


async def serve(port: int | None, *, browser: bool, policed: bool = False) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopped.set))
    async with running(policed=policed) as guild, Site(guild).listening(port or 0) as address:
        print(f"The playground is at {address}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            # A terminal browser would not return, and would keep the page from being served.
            loop.run_in_executor(None, webbrowser.open, address)
        await stopped.wait()


@asynccontextmanager
async def running(*, policed: bool = False) -> AsyncIterator[Guild]:
    """The bot on a new simulated server. The server is not saved, so the database is not either."""
    with TemporaryDirectory(prefix="battleboard-") as folder:
        guild = Guild()
        bot = _Bot(Config(database=Path(folder, "playground.db"), message_content=policed))
        try:
            await bot.open_database()
            async with bot.db.transaction() as tx:
                settings = servers.Settings(log_channel_id=guild.log.id)
                servers.save_settings(tx, guild.guild.id, settings)
            await guild.connect(bot)
            await bot.started.wait()
            # A server with settings gets no welcome by itself, so this one can follow the tips.
            for post in (TIPS, WELCOME):
                await bot.get_partial_messageable(guild.channel.id).send(**await render(post))
            if policed:
                await _start_ki_battle(guild)
                await bot.get_partial_messageable(guild.start.id).send(**await render(POLICED))
            yield guild
        finally:
            await guild.disconnect(bot)


async def _start_ki_battle(guild: Guild) -> None:
    """Have Alice and Bob start a battle, and make pages open on its thread."""
    alice, bob, backend = Viewer(guild, "Alice"), Viewer(guild, "Bob"), guild.backend
    for viewer, name in ((alice, "Pan"), (bob, "Uub")):
        await commands.run(viewer, f"/ki create name:{name}")
        await until(
            guild, lambda: all(not asked.loading for asked in backend.interactions.values())
        )
    await commands.run(alice, "/ki challenge opponent:Bob")
    await bob.press(*await until(guild, lambda: _button(bob, "Accept")))
    threads = guild.guild.thread_ids
    await until(guild, lambda: threads and backend.messages[threads[0]])
    guild.start = backend.channels[threads[0]]


def _button(viewer: Viewer, label: str) -> tuple[int, str] | None:
    for message in viewer.messages():
        for control in walk_components(message.components):
            if control.get("label") == label:
                return message.id, control["custom_id"]
    return None


async def until(guild: Guild, look: Callable[[], T | None]) -> T:
    """Wait until `look` finds something on the server, and return that."""
    with guild.backend.watching() as changed:
        async with asyncio.timeout(60):
            while not (found := look()):
                await changed.wait()
                changed.clear()
    return found
