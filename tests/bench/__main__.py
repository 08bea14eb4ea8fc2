"""Measure the bot against a bare discord.py bot. docs/performance.md explains each figure."""

import argparse
import os
import platform
import sqlite3
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.child import measure
from tests.bench.report import PARTS

FULL = {"open": 10_000, "clicks": 75, "rush": 200, "turns": 60}
QUICK = {"open": 1000, "clicks": 7, "rush": 50, "turns": 10}


def read_options():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    parser.add_argument("--quick", action="store_true", help="a tenth of the matches")
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path(),
        help="where to keep up to 3 GB of databases during the run; the disk under it is what "
        "gets measured (default: here, since /tmp may be in memory)",
    )
    options = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark reads its memory figures from Linux's /proc")
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    vars(options).update(QUICK if options.quick else FULL)
    return options


def main():
    options = read_options()
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.2f} at the start."
    )
    with TemporaryDirectory(prefix=".bench-", dir=options.folder) as name:
        folder = Path(name)
        sizes = [0, options.open // 10, options.open]
        sizes += [options.open * 10] if "clicks" in options.only else []
        databases = {size: folder / f"{size}.db" for size in sizes}
        measure("stock:write_originals", folder / "originals.db")
        for size, path in databases.items():
            measure("stock:fill", path, folder / "originals.db", size, min(size, options.open) * 10)
        print(
            f"{options.open:,} open and {options.open * 10:,} finished matches take "
            f"{databases[options.open].stat().st_size / 2**20:,.0f} MiB.\n"
        )
        print("| Figure | Measured | Target |\n|---|---|---|")
        for part in options.only:
            for row in PARTS[part](folder, databases, options):
                print(f"| {' | '.join(row)} |", flush=True)
    print(f"\nLoad {os.getloadavg()[0]:.2f} at the end.")


if __name__ == "__main__":
    main()
