"""Each game's house numbers: the shipped YAML file, then the host's, then a server's."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from pydantic import BaseModel

from data.files.documents import BadDocument, load_yaml, read_file, validate
from rules.game import AnyGame, C, Game, Stored
from rules.house_rules.differences import NONE, applied
from rules.values import Refused

log = logging.getLogger(__name__)

SERVERS_IN_MEMORY = 200
SHIPPED = Path(__file__).parent / "content"
RELEASED = SHIPPED / "released"


class Contents(dict[str, Any]):
    """The host's content, by game. Whatever a server sees or plays comes from `for_server`."""

    def __init__(self, host: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> None:
        super().__init__(host)
        self._differences: dict[tuple[str, int | None], tuple[str, Sequence[str]]] = {}
        self._made: LRUCache[tuple[str, str], Any] = LRUCache(SERVERS_IN_MEMORY)

    def for_server(self, game: str, guild_id: int | None) -> Any:
        """The content that a new match would begin with there. In DMs it is the host's."""
        if (differences := self.differences(game, guild_id)) != NONE:
            return self.with_differences(game, differences)
        return self[game]

    def differences(self, game: str, guild_id: int | None) -> str:
        """A server's house rules that are in force, as JSON."""
        return self._differences.get((game, guild_id), (NONE, ()))[0]

    def misfits(self, game: str, guild_id: int) -> Sequence[str]:
        """Why its other house rules are not."""
        return self._differences.get((game, guild_id), (NONE, ()))[1]

    def set_differences(
        self, game: str, guild_id: int, differences: str, misfits: Sequence[str] = ()
    ) -> None:
        """They have been checked, and are applied when the server next needs them."""
        self._differences[game, guild_id] = differences, misfits

    def with_differences(self, game: str, differences: str) -> Any:
        if (game, differences) not in self._made:
            self.keep(game, differences, self._apply(game, differences))
        return self._made[game, differences]

    def keep(self, game: str, differences: str, content: Any) -> None:
        self._made[game, differences] = content

    def _apply(self, game: str, differences: str) -> Any:
        try:
            return applied(self[game], differences)
        except (ValueError, Refused):
            log.warning("A server's house rules of %s can't be read, so it has the host's", game)
            return self[game]


def load_content(game: type[Game[C, Any, Any, Any, Any]], path: Path | None = None) -> C:
    """A host's file may have been written for any version, so it goes through every upgrade.

    The keys that it lacks, such as those of later versions, take their shipped values.
    """
    content: C = _shipped(game, SHIPPED / f"{game.id}.yaml", game.rules_version)
    if path is None:
        return content
    values = _upgraded(game, "content", load_yaml(read_file(path), str(path)), 1, str(path))
    return validate(_filled_in(values, content), game.content_type, str(path))


def _filled_in(values: Any, shipped: Any) -> Any:
    """A list or a table of entries stands as it is written, so that a host can leave some out."""
    if not (isinstance(values, dict) and isinstance(shipped, BaseModel)):
        return values
    usual = {key: getattr(shipped, key) for key in type(shipped).model_fields}
    return usual | {key: _filled_in(value, usual.get(key)) for key, value in values.items()}


def _read(game: Any, path: Path, rules_version: int) -> Any:
    values = load_yaml(read_file(path), str(path))
    return read_stored(game, "content", values, rules_version, str(path))


def read_stored(
    game: type[AnyGame], part: Stored, values: Any, rules_version: int, source: str
) -> Any:
    """Content, options or a player, from the values that a rules version wrote."""
    values = _upgraded(game, part, values, rules_version, source)
    return validate(values, getattr(game, f"{part}_type"), source)


def _upgraded(
    game: type[AnyGame], part: Stored, values: Any, rules_version: int, source: str
) -> Any:
    try:
        return game.upgraded(part, values, rules_version)
    except Refused as refusal:
        raise BadDocument(f"{source}: {refusal}") from None
    except (LookupError, TypeError, AttributeError):
        return values  # They fit no version, and validation will say where.


def released_content(game: type[AnyGame], rules_version: int) -> Any:
    """The content that was shipped with a rules version, whatever the shipped file says now."""
    path = RELEASED / f"{game.id}.{rules_version}.yaml"
    unreleased = rules_version == game.rules_version and not path.exists()
    return load_content(game) if unreleased else _shipped(game, path, rules_version)


@cache
def _shipped(game: Any, path: Path, rules_version: int) -> Any:
    return _read(game, path, rules_version)
