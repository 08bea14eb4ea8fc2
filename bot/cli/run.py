"""Connect to Discord and referee until stopped."""

import argparse
import asyncio
import gc
import logging
import os
import signal
from typing import TYPE_CHECKING

from bot.cli.options import declare_config, read_config
from bot.config import Config
from rules.values import Refused

if TYPE_CHECKING:
    from bot.client import Battleboard

log = logging.getLogger(__name__)

_WHERE = 'Set DISCORD_TOKEN, or "token" in config.yaml,'
_PORTAL = "the Bot page of Discord's developer portal"
_TOKEN_REFUSED = 4004


def declare(parser: argparse.ArgumentParser) -> None:
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    # Imported here, since discord.py takes longer to load than most replays take to run.
    import discord

    from bot import workers
    from bot.client import Battleboard

    config = read_config(arguments)
    token = find_token(config)
    discord.utils.setup_logging()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = Battleboard(config)
    bot.add_listener(set_the_heap_aside, "on_ready")
    try:
        asyncio.run(serve(bot, token))
    finally:
        workers.stop()
    return 0


async def set_the_heap_aside() -> None:
    """Code and Discord's caches last a session, and a full collection would stop to walk them."""
    gc.unfreeze()  # The last session's caches are garbage now.
    gc.collect()
    gc.freeze()


def find_token(config: Config) -> str:
    stored = config.token.get_secret_value() if config.token else ""
    token = (os.environ.get("DISCORD_TOKEN", "").strip() or stored).strip()
    if not token:
        raise Refused(f"There is no token. {_WHERE} to the one from {_PORTAL}.")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise Refused(f"The token has a space or a stray character in it. {_WHERE} to it alone.")
    return token


async def serve(bot: "Battleboard", token: str) -> None:
    import discord

    from bot.delivery.failures import FAULTS
    from bot.operations.chores import Caretaker

    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(stopping.set))
    async with bot:
        # Before logging in, so that a second bot on this database never reaches Discord.
        caretaker = Caretaker(bot)
        await caretaker.open_database()
        caretaker.start()
        running = asyncio.create_task(bot.start(token))
        stopped = asyncio.create_task(stopping.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if stopping.is_set():
            log.info("Stopping. Every match is saved, and its clock waits.")
            running.cancel()
            return
        try:
            running.result()
        except discord.LoginFailure:
            raise Refused(
                f"Discord refused the token. {_WHERE} to a new one from {_PORTAL}."
            ) from None
        except discord.ConnectionClosed as closed:
            if closed.code == _TOKEN_REFUSED:
                reason = f"no longer takes the token, so put a new one from {_PORTAL} in "
                raise Refused(
                    f'Discord {reason}DISCORD_TOKEN, or "token" in config.yaml.'
                ) from None
            raise Refused(
                f"Discord closed the connection (code {closed.code}), so start the bot again."
            ) from None
        except discord.PrivilegedIntentsRequired:
            raise Refused(
                f'Turn on "Message Content Intent" on {_PORTAL}, '
                'or set "message_content" to false in the config.'
            ) from None
        except (*FAULTS, discord.GatewayNotFound) as error:
            raise Refused(f"Discord can't be reached ({error}). Check the network.") from None
