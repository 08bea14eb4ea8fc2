from tests.faults import wait
from tests.moderating import order
from tests.playing import start
from tests.server import privately, text_of

HOUR, DAY = 3600, 86400


async def away(server, member, duration):
    return await member.slash(server.channel, "match away", duration=duration)


async def test_a_week_away_costs_no_turn_in_any_game_and_a_quick_clock_runs_on(server):
    slow = [await start(server, game, clock="1d") for game in ("blob", "ki", "brawl", "zomblobs")]
    quick = await start(server, "blob", clock="10m")
    await wait(server, 60)
    said = privately(await away(server, server.alice, "1w"))
    assert "#1, #2, #3 and #4" in said
    assert f"#{quick.id} keeps running" in said
    assert "23 days left" in said
    (told,) = [m for m in (await server.board(1)).history() if "is away until" in m.content]
    assert [user.id for user in told.mentions] == [server.bob.id]
    assert "holiday" in privately(await server.bob.slash(server.channel, "match resume", match=1))
    await server.restart()
    await wait(server, 7 * DAY + 60)
    for before in slow:
        after = await server.match(before.id)
        assert (after.turn, after.paused_by) == (before.turn, None)
        assert abs(after.deadline - before.deadline - 7 * DAY) < 5
    await server.assert_replays(1)


async def test_the_allowance_is_the_servers_and_an_early_return_keeps_the_rest(server):
    await server.mod.slash(server.channel, "mod settings", holiday_days=5, reason="Set-up")
    assert "5 days left" in privately(await away(server, server.alice, "6d"))
    gone = await away(server, server.alice, "5 days")
    await wait(server, 2 * DAY)
    assert "3 days left" in text_of(await away(server, server.alice, "back"))
    assert "3 days left" in privately(await away(server, server.alice, "4d"))
    assert "no time left" in privately(gone)
    await server.mod.slash(server.channel, "mod settings", holiday_days=0, reason="None")
    assert "no holidays" in privately(await away(server, server.bob, "1d"))


async def test_a_match_waits_for_the_last_to_return_and_for_a_moderators_pause(server):
    await away(server, server.alice, "1d")
    await server.duel(clock="1h")
    assert (await server.match()).paused_by == "away"
    await away(server, server.bob, "3d")
    await wait(server, DAY + 60)
    await order(server, "pause", match=1, duration="1h")
    await wait(server, HOUR + 60)
    assert (await server.match()).paused_by == "away"
    await server.bob.click(
        (await server.bob.slash(server.channel, "match away")).response, label="I'm back"
    )
    match = await server.match()
    assert (match.turn, match.paused_by) == (1, None)


async def test_an_agreed_pause_can_end_by_itself(server):
    await server.duel(clock="1h")
    await server.alice.slash(server.channel, "match pause", duration="2d")
    offer = await server.last_post()
    assert "for 2 days" in offer.content
    await server.bob.click(offer, label="Agree")
    await wait(server, 2 * DAY - 60)
    assert "pause ends" in privately(await server.bob.slash(server.channel, "match list"))
    await wait(server, 120)
    assert "The pause is over" in (await server.last_post()).content
