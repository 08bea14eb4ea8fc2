"""Which row of a sheet is its header."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice

from rules.house_rules.differences import key_of
from rules.tables.columns import Columns
from rules.tables.grids import TITLE_ROWS, Grid

SIDEWAYS = -1
"""In place of a row's number: the headers run down the first column."""

_ALSO_VALUES = ("fighter", "attack")
"""These may head the names, but are as likely to be somebody's class or a move's type."""


class Vocabulary:
    """The headers of every kind of list that a file may hold."""

    def __init__(self, kinds: Iterable[Columns]) -> None:
        self._kinds = list(kinds)
        self._fields = lru_cache(4096)(self._fields_of)

    def _fields_of(self, text: str) -> set[str]:
        return {name for columns in self._kinds if (name := columns.field(text))}

    def score(self, cells: Iterable[str]) -> int:
        return sum(bool(self._fields(text[:100])) for text in set(islice(cells, 250)) if text)

    def heads_names(self, text: str) -> bool:
        return "name" in self._fields(text[:100])

    def surely_heads_names(self, text: str) -> bool:
        return self.heads_names(text) and key_of(text) not in _ALSO_VALUES


def find_header(grid: Grid, vocabulary: Vocabulary) -> int:
    """The first row, unless a later one is plainly the header under a title.

    Counting known words is not enough, since `Radda, Fighter, Member, Alive` has three.
    """
    rows = list(islice(grid.rows.items(), TITLE_ROWS))
    if grid.keyed or not rows:
        return 0
    number, header = rows[0]
    for later, cells in rows[1:]:
        if _outranks(cells, header, vocabulary) or (
            later == number + 1 and is_lower_tier(cells, header, vocabulary)
        ):
            number, header = later, {**header, **cells} if later == number + 1 else cells
    first = min(min(cells) for _, cells in rows)
    side = [cells.get(first, "") for _, cells in rows]
    across, down = vocabulary.score(header.values()), vocabulary.score(side)
    names = [text for text in side if vocabulary.heads_names(text)]
    is_labelled = len(names) == 1 and len(header) > 1 and 3 * down >= len(side)
    return SIDEWAYS if is_labelled and across <= 1 < down else number


def _outranks(cells: Mapping[int, str], header: Mapping[int, str], words: Vocabulary) -> bool:
    if words.score(cells.values()) <= words.score(header.values()):
        return False
    is_wider = len(cells) > len(header)
    has_names = any(map(words.surely_heads_names, cells.values()))
    if len(header) > 1 and any(map(words.heads_names, header.values())):
        return is_wider and has_names
    return is_wider or has_names


def is_lower_tier(cells: Mapping[int, str], above: Mapping[int, str], words: Vocabulary) -> bool:
    """Whether a row finishes the header above it, as `Power, Speed` does under `Name, Stats`."""
    names = [at for at, text in above.items() if words.heads_names(text)]
    if not names or cells.get(names[0], above[names[0]]) != above[names[0]]:
        return False
    own = [text for at, text in cells.items() if text != above.get(at)]
    return len(own) > 1 and 2 * words.score(own) >= len(own) and not any(map(str.isdecimal, own))
