"""A ban or a removal reaches its matches even if the bot stops halfway."""

import pytest

from bot.moderation import unfinished
from tests.moderating import logged, order
from tests.playing import start


@pytest.mark.parametrize("fate", ["void", "forfeit"])
async def test_the_next_start_finishes_what_a_crash_cut_short(server, monkeypatch, fate):
    async def crash(*_):
        return []

    duel, battle = await server.duel(), await start(server, "ki", server.carol, server.bob)
    with monkeypatch.context() as patch:
        patch.setattr(unfinished, "finish", crash)
        await order(server, "remove", game="ki", profile="Carol")
        await order(server, "ban", member=server.alice, open_matches=fate)
    assert not (await server.match(duel)).over
    for _ in range(2):
        await server.restart()
        assert (await server.match(duel)).run.outcome.winners == ((1,) if fate == "forfeit" else ())
        assert (await server.match(battle.id)).game.players[0].name == "Player 1"
        assert len(await logged(server)) == 3
