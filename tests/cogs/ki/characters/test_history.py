"""Undos, corrections and imports, where they meet on a sheet."""

import pytest

from data.ki import audit
from tests.cogs.ki.admin.test_keeping import undo
from tests.cogs.ki.characters.test_trading import trade
from tests.cogs.ki.dojo import create, decide, duel, play_round, sheet
from tests.cogs.ki.rosters.test_rosters import bring, preview, roster
from tests.moderating import ask, confirm, forfeit, order
from tests.server import buttons_of, privately, text_of

RADAR = ("Dragon Radar",)


@pytest.fixture(autouse=True)
async def every_sheet_equals_its_history(server):
    yield
    assert await audit.faults(server.bot.db.read) == []


async def beat(server, winner, loser, choice):
    """End the newest battle. Returns the board's last message."""
    await play_round(server, {1: "punch"})
    await forfeit(server, loser, (await server.match()).id)
    if choice == "kill":
        post = await server.last_post()
        (label,) = (label for label in buttons_of(post) if label.startswith("Kill"))
        await confirm(winner, await winner.click(post, label=label))
    else:
        await decide(server, winner, choice)
    assert (await server.match()).over
    return (await server.board()).last_message


async def retire(server, member, name):
    await confirm(member, await member.slash(server.channel, "ki retire", character=name))


async def undo_import(server, done):
    asked = await server.mod.click(done.response, label="Undo the characters")
    return await confirm(server.mod, asked)


async def test_a_purchase_made_with_spoils_lapses_with_them_and_returns_with_them(server):
    await duel(server, vegeta={"money": 2500, "dragonballs": {"Earth": 2}})
    updated = await beat(server, server.alice, server.bob, "take money")
    assert "Takes 2,500 zeni and 2 Earth dragonballs from Vegeta" in text_of(updated)
    await server.alice.slash(server.channel, "ki shop", buy="Dragon Radar")
    await server.alice.slash(server.channel, "ki train", stat="power")
    before = await roster(server)
    assert before[0][1].items == RADAR
    assert "lapses" in text_of(await order(server, "correct", match=1, result="void"))
    (_, goku), (_, vegeta) = await roster(server)
    assert (goku.money, goku.items, goku.power, vegeta.money) == (0, (), 1040, 2500)
    await order(server, "correct", match=1, result="Vegeta")
    await order(server, "correct", match=1, result="Goku")
    assert await roster(server) == before


async def test_a_victim_who_ran_snake_way_is_alive_whether_or_not_the_battle_counts(server):
    await duel(server)
    await beat(server, server.alice, server.bob, "kill")
    await confirm(server.bob, await server.bob.slash(server.channel, "ki revive snake-way"))
    before = await roster(server)
    await order(server, "correct", match=1, result="void")
    vegeta = await sheet(server, server.bob)
    assert (vegeta.dead, vegeta.snake_way_used, vegeta.record.deaths) == (False, False, 0)
    await order(server, "correct", match=1, result="Goku")
    assert await roster(server) == before


@pytest.mark.parametrize(
    "when",
    ["during", "after", "after its thief has retired", "after its thief was removed in the battle"],
)
async def test_an_item_stolen_twice_is_on_one_sheet_when_the_first_theft_is_void(server, when):
    await duel(server, vegeta={"items": RADAR})
    await beat(server, server.alice, server.bob, "steal Dragon Radar")
    await create(server, server.carol, "Piccolo")
    await server.duel("ki challenge", first=server.carol, second=server.alice)
    if when == "during":
        await order(server, "correct", match=1, result="void")
        assert [s.items for _, s in await roster(server)] == [(), RADAR, ()]
    if "removed" in when:
        await order(server, "remove", game="ki", profile="Goku")
    await beat(server, server.carol, server.alice, "steal Dragon Radar")
    if "retired" in when:
        asked = await server.alice.slash(server.channel, "ki retire", character="Goku")
        await confirm(server.alice, asked)
    if when != "during":
        await order(server, "correct", match=1, result="void")
    holders = [s.name for _, s in await roster(server) for _ in s.items]
    assert holders == ["Vegeta"]


async def test_a_draw_is_settled_with_a_fighter_who_was_removed_in_the_battle(server):
    await duel(server)
    await play_round(server, {1: "punch"})
    await order(server, "remove", game="ki", profile="Vegeta")
    await order(server, "end", match=1, result="draw")
    assert (await sheet(server, server.alice)).record.draws == 1


@pytest.mark.parametrize("first", [0, 1])
async def test_an_import_and_its_corrected_file_are_undone_in_either_order(server, first):
    await create(server, server.alice, "Goku")
    before = await roster(server)
    done = [await bring(server, f"Name,Owner,PL\nGoku,Alice,{n}\nPan,Bob,{n}") for n in (50, 60)]
    await undo_import(server, done[first])
    assert [s.power for _, s in await roster(server)] == [[60, 60], [50, 50]][first]
    await undo_import(server, done[1 - first])
    assert await roster(server) == before


async def test_a_number_that_an_import_set_stays_whatever_was_undone_before_it(server):
    async def money():
        assert await audit.faults(server.bot.db.read) == []
        return (await sheet(server, server.alice)).money

    await create(server, server.alice, "Goku")
    await ask(server, "ki grant", character="Goku", what="money", amount=700)
    await undo(server)
    done = await bring(server, "Name,Owner,Zeni\nGoku,Alice,50")
    assert await money() == 50
    assert "Restored" in text_of(await undo(server, place=1))
    assert await money() == 50
    await undo_import(server, done)
    assert await money() == 700


async def test_undoing_an_import_keeps_characters_who_have_only_sparred(server):
    done = await bring(server, "Name,Owner\nGoku,Alice\nVegeta,Bob\nPan,Carol")
    await server.duel("ki challenge", spar=True)
    await undo_import(server, done)
    assert [s.name for _, s in await roster(server)] == ["Goku", "Vegeta"]


async def test_an_import_confirmed_after_a_battle_shows_what_it_would_now_do(server):
    await create(server, server.alice, "Goku")
    await create(server, server.bob, "Vegeta")
    await create(server, server.carol, "Pan")
    rows = "Name,PL,Status,Wins\nGoku,1000,alive,0\nVegeta,1000,alive,0\nPan,7,alive,0"
    asked = await preview(server, rows)
    assert "1 changed sheet?" in privately(asked)
    await server.duel("ki challenge")
    await beat(server, server.alice, server.bob, "kill")
    before = await roster(server)
    assert "3 changed sheets?" in text_of(await confirm(server.mod, asked))
    assert await roster(server) == before


async def test_a_grant_waits_for_a_battle_and_can_be_undone_and_restored(server):
    await duel(server)
    granted = await ask(server, "ki grant", character="Vegeta", what="money", amount=70)
    assert "waits until match #1 ends" in privately(granted)
    await ask(server, "ki grant", character="Goku", what="power", amount=500)
    assert (await sheet(server, server.bob)).money == 0
    await server.restart()
    assert "Money: 0 → 70" in text_of(await beat(server, server.alice, server.bob, "take nothing"))
    # The win earns 15% of Vegeta's 1,000.
    assert (await sheet(server, server.alice)).power == 1650
    await undo(server)
    assert (await sheet(server, server.alice)).power == 1150
    await undo(server)
    assert (await sheet(server, server.alice)).power == 1650


async def test_undoing_a_change_to_ones_own_character_needs_a_second_moderator(server):
    await create(server, server.mod, "Goku", money=5000)
    await server.mod.slash(server.channel, "ki shop", buy="Dragon Radar")
    assert "second moderator" in text_of(await undo(server))
    assert (await sheet(server, server.mod)).items == RADAR
    await order(server, "ki approve", server.member("Max", roles=[server.staff]), request=1)
    goku = await sheet(server, server.mod)
    assert (goku.items, goku.money) == ((), 5000)


async def test_no_undo_brings_back_a_move_that_was_removed(server):
    await create(server, server.alice, "Goku")
    await server.alice.slash(server.channel, "ki propose", name="Növa", kind="ki", damage=20)
    await order(server, "ki approve", request=1)
    await order(server, "ki grant", character="Goku", what="Növa", amount=-1)
    await order(server, "ki remove-move", move="Növa")
    await undo(server)
    assert not (await sheet(server, server.alice)).knows("Növa")


async def test_a_correction_may_not_reach_the_moderators_own_battle(server):
    await duel(server, vegeta={"items": RADAR})
    await beat(server, server.alice, server.bob, "steal Dragon Radar")
    server.carol = server.member("Cleo", roles=[server.staff])
    await create(server, server.carol, "Piccolo")
    await server.duel("ki challenge", first=server.carol, second=server.alice)
    void = {"match": 1, "result": "void"}
    assert "your own match #2" in privately(await ask(server, "correct", server.carol, **void))
    await beat(server, server.carol, server.alice, "steal Dragon Radar")
    assert "your own match #2" in privately(await ask(server, "correct", server.carol, **void))


async def allow_items(server):
    await order(server, "rules set", game="ki", rule="items_in_battle", value="1")


async def test_an_item_that_is_taken_back_during_the_battle_that_uses_it_is_owed(server):
    await allow_items(server)
    await create(server, server.alice, "Goku")
    await create(server, server.bob, "Vegeta")
    await ask(server, "ki grant", character="Goku", what="Senzu Bean", amount=1)
    await server.duel("ki challenge")
    await undo(server)
    await play_round(server, {3: "Senzu Bean"}, {1: "punch"})
    await beat(server, server.alice, server.bob, "take nothing")
    assert (await sheet(server, server.alice)).owes == ("Senzu Bean",)
    assert "Restored" in text_of(await undo(server))
    goku = await sheet(server, server.alice)
    assert (goku.items, goku.owes) == ((), ())


async def test_a_lapsed_wish_stays_lapsed_once_the_one_wished_back_has_retired(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    await duel(server, goku={"items": RADAR})
    await beat(server, bob, alice, "steal Dragon Radar")
    await create(server, carol, "Piccolo", dragonballs={"Earth": 7})
    await server.duel("ki challenge", first=carol, second=bob)
    await beat(server, carol, bob, "kill")
    await carol.slash(server.channel, "ki revive wish", dragonballs="Earth", character="Vegeta")
    assert not (await sheet(server, carol)).dragonballs.get("Earth")
    await order(server, "correct", match=2, result="void")
    await retire(server, bob, "Vegeta")
    await order(server, "correct", match=1, result="void")
    assert (await sheet(server, carol)).dragonballs == {"Earth": 7}


async def import_a_trader(server):
    """Vegeta is imported with 500 zeni, and gives 200 to Goku. Returns the import's answer."""
    await create(server, server.alice, "Goku")
    done = await bring(server, "Name,Owner,Money\nVegeta,Bob,500")
    await trade(server, server.bob, server.alice, gives_zeni="200")
    return done


@pytest.mark.parametrize("retires", [False, True])
async def test_a_trade_is_undone_and_restored_after_its_givers_import_is_undone(server, retires):
    assert "1 kept" in text_of(await undo_import(server, await import_a_trader(server)))
    if retires:
        await retire(server, server.bob, "Vegeta")
    undone = text_of(await undo(server))
    assert ("A retired character: Money: 300 → 500" if retires else "Vegeta is deleted") in undone
    assert (await sheet(server, server.alice)).money == 0
    assert "A retired character: Money: 500 → 300" in text_of(await undo(server))
    assert (await sheet(server, server.alice)).money == 200


async def test_undoing_an_import_does_not_say_that_a_retired_character_is_kept(server):
    done = await import_a_trader(server)
    await retire(server, server.bob, "Vegeta")
    asked = await server.mod.click(done.response, label="Undo the characters")
    assert "its characters are gone" in privately(asked)
