"""Saved armies and open challenges, when a server's rules lose something that they use."""

import pytest

from cogs.zomblobs.saved_armies import ARMIES
from rules.zomblobs.content import Content, Player, Recruit
from tests.cogs.zomblobs.playing import offered, pick, skirmish
from tests.rules.zomblobs.tables import CONTENT
from tests.server import privately, text_of


def remove(server, name, **numbers):
    values = CONTENT.model_dump(mode="json") | numbers
    for entries in (values["maps"], *(b["units"] for b in values["breeds"]), values["breeds"]):
        entries[:] = [entry for entry in entries if entry["name"] != name]
    for unit in (unit for breed in values["breeds"] for unit in breed["units"]):
        unit["quirks"] = [
            q | {"against": None} if q["against"] == name else q for q in unit["quirks"]
        ]
    server.play_by("zomblobs", Content.model_validate(values))


async def save(server, member, *units):
    async with server.bot.db.transaction() as tx:
        await ARMIES.add(tx, server.guild.id, member.id, Player(name="Pack", units=units))


async def slash(server, command, **options):
    return await server.alice.slash(server.channel, f"zomblobs {command}", **options)


async def test_an_army_with_a_removed_unit_is_kept_and_fights_again_when_it_returns(server):
    await save(server, server.alice, Recruit(unit="Rhino", absorbed=["Prism"]), "Jackal")
    remove(server, "Rhino")
    assert "no longer have Rhino" in privately(await slash(server, "army"))
    assert "Saving leaves that out" in privately(await slash(server, "army", name="Pack"))
    for command in ("practice", "challenge"):
        assert "Rhino, which this server's" in privately(await slash(server, command, army="Pack"))
    remove(server, "nothing")
    match = await skirmish(server, army="Pack", campaign=True)
    assert [(u.card, u.absorbed) for u in match.state.units[:2]] == [
        ("Rhino", ("Prism",)),
        ("Jackal", ()),
    ]


async def test_an_action_from_a_removed_unit_rests_and_survives_a_rebuild(server):
    await save(server, server.alice, Recruit(unit="Rhino", absorbed=["Prism", "Lancer"]))
    remove(server, "Prism")
    match = await skirmish(server, army="Pack", campaign=True)
    assert match.state.units[0].absorbed == ("Lancer",)
    panel = await slash(server, "army", name="Pack", units="rhino, jackal")
    assert "Fits a quick match" in text_of(panel)
    await server.alice.click(panel.response, label="Save")
    (army,) = await ARMIES.owned(server.bot.db.read, server.guild.id, server.alice.id)
    assert army.body.units[0].absorbed == ("Prism", "Lancer")


async def test_an_open_builder_drops_a_removed_unit_and_carries_on(server):
    await save(server, server.alice, "Rhino", "Jackal")
    panel = (await slash(server, "army", name="Pack")).response
    remove(server, "Rhino")
    panel = await pick(server.alice, panel, "add", "Jackal")
    assert offered(panel, "remove") == ["Jackal"] and "**Jackal 2**" in text_of(panel)


@pytest.mark.parametrize(("name", "said"), [("Drain", "map Drain"), ("Feral", "Feral breed")])
async def test_an_open_challenge_says_what_was_removed(server, name, said):
    posted = await slash(server, "challenge", army="Feral", map="Drain")
    asked = await server.bob.click(posted.response, label="Accept")
    remove(server, name)
    answer = await pick(server.bob, asked.response, "only", "Zomblob")
    assert f"no longer have the {said}" in text_of(answer)
    assert await server.latest_id() is None


async def test_the_rules_page_and_suggestions_are_the_servers_own(server):
    remove(server, "Drain", copies=5, absorb_time=7)
    page = privately(await slash(server, "rules"))
    assert "at most 5 of each" in page and "Absorb 7" in page and "Drain" not in page
    maps = await server.alice.autocomplete(server.channel, "zomblobs practice", "map", "")
    assert [choice["name"] for choice in maps] == ["Petri Dish", "Ribcage"]
