import pytest

from cogs.zomblobs.saved_armies import ARMIES
from data.profiles import PER_MEMBER
from rules.inputs import End
from rules.zomblobs.content import Player
from tests.cogs.zomblobs.playing import (
    act,
    arrange,
    forfeit,
    menus_of,
    offered,
    open_panel,
    pick,
    skirmish,
)
from tests.server import buttons_of, privately, text_of


async def army(server, member=None, **options):
    return await (member or server.alice).slash(server.channel, "zomblobs army", **options)


async def saved_armies_of(server, member=None):
    owned = await ARMIES.owned(server.bot.db.read, server.guild.id, (member or server.alice).id)
    return {p.body.name: [(r.unit, *r.absorbed) for r in p.body.units] for p in owned}


async def absorb_the_murmurer(server, ending=None):
    """Alice's first unit absorbs Bob's last, and then Bob gives up."""
    last = len((await server.match()).state.units) - 1
    await arrange(server, {last: {"at": "E7", "health": 0}})
    assert "Absorb at E7" in privately(await act(server, server.alice, "absorb"))
    if ending is None:
        await forfeit(server, server.bob)
        return
    async with server.bot.referee.edit(await server.latest_id()) as edit:
        edit.apply(ending)
    await server.env.settle()


async def test_an_army_is_saved_in_one_line_and_survives_a_restart(server):
    answer = privately(await army(server, name="The *Pack*", units="rhino, 2 jackals"))
    assert r"Saved **The \*Pack\***, Value 29" in answer
    assert "Fits a quick match" in answer
    await server.restart()
    assert "Rhino, Jackal 1 and Jackal 2" in privately(await army(server))
    match = await skirmish(server, army="the pack")
    assert [unit.name for unit in match.state.units[:3]] == ["Rhino", "Jackal 1", "Jackal 2"]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"units": "rhino, rhino", "budget": 21}, "Value is 22, over the budget of 21"),
        ({"units": "rhino, lancer"}, "all of one breed"),
        ({"units": "rino"}, "Did you mean Rhino"),
        ({"units": "rhino", "name": "x" * 90}, "limit of 80 characters"),
    ],
)
async def test_an_illegal_army_is_not_saved(server, options, why):
    assert why in privately(await army(server, **options))
    assert await saved_armies_of(server) == {}


async def test_the_builder_offers_only_units_that_still_fit(server):
    alice, panel = server.alice, (await army(server, budget=20)).response
    assert not buttons_of(panel)["Save"]
    panel = await pick(alice, panel, "breed", "Feral")
    panel = await pick(alice, panel, "add", "Rhino")
    assert offered(panel, "add") == ["Jackal", "Howler"]
    panel = await pick(alice, panel, "add", "Howler")
    assert "add" not in menus_of(panel)
    panel = await pick(alice, panel, "remove", "Rhino")
    form = await alice.click(panel, label="Rename")
    panel = (await alice.submit_modal(form, {"name": " Choir "})).response
    await alice.click(panel, label="Save")
    assert await saved_armies_of(server) == {"Choir": [("Howler",)]}


async def test_armies_without_a_name_get_one_each_and_can_be_deleted(server):
    for _ in range(2):
        await army(server, units="prism")
    listing = (await army(server)).response
    panel = await pick(server.alice, listing, "saved", offered(listing, "saved")[0])
    asked = await server.alice.click(panel, label="Delete")
    await server.alice.click(asked.response, label="Delete")
    assert await saved_armies_of(server) == {"Aspirant army 2": [("Prism",)]}


async def test_nobody_can_field_or_change_another_members_army(server):
    await army(server, server.bob, name="Mine", units="prism")
    assert "someone else" in privately(await army(server, name="#1"))
    answer = await server.alice.slash(server.channel, "zomblobs challenge", army="#1")
    assert "someone else" in privately(answer)


async def test_whoever_accepts_is_offered_the_breeds_and_the_armies_that_fit(server):
    await army(server, server.bob, name="Small", units="prism")
    await army(server, server.bob, name="Large", units="2 prisms, 2 lancers")
    posted = await server.alice.slash(server.channel, "zomblobs challenge")
    asked = await server.bob.click(posted.response, label="Accept")
    assert offered(asked.response) == ["#1", "Zomblob", "Aspirant", "Feral"]
    posted = await server.bob.slash(server.channel, "zomblobs challenge", army="Large")
    assert "**Size:** full" in text_of(posted)


@pytest.mark.parametrize(("brought", "record"), [("Pack", "Pack"), ("Feral", "Feral veterans")])
async def test_a_campaign_carries_an_absorbed_action_into_the_next_fight(server, brought, record):
    await army(server, name="Pack", units="rhino, jackal")
    await skirmish(server, army=brought, campaign=True)
    await absorb_the_murmurer(server)
    assert f"**{record}**: Rhino keeps Fever Dream" in text_of(await server.last_post())
    await server.restart()

    second = await skirmish(server, army=brought, campaign=True)
    await server.assert_replays(second.id)
    await arrange(server, {0: {"at": "E3", "heat": 8}})
    assert "Fever Dream" in offered(await open_panel(server, server.alice), "action")
    await act(server, server.alice, "fever dream shambler")
    assert "**● Rhino** uses **Fever Dream**" in text_of(await server.last_post())

    friendly = await skirmish(server, army=brought)
    assert friendly.state.units[0].absorbed == ()


@pytest.mark.parametrize(("campaign", "ending"), [(False, None), (True, End(end="void"))])
async def test_a_plain_or_void_fight_teaches_an_army_nothing(server, campaign, ending):
    await army(server, name="Pack", units="rhino")
    await skirmish(server, army="Pack", campaign=campaign)
    await absorb_the_murmurer(server, ending)
    assert await saved_armies_of(server) == {"Pack": [("Rhino",)]}


async def test_rebuilding_keeps_a_veterans_actions_and_warns_before_losing_them(server):
    await army(server, name="Pack", units="rhino")
    await skirmish(server, army="Pack", campaign=True)
    opened_before_the_end = (await army(server, name="Pack", units="jackal, rhino")).response
    await absorb_the_murmurer(server)
    await server.alice.click(opened_before_the_end, label="Save")
    warned = await army(server, name="Pack", units="jackal")
    assert "loses the absorbed Actions of Rhino" in privately(warned)
    assert await saved_armies_of(server) == {"Pack": [("Jackal",), ("Rhino", "Murmurer")]}


async def test_a_unit_that_left_its_army_during_the_fight_is_not_said_to_keep_anything(server):
    await army(server, name="Pack", units="rhino")
    await skirmish(server, army="Pack", campaign=True)
    rebuilt = await army(server, name="Pack", units="jackal")
    await server.alice.click(rebuilt.response, label="Save")
    await absorb_the_murmurer(server)
    assert await saved_armies_of(server) == {"Pack": [("Jackal",)]}
    assert "gains nothing" in text_of(await server.last_post())


@pytest.mark.parametrize(("budget", "size"), [({}, "full"), ({"budget": 33}, "quick")])
async def test_three_costly_units_play_a_quick_match_if_its_budget_allows(server, budget, size):
    await army(server, name="Pack", units="2 rhinos, jackal")
    posted = await server.alice.slash(server.channel, "zomblobs challenge", army="Pack", **budget)
    assert f"**Size:** {size}" in text_of(posted)


async def test_a_full_shelf_does_not_stop_a_campaign_fight_from_ending(server):
    async with server.bot.db.transaction() as tx:
        for number in range(PER_MEMBER):
            body = Player(name=f"Army {number}", units=["Rhino"])
            await ARMIES.add(tx, server.guild.id, server.alice.id, body)
    await skirmish(server, campaign=True)
    await absorb_the_murmurer(server)
    assert (await server.match()).over
    assert "no room for another saved army" in text_of(await server.last_post())


@pytest.mark.parametrize("brought", ["Pack", "Feral"])
async def test_what_is_absorbed_in_practice_counts_only_in_practice(server, brought):
    await army(server, name="Pack", units="rhino")
    options = {"army": brought, "against": "Zomblob", "campaign": True}
    await server.alice.slash(server.channel, "zomblobs practice", **options)
    await absorb_the_murmurer(server, End(end="verdict"))
    assert "Rhino keeps Fever Dream for practice only" in text_of(await server.last_post())
    assert (await skirmish(server, army=brought, campaign=True)).state.units[0].absorbed == ()
    await server.alice.slash(server.channel, "zomblobs practice", **options)
    assert (await server.match()).state.units[0].absorbed == ("Murmurer",)
