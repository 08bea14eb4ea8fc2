"""A moderator's act may not touch a match of their own by any route."""

import pytest

from tests.cogs.cups.steps import create, playing
from tests.moderating import ask, confirm, forfeit, logged, order, really_play, win
from tests.playing import start
from tests.server import buttons_of, privately


async def cup_with_the_moderator(server, format, others):
    """Returns its members by name."""
    card = await create(server, format)
    for member in (server.mod, *others):
        await member.click(card, label="Join")
    await server.mod.slash(server.channel, "cup start")
    return {member.name: member for member in (server.mod, *others)}


async def make_the_only_moderator(server):
    server.env.backend.get_guild(server.guild.id).owner_id = server.mod.id
    await server.restart()


async def test_a_finalist_cannot_reach_the_final_through_the_other_semi_final(server):
    await make_the_only_moderator(server)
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
        await make_the_only_moderator(server)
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


@pytest.mark.parametrize("format", ["single", "round-robin"])
async def test_a_moderator_cannot_decide_a_match_between_their_rivals(server, format):
    members = await cup_with_the_moderator(server, format, (server.alice, server.bob, server.carol))
    other, _ = sorted(await playing(server), key=lambda match: "Morgan" in match["players"])
    number, first = other["match"], other["players"][0]
    for act, options in (
        ("end", {"result": first}),
        ("skip", {}),
        ("rewind", {"turn": "#1"}),
        ("adjust", {"value": f"{first} HP", "to": 1}),
        ("replace", {"player": first, "substitute": server.member("Dana")}),
    ):
        assert "your rivals" in privately(await ask(server, act, match=number, **options))
    await order(server, "extend", match=number, by="1h")
    await forfeit(server, members[first], number)
    assert "your rivals" in privately(await ask(server, "correct", match=number, result=first))
    await order(
        server, "correct", server.member("Cleo", roles=[server.staff]), match=number, result="void"
    )
    assert [act.act for act in await logged(server)] == ["extend", "correct"]


async def test_a_moderator_cannot_take_first_place_by_ending_the_leaders_match(server):
    await win(server, server.alice, server.bob)
    await win(server, server.mod, server.carol)
    await win(server, server.alice, server.bob)
    number = await server.duel(first=server.alice, second=server.bob)
    await really_play(server, number)
    assert "first on a ladder" in privately(await order(server, "end", match=number, result="Bob"))
    assert not (await server.match(number)).over
    await order(server, "end", match=number, result="Alice")
    sql = "SELECT wins, losses FROM ratings WHERE user_id = ?"
    assert [tuple(r) for r in await server.bot.db.read.all(sql, (server.alice.id,))] == [(3, 0)]


async def test_a_moderator_cannot_seed_another_organisers_cup_that_they_have_entered(server):
    card = await create(server, by=server.carol)
    for member in (server.mod, server.alice):
        await member.click(card, label="Join")
    refused = await server.mod.slash(server.channel, "cup seed", order="Morgan")
    assert "You have entered" in privately(refused)
