"""Try the bot in your browser, with no token and no Discord."""

import argparse
import asyncio
from importlib.util import find_spec

from rules.values import Refused


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: any free port")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--policed", action="store_true", help="open on a Ki battle under way")


def main(arguments: argparse.Namespace) -> int:
    if not find_spec("simcord"):
        raise Refused('The playground is an extra. In a clone, run: pip install ".[playground]"')
    if arguments.port is not None and not 0 <= arguments.port <= 65535:
        raise Refused("--port must be from 0 to 65535.")
    from bot.playground.server import serve

    asyncio.run(
        serve(arguments.port or None, browser=not arguments.no_browser, policed=arguments.policed)
    )
    return 0
