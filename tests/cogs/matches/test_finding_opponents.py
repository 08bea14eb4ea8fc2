from tests.cogs.ki import dojo
from tests.faults import at_once
from tests.moderating import confirm, forfeit, order
from tests.server import buttons_of, components_of, privately, text_of


async def challenge(server, member, game="blob", **options):
    return (await member.slash(server.channel, f"{game} challenge", **options)).response


async def choose(member, message, placeholder, count=1):
    (menu,) = [c for c in components_of(message) if c.get("placeholder") == placeholder]
    values = [option["value"] for option in menu["options"][:count]]
    return await member.select(message, values, custom_id=menu["custom_id"])


async def test_open_challenges_are_listed_and_two_that_fit_are_paired(server):
    card = await challenge(server, server.alice, clock="1h")
    await challenge(server, server.bob, clock="1d")
    await challenge(server, server.alice, opponent=server.bob)
    listed = await server.carol.slash(server.channel, "match open")
    assert privately(listed).count("Blob Fighter:") == 2
    await challenge(server, server.carol, clock="1d")
    assert [seat.name for seat in (await server.match(1)).seats] == ["Bob", "Carol"]
    await choose(server.carol, listed.response, "Accept one")
    assert (
        "are playing match #2"
        in next(m for m in server.channel.history() if m.id == card.id).content
    )
    await server.carol.slash(server.channel, "blob act", action="block", match=2)
    waits = privately(await server.carol.slash(server.channel, "match list"))
    assert "waits for Alice ·" in waits
    assert "waits for Bob and you" in waits


async def test_a_ki_card_shows_power_and_only_an_even_pair_is_made(server):
    for member, power in [(server.alice, 9000), (server.bob, 1000), (server.carol, 1100)]:
        await dojo.create(server, member, f"Son {member.name}", power=power)
        card = await challenge(server, member, "ki", spar=True, closed=True)
        if member is server.alice:
            assert "power level 9,000" in text_of(card)
    assert [seat.name for seat in (await server.match()).seats] == ["Bob", "Carol"]
    assert "closed" in privately(await server.alice.slash(await server.board(), "ki join"))


async def test_a_rematch_is_one_match_however_often_it_is_pressed(server):
    await forfeit(server, server.bob, await server.duel())
    last = await server.last_post()
    async with at_once(server):
        for member in (server.alice, server.alice, server.bob, server.bob):
            await member.click(last, label="Rematch")
    await server.restart()
    for member in (server.bob, server.alice):
        assert "as match #2" in privately(await member.click(last, label="Rematch"))
    assert await server.latest_id() == 2
    assert await server.bot.db.read.value("SELECT count(*) FROM challenges") == 0


async def test_rematch_does_not_ping_a_loser_who_must_rest(server):
    await order(server, "end", match=await dojo.duel(server), result="Goku")
    board = await server.board()
    (last,) = [post for post in board.history() if "Rematch" in buttons_of(post)]
    assert "Vegeta" in privately(await server.alice.click(last, label="Rematch"))
    assert await server.bot.db.read.value("SELECT count(*) FROM challenges") == 0


async def test_challenges_whose_posts_are_gone_can_be_withdrawn(server):
    for hours in range(1, 11):
        card = await challenge(server, server.alice, clock=f"{hours}h")
        server.env.backend.delete_message(server.channel.id, card.id)
    assert "/match open" in text_of(await challenge(server, server.alice))
    listed = await server.alice.slash(server.channel, "match open")
    assert "withdrew 10 challenges" in text_of(
        await choose(server.alice, listed.response, "Withdraw yours", 10)
    )
    assert "Accept" in buttons_of(await challenge(server, server.alice))


async def test_a_challenge_goes_with_a_host_who_has_left_the_server(server):
    card = await challenge(server, server.alice)
    await challenge(server, server.carol, clock="1d")
    for member in (server.alice, server.carol):
        server.guild.remove_member(member)
    assert "host has left" in text_of(await server.bob.click(card, label="Accept"))
    await challenge(server, server.bob, clock="1d")
    assert "Carol" not in privately(await server.bob.slash(server.channel, "match open"))
    assert await server.latest_id() is None


async def test_a_host_who_leaves_hands_the_lobby_on_and_closing_it_asks_first(server):
    lobby = (await server.alice.slash(server.channel, "brawl lobby", players=4)).response
    for member in (server.bob, server.carol):
        await choose(
            member, (await member.click(lobby, label="Join")).response, "Choose, and you're in"
        )
    assert "**Bob** challenges" in text_of(await server.alice.click(lobby, label="Leave"))
    asked = await server.bob.click(lobby, label="Withdraw")
    assert "for you and Carol" in privately(asked)
    await confirm(server.bob, asked)
    assert not buttons_of(next(m for m in server.channel.history() if m.id == lobby.id))


async def test_a_withdrawn_draw_offer_says_so_and_loses_its_buttons(server):
    await server.duel()
    await server.alice.slash(server.channel, "match draw")
    offer = await server.last_post()
    assert "Play on" in privately(await server.bob.click(offer, label="Withdraw"))
    await server.alice.click(offer, label="Withdraw")
    offer = await server.last_post()
    assert ("withdrew the offer" in offer.content, buttons_of(offer)) == (True, {})
    await server.bob.slash(server.channel, "match draw")
    assert not (await server.match()).over
