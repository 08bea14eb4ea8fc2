"""The real bot, cogs and store on a simulated server, shown in a browser."""

import asyncio
import signal
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.client import Battleboard
from bot.config import Config
from bot.delivery.rendering import render
from bot.durations import DAY
from bot.playground.page import LivePage
from bot.playground.real_time import catch_up, park_timers
from bot.posts import Post
from data.store import servers
from rules.values import Refused

PLAYERS = ("Alice", "Bob", "Carol")
CLOCK = 7 * DAY

WELCOME = Post(
    title="Welcome to the Battleboard playground",
    text="You play every seat here. **Viewing as**, at the top, switches between Alice, Bob, "
    "Carol and a moderator. Type `/` in the box below to pick a command.\n\n"
    "**Things to try**\n"
    "1. `/help`, pick a game, and press **Guided match** or **Practice**.\n"
    "2. `/blob challenge Bob`, switch to Bob, and press **Accept**.\n"
    "3. `/blob practice clock:10s`, and watch the clock run out.\n"
    "4. As Moderator, `/mod` to pause, rewind or adjust a match.",
    footer="This page shows one channel and no DMs, so make secret choices with the board's "
    "buttons. Clocks are a week long unless you set one, and nothing is kept after you stop. "
    "Start with --policed to see a Ki battle's own thread.",
    colour=0x5865F2,
)

POLICED = Post(
    title="A policed Ki board",
    text="This is a battle's own thread. Alice plays Pan, and Bob plays Uub. **Viewing as**, at "
    "the top, switches between them, Carol and a moderator.\n\n"
    "**Things to try**\n"
    "1. As Alice, type `1. *Pan throws a punch at Uub*`.\n"
    "2. As Bob, type `((one moment))`, or `kick?`. Chat is left alone.\n"
    "3. As Carol, type anything. She is not in the fight, so it is removed.\n"
    "4. As Moderator, `/mod settings` chooses who may talk out of character.",
    footer="New matches get threads that this page can't show. Start again without --policed.",
    colour=0x5865F2,
)


async def _ki_board(channel: Any, alice: Any, bob: Any) -> Any:
    """The page can show only one channel, so it shows the thread of a battle under way."""
    for member, name in ((alice, "Pan"), (bob, "Uub")):
        await member.slash(channel, "ki create", name=name)
    challenge = await alice.slash(channel, "ki challenge", opponent=bob)
    await bob.click(challenge.response, label="Accept")
    return channel.threads[0]


async def serve(port: int | None, *, browser: bool, policed: bool = False) -> None:
    async with AsyncExitStack() as stack:
        # The simulated server and its clock start afresh each time, so the database does too.
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="battleboard-")))
        bot = Battleboard(
            Config(database=folder / "playground.db", threads=policed, message_content=True)
        )
        park_timers(bot.tasks)
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30)
        )
        await catch_up(env)
        assert bot.user
        await bot.user.edit(username="Battleboard")
        owner = env.create_user("Moderator")
        guild = env.create_guild("Battleboard playground", owner=owner)
        channel = guild.create_text_channel("arena", topic="Type / to start")
        viewers = [guild.add_member(env.create_user(name)) for name in PLAYERS]
        staff = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
        viewers.append(guild.add_member(owner, roles=[staff]))
        await env.settle()

        clocks = {
            game: CLOCK for game, adapter in bot.referee.adapters.items() if adapter.default_clock
        }
        async with bot.db.transaction() as tx:
            await servers.save_settings(tx, guild.id, servers.Settings(clocks=clocks))
        if policed:
            channel = await _ki_board(channel, *viewers[:2])
        welcome = POLICED if policed else WELCOME
        await bot.get_partial_messageable(channel.id).send(**await render(welcome))

        try:
            preview = LivePage(env, channel, viewers, port or 0)
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Refused(f"The playground can't start ({error}). Try another --port.") from None
        loop, closed = asyncio.get_running_loop(), asyncio.create_task(preview.keep_time())
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(closed.cancel))
        print(f"The playground is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            # A terminal browser would not return, and would keep the page from being served.
            loop.run_in_executor(None, webbrowser.open, preview.url)
        with suppress(asyncio.CancelledError):
            await closed
