"""The `battleboard` command. Each subcommand is a module with `declare` and `main`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from bot.cli import backup, check, health, playground, rebuild, replay, restore, run, simulate
from data.db.database import StoreFailed
from data.db.schema import UnusableDatabase
from rules.values import Refused

_COMMANDS = {
    "run": run,
    "playground": playground,
    "replay": replay,
    "simulate": simulate,
    "check": check,
    "health": health,
    "backup": backup,
    "restore": restore,
    "rebuild": rebuild,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="battleboard", description="A Discord bot that referees play-by-post battles."
    )
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        module.declare(choices.add_parser(name, help=module.__doc__, description=module.__doc__))
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console may lack a name's characters.
    try:
        return int(_COMMANDS[arguments.command].main(arguments))
    except (Refused, UnusableDatabase) as problem:
        print(problem, file=sys.stderr)
        return 1
    except StoreFailed as problem:
        print(f"The database refused ({problem}). Is its disk full or in use?", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
