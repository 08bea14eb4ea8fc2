from random import Random

import pytest

from tests import playing
from tests.faults import wait

HOUR = 3600


@pytest.mark.parametrize("game", ["blob", "ki", "brawl", "zomblobs"])
async def test_beating_a_player_who_has_gone_takes_at_most_three_deadlines(server, game):
    match, rng, deadlines = await playing.start(server, game, clock="1h"), Random(1), 0
    while not match.run.decided:
        if 0 in match.run.waiting and (game != "blob" or len(match.run.waiting) == 2):
            do = match.run.computer_move(0, "random", rng).do
            await playing.give(server, match, server.alice, "block" if game == "blob" else do, rng)
        else:
            deadlines += 1
            assert deadlines <= 3
            await wait(server, HOUR + 1)
        match = await server.match()
    assert 1 not in match.game.in_play(match.state) or match.run.outcome.winners == (0,)
    await server.assert_replays()
