"""A stored row that can't be read spoils only itself."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from data.db.database import Row
from rules.values import Refused

log = logging.getLogger(__name__)

T = TypeVar("T")


class Unreadable(Refused):
    """Trying again will not help until the host has repaired the row."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name} can't be read, so it can't be used. The bot's log names it.")
        self.cause = cause


def read_row(noun: str, row: Row, build: Callable[[Row], T]) -> T:
    try:
        return build(row)
    except Exception as error:
        name = f"{noun} #{row['id']}"
        # Validators quote the values that they refuse, and those may hold a secret choice.
        cause = str(error) if type(error) is Refused else type(error).__name__
        log.warning("%s can't be read (%s), and is left out. Run battleboard check.", name, cause)
        raise Unreadable(name, cause) from None


def readable_rows(noun: str, rows: Iterable[Row], build: Callable[[Row], T]) -> list[T]:
    found = []
    for row in rows:
        with suppress(Unreadable):
            found.append(read_row(noun, row, build))
    return found
