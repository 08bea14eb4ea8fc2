"""A game's adapter with no bot running, for a story told by a worker or on the command line."""

from functools import cache
from importlib import import_module
from typing import Any

from bot.adapter import AnyAdapter, GameAdapter
from bot.client import Battleboard
from bot.config import Config


@cache
def adapter_of(game: str) -> AnyAdapter:
    import_module(f"cogs.{game}.extension")
    kind = next(
        kind
        for kind in _subclasses(GameAdapter)
        if getattr(kind, "game", None) and kind.game.id == game
    )
    # The bot is never started, so it opens neither a database nor a connection.
    adapter: AnyAdapter = kind(Battleboard(Config()))
    return adapter


def _subclasses(kind: Any) -> list[Any]:
    return [found for child in kind.__subclasses__() for found in (child, *_subclasses(child))]
