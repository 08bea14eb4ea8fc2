"""Deadlines in ordinary running, and across a stop."""

import pytest


async def test_each_of_several_matches_runs_out_at_its_own_time(server):
    clocks = {await server.duel(clock=clock): due for clock, due in [("1h", 3600), ("10m", 600)]}
    elapsed = 0
    for moment in (599, 600, 3599, 3600):
        await server.env.advance_time(moment - elapsed)
        elapsed = moment
        for match_id, due in clocks.items():
            assert ((await server.match(match_id)).turn > 1) == (moment >= due)


@pytest.mark.parametrize(("used", "left"), [(200, 400), (595, 30)])
async def test_after_downtime_a_clock_has_what_it_had_left_and_at_least_30_seconds(
    server, used, left
):
    await server.duel(clock="10m")
    await server.env.advance_time(used)
    async with server.offline(86400):
        pass
    await server.env.advance_time(left - 1)
    assert (await server.match()).turn == 1
    await server.env.advance_time(1)
    assert (await server.match()).turn == 2
