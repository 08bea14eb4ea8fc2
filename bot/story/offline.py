"""A story from a replay file, with no bot running."""

from importlib import import_module
from typing import Any

from bot.adapter import GameAdapter
from bot.client import Battleboard
from bot.config import Config
from bot.story.page import page
from data.replays import Replay


async def page_of(replay: Replay, source: str) -> str:
    import_module(f"cogs.{replay.game}.extension")
    kind = next(
        kind
        for kind in _subclasses(GameAdapter)
        if getattr(kind, "game", None) and kind.game.id == replay.game
    )
    # The bot is never started, so it opens neither a database nor a connection.
    return await page(kind(Battleboard(Config())), replay, source, user_id=0)


def _subclasses(kind: Any) -> list[Any]:
    return [found for child in kind.__subclasses__() for found in (child, *_subclasses(child))]
