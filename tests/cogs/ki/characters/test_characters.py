"""Sheets, downtime, the afterlife, and the moderators' part in them."""

import pytest

from bot import privacy
from bot.durations import DAY, HOUR
from data.ki import store
from rules.ki.characters.sheets import Record
from tests.cogs.ki.dojo import create, decide, duel, play_round, say, sheet
from tests.moderating import confirm
from tests.server import privately, text_of


@pytest.fixture
def ki(server):
    async def run(member, command, /, **options):
        name = command if command.startswith("mod") else f"ki {command}"
        return await member.slash(server.channel, name, **options)

    return run


async def test_a_member_keeps_several_characters_with_one_active(server, ki):
    await ki(
        server.alice, "create", name="Goku", bio="**Hungry**", portrait="https://example.com/g.png"
    )
    await ki(server.alice, "create", name="Goten")
    await ki(server.alice, "switch", character="goku")
    await ki(server.alice, "rename", name="Kakarot")
    assert "**Kakarot** (active)" in privately(await ki(server.alice, "list"))
    shown = await ki(server.bob, "sheet", character="Kakarot")
    assert "\\*\\*Hungry\\*\\*" in privately(shown)
    assert shown.response.embeds[0].thumbnail.url == "https://example.com/g.png"
    assert "found no" in privately(await ki(server.bob, "retire", character="Kakarot"))
    asked = await ki(server.alice, "retire", character="Kakarot")
    await server.alice.click(asked.response, label="Retire")
    assert (await sheet(server, server.alice)).name == "Goten"


async def test_a_bad_portrait_is_refused_and_does_not_cost_the_bio(server, ki):
    await create(server, server.alice, "Goku")
    form = await ki(server.alice, "edit")
    refused = await server.alice.submit_modal(form, {"bio": "From Earth.", "portrait": "goku.png"})
    assert "should be a link" in privately(refused)
    assert (await sheet(server, server.alice)).bio == "From Earth."


async def test_a_character_in_a_battle_cannot_retire(server, ki):
    await duel(server)
    assert "real battle" in privately(await ki(server.alice, "retire", character="Goku"))


async def test_an_export_is_imported_only_once_a_moderator_approves(server, ki):
    await create(server, server.alice, "Goku", power=9001, master=True, dragonballs={"Earth": 1})
    file = (await ki(server.alice, "export")).response.attachments[0]
    await ki(server.bob, "import", file=(file.filename, await file.read()))
    assert "no character" in privately(await ki(server.bob, "sheet"))
    assert "9,001" in privately(await ki(server.mod, "mod ki requests"))
    await ki(server.mod, "mod ki approve", request=1, reason="Seen it")
    assert "approved your request" in server.channel.last_message.content
    assert await sheet(server, server.bob) == (await sheet(server, server.alice)).but(master=False)
    assert "No Ki request" in privately(
        await ki(server.mod, "mod ki approve", request=1, reason="x")
    )


async def test_a_bad_import_names_the_file_and_the_key(server, ki):
    refused = await ki(server.bob, "import", file=("me.yaml", b"name: Me\npowr: 5"))
    assert 'me.yaml: powr: is not a known key (did you mean "power"?)' in privately(refused)


async def test_an_approved_move_is_listed_and_fought_with_until_it_is_removed(server, ki):
    await create(server, server.alice, "Goku")
    await ki(server.alice, "propose", name="Nova", kind="ki", damage=12, feature="unblockable")
    await ki(server.alice, "propose", name="Dud", kind="ki", damage=75)
    await ki(server.mod, "mod ki reject", request=2, reason="Too strong")
    await ki(server.mod, "mod ki approve", request=1, reason="Fair")
    listed = privately(await ki(server.alice, "moves"))
    assert "**Nova**: 12% damage, costs 4%, unblockable · ✅" in listed
    assert "Dud" not in listed
    await create(server, server.bob, "Vegeta")
    await server.duel("ki challenge")
    asked = await ki(server.mod, "mod ki remove-move", move="nova", reason="Second thoughts")
    assert (await sheet(server, server.alice)).knows("Nova")
    await server.restart()
    await confirm(server.mod, asked)
    await play_round(server, {1: "Nova"}, {1: "block"})
    assert (await server.match()).state.fighters[1].ki == 880
    assert not (await sheet(server, server.alice)).knows("Nova")
    await server.assert_replays()


async def test_a_moderator_grants_and_it_is_logged(server, ki):
    await create(server, server.alice, "Goku")
    gifts = {"speed": 100, "senzu bean": 2, "Namek dragonball": 3, "Spirit Bomb": 1, "Jump": -1}
    for what, amount in gifts.items():
        await ki(
            server.mod, "mod ki grant", character="Goku", what=what, amount=amount, reason="Prize"
        )
    too_much = await ki(
        server.mod, "mod ki grant", character="Goku", what="power", amount=-1000, reason="x"
    )
    assert "must stay from 1" in privately(too_much)
    goku = await sheet(server, server.alice)
    assert (goku.speed, goku.items, goku.dragonballs) == (600, ("Senzu Bean",) * 2, {"Namek": 3})
    assert (goku.knows("Spirit Bomb"), goku.knows("Jump")) == (True, False)
    assert await server.bot.db.read.column("SELECT reason FROM mod_log") == ["Prize"] * 5


async def test_rest_train_search_shop_and_use(server, ki):
    await create(server, server.alice, "Goku", wounds=900, money=60)
    assert "Only the dead" in privately(await ki(server.alice, "train", stat="power", in_hell=True))
    assert "from 500 to 530" in privately(await ki(server.alice, "train", stat="speed"))
    assert "Senzu Bean** · 250 zeni" in privately(await ki(server.alice, "shop"))
    await ki(server.alice, "shop", buy="rice ball")
    assert "400 / 1,000" in privately(await ki(server.alice, "use", item="Rice Ball"))
    await ki(server.alice, "search")
    assert 50 <= (await sheet(server, server.alice)).money <= 150
    await ki(server.alice, "rest")
    await server.restart()
    await server.env.advance_time(15 * HOUR + 1)
    assert "1,000 / 1,000" in privately(await ki(server.alice, "sheet"))


async def test_snake_way_and_a_wish_bring_back_the_dead(server, ki):
    await create(server, server.alice, "Goku", dead=True)
    await server.alice.click((await ki(server.alice, "revive snake-way")).response, label="Run")
    assert not (await sheet(server, server.alice)).dead
    await create(server, server.bob, "Bulma", dragonballs={"Earth": 7})
    wasted = await ki(server.bob, "revive wish", dragonballs="earth", character="Goku")
    assert "is alive" in privately(wasted)
    await create(server, server.carol, "Yamcha", dead=True)
    await ki(server.bob, "revive wish", dragonballs="earth", character="Yamcha")
    assert not (await sheet(server, server.carol)).dead
    assert (await sheet(server, server.bob)).dragonballs == {}


async def test_trading_places_needs_the_partners_consent(server, ki):
    await create(server, server.alice, "Goten", record=Record(wins=1))
    await create(server, server.alice, "Goku", dead=True)
    await create(server, server.bob, "Old Kai", record=Record(wins=1))
    assert "each other" in privately(await ki(server.alice, "revive trade", partner="Goten"))
    plea = (await ki(server.alice, "revive trade", partner="Old Kai")).response
    assert "Only the member" in privately(await server.alice.click(plea, label="Agree"))
    await server.restart()
    await server.bob.click(plea, label="Agree")
    assert [(await sheet(server, m)).dead for m in (server.alice, server.bob)] == [False, True]


async def test_a_master_grants_a_day_of_leave(server, ki):
    await create(server, server.alice, "Goku", dead=True)
    await create(server, server.bob, "Baba")
    assert "Only a master" in privately(await ki(server.alice, "revive leave", master="Baba"))
    await ki(server.mod, "mod ki master", character="Baba", reason="Ancient")
    late = (await ki(server.alice, "revive leave", master="Baba")).response
    await server.env.advance_time(DAY + 2)
    assert "run out" in privately(await server.bob.click(late, label="Agree"))
    await server.bob.click(
        (await ki(server.alice, "revive leave", master="Baba")).response, label="Agree"
    )
    assert "on leave" in privately(await ki(server.alice, "sheet"))
    await server.env.advance_time(DAY + 1)
    assert "in the next dimension" in privately(await ki(server.alice, "sheet"))


async def test_a_battle_still_settles_after_one_character_is_removed(server):
    await duel(server, vegeta={"wounds": 990})
    async with server.bot.db.transaction() as tx:
        await server.bot.referee.adapters["ki"].remove_profile(tx, 2)
    await play_round(server, {1: "kick"})
    await server.alice.click(await say(server, server.alice, "kill"), label="Kill")
    assert "+150 power" in text_of(await server.last_post())


async def test_erasing_a_member_removes_all_that_the_export_finds(server, ki):
    await duel(server, vegeta={"wounds": 990})
    await play_round(server, {1: "kick"})
    await decide(server, server.alice, "spare")
    for name in ("Nova", "Comet"):
        await ki(server.alice, "propose", name=name, kind="ki", damage=12)
    await ki(server.mod, "mod ki approve", request=1, reason="Fair")
    adapter, read = server.bot.referee.adapters["ki"], server.bot.db.read
    found = await adapter.export_member(read, server.alice.id)
    assert set(found) >= {"created_moves", "requests", "sheet_histories"}
    await privacy.erase(server.bot, server.alice.id, ())
    assert await adapter.export_member(read, server.alice.id) == {}
    assert await store.created_moves(read, server.guild.id) == {}


async def test_a_routine_act_needs_no_reason_and_is_logged_with_none(server, ki):
    await create(server, server.alice, "Goku")
    await ki(server.mod, "mod ki master", character="Goku")
    assert (await sheet(server, server.alice)).master
    assert await server.bot.db.read.column("SELECT reason FROM mod_log") == [""]


@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({}, "No rest is owed."),
        ({"wounds": 1000}, "must `/ki rest`"),
        ({"wounds": 1000, "resting_until": 2e9, "rest_is_forced": True}, "A rest is still owed"),
    ],
)
async def test_a_revival_says_whether_a_rest_is_owed(server, ki, state, said):
    await create(server, server.alice, "Goku", dead=True, **state)
    await create(server, server.bob, "Bulma", dragonballs={"Earth": 7})
    assert said in text_of(
        await ki(server.bob, "revive wish", dragonballs="Earth", character="Goku")
    )


async def test_the_rules_code_fence_stands_on_lines_of_its_own(server, ki):
    lines = privately(await ki(server.alice, "rules")).splitlines()
    assert [line for line in lines if "```" in line] == ["```", "```"]
