"""Each game's house numbers: the shipped YAML file, or the host's own."""

from functools import cache
from pathlib import Path
from typing import Any

from data.documents import read_file, read_yaml
from rules.game import C, Game

SHIPPED = Path(__file__).parent / "content"


def load_content(game: type[Game[C, Any, Any, Any, Any]], path: Path | None = None) -> C:
    content: C = _shipped(game) if path is None else _read(game, path)
    return content


def _read(game: Any, path: Path) -> Any:
    return read_yaml(read_file(path), game.content_type, str(path))


@cache
def _shipped(game: Any) -> Any:
    return _read(game, SHIPPED / f"{game.id}.yaml")
