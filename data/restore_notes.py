"""What a restore must know of the time after its backup, kept outside the database.

One small file lies beside the database and another among the backups, so that either disk can be
lost. `read` and `add` block, and so are for a thread or the command line.
"""

import logging
import os
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from data.db.backups import reading
from data.db.database import Reader, StoreFailed, through
from data.db.numbering import Numbering
from data.db.schema import UnusableDatabase
from data.store import erasures
from rules.values import Frozen

log = logging.getLogger(__name__)

_writing = threading.Lock()


class RestoreNotes(Frozen):
    erasures: frozenset[str] = frozenset()
    """The fingerprints of `data.store.erasures`."""
    numberings: tuple[Numbering, ...] = ()
    """Where earlier restores moved the numbering to."""

    def __or__(self, other: Self) -> Self:
        added = tuple(each for each in other.numberings if each not in self.numberings)
        return type(self)(
            erasures=self.erasures | other.erasures, numberings=self.numberings + added
        )


async def in_database(path: Path, now: float) -> RestoreNotes:
    """What a restore can learn from a database, which may be lost or damaged."""
    notes = RestoreNotes()
    unreadable = UnusableDatabase, StoreFailed, sqlite3.Error, OSError, ValidationError
    with suppress(*unreadable):
        async with reading(path) as connection:
            with suppress(*unreadable):
                notes |= RestoreNotes(
                    numberings=(await Numbering.of(Reader(through(connection)), now),)
                )
            notes |= RestoreNotes(erasures=await erasures.fingerprints(Reader(through(connection))))
    return notes


def read(files: Iterable[Path]) -> RestoreNotes:
    notes = RestoreNotes()
    for file in files:
        try:
            notes |= RestoreNotes.model_validate_json(file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, ValidationError) as error:
            log.warning("%s can't be read, and is left out (%s).", file, type(error).__name__)
    return notes


def add(files: Iterable[Path], notes: RestoreNotes) -> None:
    """A file that can't be written is only logged: the database has the erasures too."""
    with _writing:
        for file in files:
            held = read([file])
            if held | notes != held:
                try:
                    _write(file, held | notes)
                except OSError as error:
                    log.warning("%s can't be written (%s).", file, error)


def _write(file: Path, notes: RestoreNotes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}-new")
    with draft.open("w", encoding="utf-8") as stream:
        stream.write(notes.model_dump_json())
        stream.flush()
        os.fsync(stream.fileno())
    draft.chmod(0o600)
    draft.replace(file)
