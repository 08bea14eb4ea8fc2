"""The real bot, cogs and store on a simulated server, shown in a browser."""

import asyncio
import signal
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Battleboard
from bot.config import Config
from bot.delivery.rendering import render
from bot.durations import DAY
from bot.posts import Post
from data import servers
from rules.values import Refused

PLAYERS = ("Alice", "Bob", "Carol")
CLOCK = 7 * DAY

WELCOME = Post(
    title="Welcome to the Battleboard playground",
    text="You play every seat here. **Viewing as**, at the top, switches between Alice, Bob, "
    "Carol and a moderator. Type `/` in the box below to pick a command.\n\n"
    "**Things to try**\n"
    "1. `/blob practice`, then press the buttons under the board.\n"
    "2. `/blob challenge` Bob, switch to Bob, and press **Accept**.\n"
    "3. `/help` for the other games, each with a practice match.\n"
    "4. As Moderator, `/mod` to pause, rewind or adjust a match.",
    footer="This page shows one channel and no DMs, so make secret choices with the board's "
    "buttons. Clocks are a week long, and nothing is kept after you stop.",
    colour=0x5865F2,
)


async def serve(port: int | None, *, browser: bool) -> None:
    async with AsyncExitStack() as stack:
        # The simulated server and its clock start afresh each time, so the database does too.
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="battleboard-")))
        bot = Battleboard(
            Config(database=folder / "playground.db", threads=False, message_content=True)
        )
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=30)
        )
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
        await bot.get_partial_messageable(channel.id).send(**await render(WELCOME))

        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=viewers, layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise Refused(f"The playground can't start ({error}). Try another --port.") from None
        loop, closed = asyncio.get_running_loop(), asyncio.create_task(preview.wait_closed())
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, lambda *_: loop.call_soon_threadsafe(closed.cancel))
        print(f"The playground is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
        if browser:
            # A terminal browser would not return, and would keep the page from being served.
            loop.run_in_executor(None, webbrowser.open, preview.url)
        await asyncio.wait([closed])
