"""Flags that several subcommands share."""

import argparse
from pathlib import Path

from bot.config import Config, load_config
from rules.values import Refused

DEFAULT_CONFIG = Path("config.yaml")


def declare_config(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"the config file (default: {DEFAULT_CONFIG})"
    )


def read_config(arguments: argparse.Namespace) -> Config:
    """The default file may be absent. One that was asked for by name may not."""
    if arguments.config and not arguments.config.exists():
        raise Refused(f"{arguments.config}: no such file. Start from config.example.yaml.")
    try:
        return load_config(arguments.config or DEFAULT_CONFIG)
    except Refused as problem:
        raise Refused(f"{problem} config.example.yaml explains every key.") from None
