from tests.faults import wait
from tests.moderating import forfeit, order
from tests.server import buttons_of, components_of, privately, text_of


async def offer(server, kind, member=None):
    await (member or server.alice).slash(server.channel, f"match {kind}")
    return await server.last_post()


async def test_a_draw_takes_the_other_players_own_consent(server):
    await server.duel()
    post = await offer(server, "draw")
    assert "already agreed" in privately(await server.alice.click(post, label="Agree"))
    assert "aren't playing" in privately(await server.carol.click(post, label="Agree"))
    assert not (await server.match()).over
    await server.restart()
    await server.bob.click(post, label="Agree")
    assert "agreed to a draw" in text_of(await server.last_post())
    assert (await server.match()).run.outcome.winners == ()


async def test_an_offer_ends_with_its_turn(server):
    await server.duel()
    post = await offer(server, "draw")
    await wait(server, 60)
    clicked = await server.bob.click(post, label="Agree")
    assert "no longer open" in text_of(clicked)
    assert not buttons_of(clicked.response)
    await offer(server, "draw", server.bob)
    assert not (await server.match()).over


async def test_a_declined_offer_cannot_be_repeated_in_that_turn(server):
    await server.duel()
    await server.bob.click(await offer(server, "pause"), label="Play on")
    assert "turned down" in privately(await server.alice.slash(server.channel, "match pause"))
    await server.alice.click(await offer(server, "pause", server.bob), label="Agree")
    assert (await server.match()).paused_by == "players"


async def test_consent_to_one_pause_is_not_consent_to_the_next(server):
    await server.duel()
    await offer(server, "pause")
    await offer(server, "pause", server.bob)
    await wait(server, 600)
    await server.alice.click(await server.last_post(), label="Resume")
    await offer(server, "pause", server.bob)
    match = await server.match()
    assert (match.turn, match.paused_by) == (1, None)


async def test_players_cannot_agree_their_way_round_a_moderator(server):
    await order(server, "pause", match=await server.duel())
    for kind in ("pause", "draw"):
        assert "moderator" in privately(await server.alice.slash(server.channel, f"match {kind}"))


async def test_the_computer_agrees_at_once(server):
    await server.alice.slash(server.channel, "blob practice")
    await offer(server, "pause")
    assert (await server.match()).paused_by == "players"


async def test_a_fighter_who_is_out_has_no_say(server):
    lobby = (await server.alice.slash(server.channel, "brawl lobby", players=3)).response
    for member in (server.bob, server.carol):
        asked = (await member.click(lobby, label="Join")).response
        await member.select(asked, [components_of(asked)[0]["options"][0]["value"]])
    await forfeit(server, server.carol, await server.latest_id())
    assert "still in the fight" in privately(
        await server.carol.slash(server.channel, "match pause")
    )
    await server.bob.click(await offer(server, "pause"), label="Agree")
    assert (await server.match()).paused_by == "players"
