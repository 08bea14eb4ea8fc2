"""Exit with 0 if the bot is running, connected and saving moves, and else with 1 and the reason."""

import argparse

from bot.cli.options import declare_config, read_config
from bot.operations.health import Report


def declare(parser: argparse.ArgumentParser) -> None:
    declare_config(parser)


def main(arguments: argparse.Namespace) -> int:
    report = Report.of_healthy_bot(read_config(arguments).database)
    print(f"Healthy. {report.warning or ''}".strip())
    return 0
