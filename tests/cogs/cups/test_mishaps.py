"""A cup never stalls."""

from random import Random

import pytest

from bot.cups import opening
from tests.cogs.cups.steps import create, export, hold, manage, news, play_out, playing
from tests.faults import wait
from tests.moderating import confirm, forfeit, logged, order
from tests.server import privately, text_of

HOUR = 3600


async def test_a_draw_is_played_again_with_seats_swapped_and_then_the_better_seed_wins(server):
    await hold(server, size=2)
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "match draw")
    await order(server, "end", match=2, result="void")
    cup = await export(server)
    first, second = cup["matches"]
    assert second["players"] == first["players"][::-1]
    assert (second["how"], cup["champion"]) == ("on seeding", cup["entrants"][0])


async def test_two_who_stay_away_are_both_out_after_three_deadlines(server):
    await hold(server)
    await wait(server, 3 * HOUR - 5)
    assert await playing(server)
    await wait(server, 10)
    cup = await export(server)
    assert [match["how"] for match in cup["matches"]] == ["bye", "both absent", "bye"]
    assert cup["champion"] == cup["entrants"][0]


@pytest.mark.parametrize("lot", range(6))
async def test_the_banned_the_gone_and_the_erased_lose_by_walkover(server, monkeypatch, lot):
    monkeypatch.setattr("random.SystemRandom.shuffle", staticmethod(Random(lot).shuffle))
    members = await hold(server, "round-robin", 4)
    await order(server, "ban", member=server.alice, open_matches="forfeit")
    server.guild.remove_member(server.bob)
    await confirm(server.carol, await server.carol.slash(server.channel, "privacy delete"))
    await wait(server, 3 * HOUR + 5)
    cup = await play_out(server, members)
    assert (cup["stage"], await server.latest_id()) == ("finished", 2)
    assert "Carol" not in str(cup) and cup["champion"] == "Guest 3"
    assert "Alice may not play on this server, and is out" in news(server)
    assert "Bob has left the server, and is out" in news(server)


async def test_a_cup_outlives_its_channel_and_can_be_moved(server):
    members = await hold(server, "round-robin")
    lost, server.channel = server.channel, server.guild.create_text_channel("annex")
    server.env.backend.delete_channel(lost.id)
    (first,) = await playing(server)
    await forfeit(server, members[max(first["players"])], 1)
    (second,) = await playing(server)
    for name in second["players"]:
        assert any(
            "your match is open" in m.content for m in members[name].user.dm_channel.history()
        )
    shown = await server.mod.slash(server.channel, "cup show")
    await server.mod.click(shown.response, label="Move it to this channel")
    assert (await play_out(server, members))["champion"] == "Alice"
    assert (await server.match(3)).terms.channel_id == server.channel.id
    assert "is the champion" in news(server)


async def test_a_failure_while_opening_and_a_restart_open_each_match_once(server, monkeypatch):
    server.expects_errors = True
    with monkeypatch.context() as patch:
        patch.setattr(opening, "round_name", lambda *_: 1 / 0)
        await hold(server, size=4)
    assert await server.latest_id() is None
    await server.restart()
    await wait(server, 60)
    assert [match["match"] for match in await playing(server)] == [1, 2]
    assert await server.latest_id() == 2


async def test_moderators_replace_and_drop_entrants_and_call_a_cup_off(server):
    await hold(server, size=4)
    refused = await server.alice.slash(server.channel, "cup drop", entrant="Bob", reason="Mine")
    assert "moderators" in privately(refused)
    old = next(match for match in await playing(server) if "Bob" in match["players"])
    await manage(server, "replace", entrant="bob", substitute=server.member("Dana"))
    assert (await server.match(old["match"])).run.ending.end == "void"
    (rival,) = set(old["players"]) - {"Bob"}
    assert {seat.name for seat in (await server.match(3)).seats} == {"Dana", rival}
    await manage(server, "drop", entrant=rival)
    assert (await export(server))["matches"][-1]["winner"] == "Dana"
    await manage(server, "cancel")
    assert all([(await server.match(number)).over for number in (1, 2, 3)])
    assert ((await export(server))["stage"], await server.latest_id()) == ("cancelled", 3)
    assert [act.act for act in await logged(server)] == ["cup replace", "cup drop", "cup cancel"]


async def test_an_entrant_who_leaves_forfeits_and_a_pause_cannot_hold_the_cup_up(server):
    await hold(server, size=2)
    for member in (server.alice, server.bob):
        await member.slash(server.channel, "match pause")
    await wait(server, 10 * HOUR + 5)
    assert not (await server.match()).paused_by
    shown = await server.bob.slash(server.channel, "cup show")
    await confirm(server.bob, await server.bob.click(shown.response, label="Leave"))
    assert (await export(server))["champion"] == "Alice"


async def test_a_cup_says_whether_holidays_stop_its_clocks(server):
    for name, holidays, says in [("Brisk", False, "don't stop"), ("Gentle", True, "Holidays stop")]:
        card = await create(server, name=name, holidays=holidays, places=2)
        assert says in text_of(card)
        for member in (server.alice, server.bob):
            await member.click(card, label="Join")
    away = privately(await server.alice.slash(server.channel, "match away", duration="3d"))
    assert "#1 keeps running, as its cup doesn't wait" in away
    assert [(await server.match(number)).paused_by for number in (1, 2)] == [None, "away"]
