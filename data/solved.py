"""The tables of solved games, which are opened only when an engine asks for one."""

from mmap import ACCESS_READ, mmap
from pathlib import Path

from rules.values import Refused


def table_path(game: str) -> Path:
    return Path(__file__).parent / "tables" / f"{game}.bin"


def map_table(game: str) -> mmap:
    try:
        with table_path(game).open("rb") as file:
            return mmap(file.fileno(), 0, access=ACCESS_READ)
    except (OSError, ValueError):
        raise Refused(
            f"I can't read data/tables/{game}.bin. The host needs to install Battleboard again."
        ) from None
