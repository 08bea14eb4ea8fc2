"""Sheets change once, or not at all, whatever else is done to a battle. A kick does 60."""

import pytest

from bot.durations import DAY
from tests.cogs.ki.dojo import create, decide, duel, play_round, say, sheet
from tests.moderating import confirm, forfeit, order
from tests.server import privately, text_of


async def both(server):
    return await sheet(server, server.alice), await sheet(server, server.bob)


async def knocked_out(server, **vegeta):
    match_id = await duel(server, vegeta={"wounds": 990, **vegeta})
    await play_round(server, {1: "kick"})
    return match_id


async def erase(server, member):
    await confirm(member, await member.slash(server.channel, "privacy delete"))


async def test_an_agreed_draw_pays_5_percent_and_keeps_the_wounds(server):
    await duel(server)
    await play_round(server, {1: "kick"})
    await server.alice.slash(server.channel, "match draw")
    offer = await server.last_post()
    await server.bob.click(offer, label="Agree")
    assert [(s.power, s.exp, s.wounds) for s in await both(server)] == [(1050, 1, 0), (1050, 1, 60)]


@pytest.mark.parametrize("text", ["offer draw", "I accept the draw."])
async def test_a_typed_draw_is_pointed_to_the_one_way_of_agreeing(server, text):
    await duel(server)
    assert "/match draw" in text_of(await say(server, server.bob, text))
    assert "/match draw" in privately(await server.bob.slash(server.channel, "ki post", move=text))


async def test_after_the_knockout_it_is_too_late_for_a_draw(server):
    await knocked_out(server)
    for member in (server.alice, server.bob):
        assert "too late" in privately(await member.slash(server.channel, "match draw"))
    assert not (await server.match()).over


async def test_a_void_after_the_knockout_changes_no_sheet_and_frees_both(server):
    match_id = await knocked_out(server)
    before = await both(server)
    await order(server, "end", result="void", match=match_id)
    assert await both(server) == before
    assert await server.duel("ki challenge") == match_id + 1


async def test_a_verdict_pays_once_and_spares_the_loser(server):
    match_id = await duel(server)
    await play_round(server, {1: "kick"})
    await order(server, "end", result="Vegeta", match=match_id)
    assert "is over" in privately(await order(server, "end", result="Goku", match=match_id))
    goku, vegeta = await both(server)
    assert (goku.power, goku.dead, goku.rest_is_forced, vegeta.power) == (1030, False, True, 1150)


async def test_a_rewind_takes_back_a_knockout_but_not_the_sheets(server):
    match_id = await knocked_out(server, money=40)
    await decide(server, server.alice, "spare")
    await order(server, "rewind", turn="#1", match=match_id)
    await play_round(server, {1: "kick"})
    await server.alice.click(await say(server, server.alice, "kill"), label="Kill")
    assert "is over" in privately(await order(server, "rewind", turn="#1", match=match_id))
    goku, vegeta = await both(server)
    assert (goku.power, goku.record.wins, vegeta.record.deaths, vegeta.money) == (1150, 1, 1, 40)
    await server.assert_replays()


@pytest.mark.parametrize("since", [None, "battle", "training"])
async def test_a_rewind_brings_back_a_withdrawn_joiner_only_as_they_were(server, since):
    match_id = await duel(server)
    await create(server, server.carol, "Gohan")
    sides = await server.carol.click(await server.last_post(), label="Join")
    await server.carol.click(sides.response, label="Help Goku")
    await say(server, server.alice, "1. wait")
    await forfeit(server, server.carol, match_id)
    if since == "battle":
        await create(server, dave := server.member("Dave"), "Nappa")
        await server.duel("ki challenge", server.carol, dave)
    elif since:
        await server.carol.slash(server.channel, "ki train", stat="power")
    answer = await order(server, "rewind", turn="#2", match=match_id)
    status = (await server.match(match_id)).state.fighters[2].status
    assert status == ("withdrew" if since else "joining")
    assert ("moved on" in text_of(answer)) == bool(since)


async def test_a_substitute_plays_the_same_character_and_their_own_is_untouched(server):
    match_id = await duel(server, vegeta={"wounds": 990})
    await create(server, server.carol, "Gohan")
    await order(server, "replace", player="Alice", substitute=server.carol, match=match_id)
    assert "real battle" in privately(await server.alice.slash(server.channel, "ki search"))
    await play_round(server, {1: "kick"})
    await decide(server, server.carol, "spare")
    assert [(await sheet(server, m)).power for m in (server.alice, server.carol)] == [1150, 1000]


async def test_adjusted_ki_is_what_the_sheet_keeps(server):
    match_id = await duel(server)
    await play_round(server, {1: "kick"})
    await order(server, "adjust", value="Goku", to=700, match=match_id)
    await order(server, "adjust", value="Vegeta", to=0, match=match_id)
    await decide(server, server.alice, "spare")
    goku, vegeta = await both(server)
    assert (goku.power, goku.wounds, vegeta.ki) == (1150, 300, 0)


@pytest.mark.parametrize(
    ("claim", "money", "items"), [("take money", 240, ()), ("steal Rice Ball", 200, ("Rice Ball",))]
)
async def test_a_loser_who_deletes_their_data_still_yields_the_spoils(server, claim, money, items):
    await duel(server, vegeta={"money": 40, "items": ("Rice Ball",)})
    await play_round(server, {1: "kick"})
    await erase(server, server.bob)
    await decide(server, server.alice, claim)
    goku = await sheet(server, server.alice)
    assert (goku.power, goku.money, goku.items) == (1150, money, items)
    await server.assert_replays()


async def test_a_victor_who_deletes_their_data_spares_when_the_clock_runs_out(server):
    await knocked_out(server)
    await erase(server, server.alice)
    await server.env.advance_time(DAY + 1)
    vegeta = await sheet(server, server.bob)
    assert (vegeta.power, vegeta.dead, vegeta.record.losses) == (1030, False, 1)
