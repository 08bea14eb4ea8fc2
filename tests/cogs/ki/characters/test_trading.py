"""Trades between members, and how they meet the limits against farming, voids and erasure."""

from bot import privacy
from bot.durations import DAY
from tests.cogs.ki.dojo import Screen, amend, create, decide, duel, play_round, sheet
from tests.moderating import order
from tests.server import privately, text_of


async def draft(server, member, partner, **amounts):
    screen = await Screen.open(server, member, "ki sheet")
    await screen.press("Trade")
    await screen.submit(member=[partner])
    await screen.press("Zeni and amounts")
    await screen.submit(**amounts)
    return screen


async def offer(server, member, partner, **amounts):
    await (await draft(server, member, partner, **amounts)).press("Offer")
    return server.channel.last_message


async def trade(server, member, partner, **amounts):
    done = await partner.click(await offer(server, member, partner, **amounts), label="Accept")
    assert "The trade is done" in text_of(done)


async def goods(server, *members):
    return [((held := await sheet(server, member)).money, held.items) for member in members]


async def test_a_trade_happens_once_when_both_have_agreed_and_both_can_pay(server):
    alice, bob = server.alice, server.bob
    await create(server, alice, "Goku", money=1000)
    await create(server, bob, "Vegeta", items=("Senzu Bean",) * 2)
    screen = await draft(server, alice, bob, gives_zeni="1,001")
    assert "short of 1 zeni" in screen.text
    screen = await draft(server, alice, bob, gives_zeni="500", gets="senzu bean")
    await screen.choose("Ask for", "Senzu Bean")
    await screen.press("Offer")
    posted = server.channel.last_message
    assert "Senzu Bean ×2" in posted.content
    twin = await offer(server, alice, bob, gives_zeni="250", gets="Senzu Bean x1")
    for member in (alice, server.carol):
        assert "Only the member" in privately(await member.click(posted, label="Accept"))
    assert await goods(server, alice) == [(1000, ())]
    await server.restart()
    await bob.click(posted, label="Accept")
    assert "Vegeta is short of Senzu Bean" in privately(await bob.click(twin, label="Accept"))
    assert await goods(server, alice, bob) == [(500, ("Senzu Bean",) * 2), (500, ())]

    late = await offer(server, alice, bob, gives="Senzu Bean", gets_zeni="250")
    match_id = await server.duel("ki challenge")
    assert "real battle" in privately(await bob.click(late, label="Accept"))
    await order(server, "end", match=match_id, result="void")
    await server.env.advance_time(DAY + 1)
    assert "run out" in privately(await bob.click(late, label="Accept"))
    assert "called the trade off" in text_of(await alice.click(late, label="Decline"))


async def test_a_gift_counts_as_the_days_reward_from_that_member(server):
    alice, bob = server.alice, server.bob
    await create(server, alice, "Goku", money=10)
    await create(server, bob, "Vegeta", money=1000, items=("Senzu Bean",))
    await trade(server, alice, bob, gives_zeni="1", gets="Senzu Bean")
    again = await draft(server, bob, alice, gives_zeni="5")
    assert (again.buttons["Offer"], "would be a gift to Goku" in again.text) == (False, True)
    await trade(server, alice, bob, gives="Senzu Bean", gets_zeni="250")

    await amend(server, bob, wounds=990)
    await server.duel("ki challenge")
    await play_round(server, {1: "kick"})
    await decide(server, alice, "spare")
    await decide(server, alice, "take money")
    assert await goods(server, alice) == [(259, ())]
    assert [(await sheet(server, member)).power for member in (alice, bob)] == [1000, 1030]
    await server.env.advance_time(DAY + 1)
    await trade(server, bob, alice, gives_zeni="5")

    await create(server, alice, "Goten")
    own = await Screen.open(server, alice, "ki sheet")
    await own.press("Trade")
    await own.submit(member=[alice])
    await own.choose("Choose", "Goku")
    assert "can't trade with each other" in own.text


async def test_a_voided_purse_is_taken_back_from_whoever_an_erased_member_gave_it_to(server):
    await duel(server, vegeta={"wounds": 990})
    await play_round(server, {1: "kick"})
    await decide(server, server.alice, "spare")
    await create(server, server.carol, "Pan")
    await trade(server, server.alice, server.carol, gives_zeni="200")
    await privacy.erase(server.bot, server.alice.id, ())
    assert await goods(server, server.carol) == [(200, ())]
    await order(server, "correct", match=1, result="void")
    assert await goods(server, server.carol) == [(0, ())]


async def test_undoing_a_gift_changes_both_sheets_and_frees_the_days_gift(server):
    alice, bob = server.alice, server.bob
    await create(server, alice, "Goku", money=100)
    await create(server, bob, "Vegeta")
    await trade(server, alice, bob, gives_zeni="100")
    await bob.slash(server.channel, "ki shop", buy="Rice Ball")
    mod = await Screen.open(server, server.mod, "mod ki sheet", character="Goku")
    await mod.press("History")
    await mod.choose("Undo", "Trade")
    await mod.press("Undo")
    assert await goods(server, alice, bob) == [(100, ()), (0, ())]
    await trade(server, alice, bob, gives_zeni="10")
