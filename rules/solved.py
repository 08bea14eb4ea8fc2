"""The tables of solved games. Engines read no files, so `data` hands them over."""

from collections.abc import Callable
from mmap import mmap

_openers: list[Callable[[str], mmap]] = []


def open_tables_with(opener: Callable[[str], mmap]) -> None:
    _openers[:] = [opener]


def open_table(game: str) -> mmap:
    """Only the parts that are read take memory, and only until the caller lets go of it."""
    return _openers[0](game)
