from collections import Counter
from itertools import combinations

import pytest

from tests.cogs.cups.steps import create, export, hold, news, play_out, playing
from tests.cogs.ki import dojo
from tests.faults import at_once, wait
from tests.moderating import forfeit, order, win
from tests.server import components_of, privately, text_of

DAY = 86400


@pytest.mark.parametrize(
    ("format", "size", "matches"),
    [("single", 3, 2), ("double", 3, 4), ("round-robin", 3, 3), ("swiss", 4, 4)],
)
async def test_a_cup_runs_to_its_title_with_nobody_in_charge(server, format, size, matches):
    members = await hold(server, format, size)
    first = (await playing(server))[0]
    pinged = {user.name for user in (await server.last_post(first["match"])).mentions}
    assert pinged == set(first["players"])
    cup = await play_out(server, members)
    played = [match for match in cup["matches"] if match["match"]]
    assert (cup["format"], cup["standings"][0], len(played)) == (1, "Alice", matches)
    assert all(match["winner"] == min(match["players"]) for match in played)
    assert await server.latest_id() == matches
    if format == "round-robin":
        assert sorted(tuple(sorted(m["players"])) for m in played) == [*combinations(members, 2)]
        assert set(Counter(match["players"][0] for match in played).values()) == {1}
    assert f"{server.alice.mention} is the champion" in news(server)
    stats = privately(await server.bob.slash(server.channel, "stats", member=server.alice))
    assert "Champion of **Spring Cup**" in stats


async def test_the_best_rating_gets_the_bye_and_the_picture_is_also_in_words(server):
    await win(server, server.carol, server.bob)
    await hold(server)
    bye, match = (await export(server))["matches"]
    assert (bye["match"], bye["players"], bye["winner"]) == (None, ["Carol"], "Carol")
    assert (match["match"], sorted(match["players"]), match["winner"]) == (
        2,
        ["Alice", "Bob"],
        None,
    )
    shown = await server.alice.slash(server.channel, "cup show")
    assert f"**Carol** · bye\n{' vs '.join(match['players'])} · playing" in privately(shown)
    assert shown.response.attachments[0].filename.endswith(".png")


async def test_the_card_takes_each_member_once_and_only_those_in_charge_start_it(server):
    card = await create(server, by=server.carol)
    async with at_once(server):
        for member in (server.alice, server.alice, server.bob):
            await member.click(card, label="Join")
    left = await server.bob.click(card, label="Leave")
    assert "(1 of up to 256):** Alice" in text_of(left)
    assert "at least 2" in privately(await server.carol.click(card, label="Start"))
    await server.bob.click(card, label="Join")
    assert "organiser" in privately(await server.bob.slash(server.channel, "cup start"))
    async with at_once(server):
        for member in (server.carol, server.mod):
            await member.slash(server.channel, "cup start")
    await wait(server, 1)
    assert await server.latest_id() == 1
    assert "has started" in text_of(await server.mod.click(card, label="Join"))
    await forfeit(server, server.bob, 1)
    assert "Unplayed matches earn no title" in news(server)


async def test_a_cup_starts_on_time_through_a_restart_and_is_held_again(server):
    card = await create(server, starts="in 2h", repeat="1w")
    for member in (server.alice, server.bob):
        await member.click(card, label="Join")
    await wait(server, 7000)
    assert await server.latest_id() is None
    await server.restart()
    await wait(server, 230)
    await forfeit(server, server.bob, 1)
    assert "Spring Cup 2" in text_of(server.channel.last_message)
    await wait(server, 22 * DAY)
    assert news(server).count("fewer than 2 entrants") == 3
    assert "won't be held again" in server.channel.last_message.content


async def test_a_cup_that_cannot_be_held_is_refused_with_the_cause(server):
    await create(server)
    for options, cause in [
        ({"game": "foes"}, "no sides"),
        ({"name": "spring cup"}, "already going"),
        ({"name": "\u2800"}, "can be seen"),
        ({"starts": "2020-01-01 10:00"}, "in the future"),
        ({"starts": "01/02/2030"}, "as a date"),
        ({"game": "ki", "variant": "duels"}, "real battles"),
        ({"by": server.alice, "repeat": "1w"}, "Only a moderator"),
    ]:
        assert cause in text_of(await create(server, **options))


@pytest.mark.parametrize("game", ["brawl", "zomblobs"])
async def test_entrants_play_what_they_brought(server, game):
    card, brought = await create(server, game=game, places=2), {}
    for number, member in enumerate((server.alice, server.bob), 1):
        asked = (await member.click(card, label="Join")).response
        brought[member.id] = components_of(asked)[0]["options"][number]["value"]
        await member.select(asked, [brought[member.id]])
    assert {seat.user_id: seat.ref for seat in (await server.match()).seats} == brought


async def test_a_ki_cup_says_that_it_is_levelled_spars_and_changes_no_sheet(server):
    await dojo.create(server, server.alice, "Goku", power=9000)
    before = await dojo.sheet(server, server.alice)
    members = await hold(server, size=2, game="ki")
    shown = await server.bob.slash(server.channel, "cup show")
    rules = await server.bob.click(shown.response, label="How it works")
    assert "Levelled spars" in privately(rules)
    assert [player.power for player in (await server.match()).game.players] == [1000, 1000]
    assert (await play_out(server, members))["champion"] == "Alice"
    assert await dojo.sheet(server, server.alice) == before


async def test_neither_a_forced_rest_nor_a_death_blocks_a_cup_of_real_battles(server):
    await dojo.create(server, server.alice, "Goku")
    await dojo.create(server, server.bob, "Vegeta", dead=True)
    await hold(server, "double", 2, game="ki", variant="real")
    await order(server, "end", match=1, result="Vegeta")
    assert (await dojo.sheet(server, server.alice)).rest_is_forced
    final = await server.match(2)
    assert not final.game.options.spar
    assert [fighter.ki for fighter in final.state.fighters] == [1000, 1000]
