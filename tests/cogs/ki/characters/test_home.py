"""Making and looking after a character by pressing."""

import pytest

from bot.durations import HOUR
from rules.ki.characters.sheets import Record
from tests.cogs.ki.dojo import Screen, amend, create, duel, sheet
from tests.moderating import confirm, order
from tests.server import buttons_of, privately, text_of


async def test_a_days_upkeep_needs_no_command_but_help(server):
    alice = await Screen.open(server, server.alice, "help", game="ki")
    await alice.press("My character", "Create")
    await alice.submit(name="Goku", bio="Hungry", portrait="goku.png")
    await alice.press("Fix it")
    assert "Hungry" in str(alice.result.modal)
    await alice.submit(name="Goku", bio="Hungry")
    assert set(alice.buttons) == {"Train", "Search", "Shop", "Challenge", "Trade", "Edit", "More"}

    await alice.press("Train", "Speed", "Search")
    goku = await sheet(server, server.alice)
    assert (goku.speed, alice.buttons["Train"], alice.buttons["Search"]) == (530, False, False)
    assert f"**Train** is ready <t:{int(goku.trains_again_at)}:R>" in alice.text

    await amend(server, server.alice, money=400, wounds=900, items=())
    await server.restart()
    await alice.press("Shop")
    await alice.choose("Buy", "Rice Ball")
    await alice.press("Moves")
    await alice.choose("Buy", "Feint")
    await alice.press("Back to the sheet", "Use item")
    await alice.choose("Use", "Rice Ball")
    goku = await sheet(server, server.alice)
    assert (goku.money, goku.ki, goku.knows("Feint")) == (40, 400, True)
    await alice.press("Rest", "Edit")
    await alice.submit(name="Kakarot", bio="Full", portrait="")
    assert not {"Rest", "Use item"} & set(alice.buttons)

    await server.env.advance_time(20 * HOUR + 1)
    await alice.press("Refresh")
    assert (alice.buttons["Train"], "1,000 / 1,000" in alice.text) == (True, True)
    await alice.press("More", "New character")
    await alice.submit(name="Goten")
    await alice.press("Switch")
    await alice.choose("Play as", "Kakarot")
    await alice.press("Challenge", "Real battle")
    await alice.submit(opponent=[server.bob])
    assert "Real battle" in alice.text
    assert "Accept" in alice.buttons


async def test_a_stale_button_acts_on_its_own_character_or_not_at_all(server):
    await create(server, server.alice, "Goku", money=60)
    old, shop = [await Screen.open(server, server.alice, f"ki {c}") for c in ("sheet", "shop")]
    await confirm(server.mod, await order_price(server, 61))
    await shop.choose("Buy", "Rice Ball")
    assert "now costs 61" in shop.text
    await create(server, server.alice, "Goten")
    await old.press("Train", "Power")
    assert ("Goku**'s power" in old.text, (await sheet(server, server.alice)).power) == (True, 1000)
    await confirm(
        server.alice, await server.alice.slash(server.channel, "ki retire", character="Goku")
    )
    await old.press("Search")
    assert "retired" in old.text
    shared = await server.alice.slash(server.channel, "ki sheet", share=True)
    assert list(buttons_of(shared.response)) == ["My character"]
    assert "no character" in privately(
        await server.bob.click(shared.response, label="My character")
    )


async def order_price(server, price):
    file = ("ki.yaml", f"items: [{{name: Rice Ball, price: {price}}}]".encode())
    return await server.mod.slash(
        server.channel, "mod rules import", game="ki", file=file, reason="x"
    )


async def test_an_item_without_a_price_is_neither_listed_nor_sold(server):
    await create(server, server.alice, "Goku", money=60)
    await confirm(server.mod, await order_price(server, "null"))
    assert "Rice Ball" not in text_of(await server.alice.slash(server.channel, "ki shop"))
    assert "Nobody sells" in text_of(
        await server.alice.slash(server.channel, "ki shop", buy="Rice Ball")
    )


@pytest.mark.parametrize("way", ["challenge", "cup", "host"])
async def test_entering_without_a_character_opens_the_form_and_goes_on(server, way):
    await create(server, server.alice, "Goku")
    if way == "challenge":
        card, label = await server.alice.slash(server.channel, "ki challenge"), "Accept"
    elif way == "cup":
        options = {"name": "Budokai", "format": "single", "variant": "real battles"}
        card, label = (
            await server.mod.slash(server.channel, "cup create", game="ki", **options),
            "Join",
        )
    else:
        options = {"sides": f"Goku vs <@{server.bob.id}>", "options": "no spar"}
        card, label = await server.mod.slash(server.channel, "host", game="ki", **options), "Ready"
        await server.alice.click(card.response, label=label)
    form = await server.bob.click(card.response, label=label)
    await server.restart()
    made = await server.bob.submit_modal(form, {"name": "Vegeta"})
    assert "**Vegeta** is your active character" in text_of(made)
    if way == "cup":
        assert await server.bot.db.read.column("SELECT user_id FROM cup_entrants") == [
            server.bob.id
        ]
    else:
        assert [player.name for player in (await server.match()).game.players] == ["Goku", "Vegeta"]


async def test_the_dead_come_back_by_pressing(server):
    await create(server, server.alice, "Goku", dead=True)
    await create(server, server.bob, "Bulma", dragonballs={"Namek": 7}, record=Record(wins=1))
    alice = await Screen.open(server, server.alice, "ki sheet")
    assert "Search" not in alice.buttons
    await alice.press("Train", "Power in Hell", "Revive", "Snake Way", "Run")
    goku = await sheet(server, server.alice)
    assert (goku.dead, goku.power, "Revive" in alice.buttons) == (False, 1060, False)

    await amend(server, server.alice, dead=True)
    await alice.press("Refresh", "Revive")
    assert "Snake Way" not in alice.buttons
    await alice.press("Trade places")
    await alice.submit(member=[server.bob])
    assert "Agree" in alice.buttons
    bob = await Screen.open(server, server.bob, "ki sheet")
    await bob.press("Wish", "Wish for another on Namek")
    await bob.submit(member=[server.alice])
    assert (await sheet(server, server.alice)).wished_back_by == ("Namek",)


async def test_a_hiatus_is_off_the_rankings_and_stops_growth(server):
    await create(server, server.alice, "Goku")
    alice = await Screen.open(server, server.alice, "ki sheet")
    await alice.press("More", "Go on hiatus")
    assert not {"Train", "Search", "Trade"} & set(alice.buttons)
    assert "Goku" not in text_of(await server.bob.slash(server.channel, "ki rankings"))
    for command in ("ki search", "ki challenge"):
        assert "on hiatus" in privately(await server.alice.slash(server.channel, command))
    await alice.press("End hiatus")
    assert "Goku" in text_of(await server.bob.slash(server.channel, "ki rankings"))


async def test_a_fighters_sheet_offers_nothing_that_the_battle_forbids(server):
    match_id = await duel(server)
    alice = await Screen.open(server, server.alice, "ki sheet")
    assert set(alice.buttons) == {"Show the battle", "Challenge", "Edit", "More", "Refresh"}
    shown = await server.alice.click(alice.result.response, label="Show the battle")
    assert "Vegeta" in text_of(shown)
    await order(server, "end", match=match_id, result="void")
    await alice.press("Refresh")
    assert {"Train", "Shop", "Trade"} <= set(alice.buttons)
