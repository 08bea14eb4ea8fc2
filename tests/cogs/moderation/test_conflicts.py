"""A moderator's act may not touch a match of their own by any route."""

import pytest

from tests.cogs.cups.steps import create, playing
from tests.moderating import ask, confirm, forfeit, logged, order, win
from tests.playing import start
from tests.server import buttons_of, privately


async def cup_with_the_moderator(server, format, others):
    """Returns its members by name."""
    card = await create(server, format)
    for member in (server.mod, *others):
        await member.click(card, label="Join")
    await server.mod.slash(server.channel, "cup start")
    return {member.name: member for member in (server.mod, *others)}


async def test_a_finalist_cannot_reach_the_final_through_the_other_semi_final(server):
    others = server.alice, server.bob, server.carol
    members = await cup_with_the_moderator(server, "single", others)
    other, own = sorted(await playing(server), key=lambda match: "Morgan" in match["players"])
    winner, loser = other["players"]
    await forfeit(server, members[loser], other["match"])
    early = await ask(server, "correct", match=other["match"], result=loser)
    await forfeit(server, members[next(n for n in own["players"] if n != "Morgan")], own["match"])
    for refused in (
        await confirm(server.mod, early),
        await ask(server, "correct", match=other["match"], result="void"),
        await ask(server, "ban", member=members[winner]),
    ):
        assert "your own match #3" in privately(refused)
    assert [match["match"] for match in await playing(server)] == [3]
    assert await logged(server) == []


async def test_a_moderator_cannot_win_a_league_by_correcting_a_match_of_others(server):
    members = await cup_with_the_moderator(server, "round-robin", (server.alice, server.bob))
    numbers = {}
    while matches := await playing(server):
        players = frozenset(matches[0]["players"])
        numbers[players] = matches[0]["match"]
        await forfeit(server, members["Bob" if "Bob" in players else "Morgan"], numbers[players])
    colleague = server.member("Cleo", roles=[server.staff])
    other = numbers.pop(frozenset({"Alice", "Bob"}))
    for own in numbers.values():
        await order(server, "correct", colleague, match=own, result="draw")
    # Alice has 1.5 points and Morgan 1. Without her win over Bob, she would have 0.5.
    assert "you the title" in privately(await ask(server, "correct", match=other, result="void"))


async def test_a_season_waits_for_the_moderators_own_rated_match(server):
    await win(server, server.alice, server.bob)
    own = await server.duel(first=server.mod)
    assert f"your own match #{own}" in privately(await ask(server, "season"))
    await forfeit(server, server.mod, own)
    assert "Close it" in buttons_of((await ask(server, "season")).response)


async def test_a_moderator_cannot_remove_what_they_are_fighting(server):
    server.alice = server.mod
    await start(server, "ki")
    assert "your own match" in privately(await ask(server, "remove", game="ki", profile="Bob"))


@pytest.mark.parametrize("alone", [False, True])
async def test_only_a_lone_moderator_may_put_themselves_first_on_a_ladder(server, alone):
    if alone:
        server.env.backend.get_guild(server.guild.id).owner_id = server.mod.id
        await server.restart()
    await win(server, server.mod, server.carol)
    await win(server, server.alice, server.bob)
    decisive = await win(server, server.alice, server.carol)
    await order(server, "season")
    # Alice's second win is her whole lead. Morgan's own match is the first, so it is not touched.
    for asked in (
        await ask(server, "correct", match=decisive, result="void"),
        await ask(server, "ban", member=server.alice),
    ):
        assert ("first on a ladder" in privately(asked)) != alone
    assert [act.act for act in await logged(server)] == ["season", *["ban"] * alone]
    assert "is banned" in privately(await ask(server, "ban", member=server.bob))


async def test_a_moderator_cannot_put_a_rival_out_of_their_cup(server):
    others = server.alice, server.bob, server.carol
    members = await cup_with_the_moderator(server, "single", others)
    other, own = sorted(await playing(server), key=lambda match: "Morgan" in match["players"])
    rival = members[other["players"][0]]
    for refused in (
        await ask(server, "ban", member=rival),
        await server.mod.slash(server.channel, "cup drop", entrant=rival.name, reason="Rude"),
    ):
        assert "your rival" in privately(refused)
    await forfeit(server, server.mod, own["match"])
    assert "is banned" in privately(await ask(server, "ban", member=rival))
