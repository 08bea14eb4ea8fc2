"""The routes that buttons, menus and forms name."""

from pathlib import Path

import pytest

from bot.routing import Router, route
from cogs.simple import _Commands

RELEASED = Path(__file__).parent / "released_routes.txt"
"""A line for each route of a release: its name, then the types of its arguments."""


async def test_every_released_route_keeps_its_name_and_argument_types(server):
    for _ in range(2):  # Each simple game that is added brings one, and none is shipped.
        server.bot.router.add(_Commands(server.bot, server.bot.referee.adapters["blob"]))
    routes = server.bot.router.routes.items()
    present = {" ".join([name, *(kind.__name__ for kind in kinds)]) for name, (_, kinds) in routes}
    released = RELEASED.read_text().splitlines()
    assert released and [line for line in released if line not in present] == []


def test_two_handlers_cannot_share_a_route():
    class Twins:
        @route("game.press")
        async def first(self, interaction): ...

        @route("game.press")
        async def second(self, interaction): ...

    with pytest.raises(ValueError, match=r"game\.press"):
        Router().add(Twins())
