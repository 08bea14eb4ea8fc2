"""From /host to the start of the match."""

import re

import discord

from bot.durations import DAY, HOUR, MINUTE, now
from data.store import hosting
from tests.cogs.hosting.steps import agree, host, hosted, ready, versus
from tests.cogs.ki import dojo
from tests.faults import wait
from tests.moderating import order
from tests.server import buttons_of, privately, text_of


async def arranged(server):
    return await hosting.on_server(server.bot.db.read, server.guild.id)


def pinged(message):
    return {user.id for user in message.mentions}


async def test_a_match_waits_for_its_players_and_its_time_through_a_restart(server):
    alice, bob, asked_at = server.alice, server.bob, now()
    card = await host(
        server, sides=versus(bob, alice), starts="in 2 hours", clock="90s", options="full clock"
    )
    assert "**Alice** (Death Match Opponent)" in text_of(card)
    starts = int(re.search(r"<t:(\d+):F>", text_of(card))[1])
    assert int(asked_at) <= starts - 2 * HOUR <= now()
    assert "Only the players" in privately(await ready(server.mod, card))
    await ready(alice, card)
    await ready(bob, card)
    assert "You're ready" in privately(await ready(bob, card))
    assert "Blob Fighter: Bob vs Alice" in privately(await bob.slash(server.channel, "match list"))
    await server.restart()
    await wait(server, 110 * MINUTE)
    assert pinged(server.channel.last_message) == {alice.id, bob.id}
    assert await server.latest_id() is None

    await wait(server, 10 * MINUTE)
    match = await server.match()
    assert [seat.user_id for seat in match.seats] == [bob.id, alice.id]
    assert (match.terms.clock, match.game.options.full_clock) == (90, True)
    assert (match.terms.arranger_id, match.terms.rated) == (server.carol.id, False)
    assert match.deadline > now() + 80
    assert await arranged(server) == []


async def test_only_a_fair_match_that_a_moderator_hosts_for_others_is_rated(server):
    alice, bob, mod = server.alice, server.bob, server.mod
    assert (await hosted(server, "zomblobs", mod)).terms.rated
    assert not (await hosted(server, "zomblobs", mod, options="handicap: 1")).terms.rated
    card = await host(server, "brawl", mod, sides=versus(alice, mod, bob))
    for member in (bob, mod, alice):
        await ready(member, card)
    brawl = await server.match()
    assert [seat.user_id for seat in brawl.seats] == [alice.id, mod.id, bob.id]
    assert not brawl.terms.rated

    for member, name in ((alice, "Tarro"), (alice, "Radda"), (bob, "Glacier")):
        await dojo.create(server, member, name)
    spar = await hosted(server, "ki", sides="glacier vs Tarro")
    assert [player.name for player in spar.game.players] == ["Glacier", "Tarro"]
    assert spar.game.options.spar
    assert "Only a moderator" in text_of(await host(server, "ki", options="no spar"))
    assert "two seats" in text_of(await host(server, "ki", sides="Tarro vs Radda"))
    real = await hosted(server, "ki", mod, options="no spar")
    assert (real.terms.rated, real.game.options.spar) == (True, False)


async def test_sides_that_could_not_play_are_refused_and_nobody_is_pinged(server):
    alice, bob, banned = server.alice, server.bob, server.member("Dana")
    await order(server, "ban", member=banned)
    for sides, why in {
        versus(alice): "takes 2 players",
        versus(alice, alice): "two seats",
        versus(alice, banned): "Dana can't play",
        versus(alice, server.bot.user): "is a bot",
        f"{versus(alice)} vs @everyone": "A role",
        f"{versus(alice)} vs Nobody": "can't tell who",
    }.items():
        answer = await host(server, sides=sides)
        assert answer.ephemeral
        assert why in text_of(answer)
    teams = f"{versus(alice)}, {versus(bob, server.mod)}"
    assert "no teams" in text_of(await host(server, "brawl", sides=teams))
    assert "banned" in text_of(await host(server, by=banned))
    hidden = {bob: discord.PermissionOverwrite(view_channel=False)}
    room = server.guild.create_text_channel("room", overwrites=hidden)
    asked = await server.mod.slash(room, "host", game="blob", sides=versus(alice, bob))
    assert "Bob can't see" in privately(asked)
    assert await arranged(server) == []

    for _ in range(3):
        await host(server)
    assert "which is the limit" in text_of(await host(server))


async def test_a_panel_asks_for_the_sides_and_keeps_what_was_typed(server):
    carol, panel = server.carol, await host(server, sides="", clock="5m")
    form = await carol.click(panel, label="Choose the players")
    refused = await carol.submit_modal(form, {"sides": "Alice vs Bobby", "clock": "2m"})
    assert "can't tell who" in text_of(refused)
    form = await carol.click(refused.response, label="Choose the players")
    assert "Alice vs Bobby" in str(form.modal)
    await carol.submit_modal(
        form, {"first": [server.alice], "others": [server.bob], "sides": "", "clock": "2m"}
    )
    (made,) = await arranged(server)
    assert (made.players, made.terms.clock) == ([server.alice.id, server.bob.id], 120)
    assert made.card == (server.channel.id, server.channel.last_message.id)


async def test_a_host_can_wait_for_a_missing_player_or_replace_them(server):
    alice, bob, carol, dana = server.alice, server.bob, server.carol, server.member("Dana")
    card = await host(server, starts="10m")
    await ready(alice, card)
    await wait(server, 10 * MINUTE)
    notice = server.channel.last_message
    assert pinged(notice) == {carol.id, bob.id}
    assert "Only this match's host" in privately(await alice.click(notice, label="Wait"))
    await carol.click(notice, label="Wait")
    await wait(server, 15 * MINUTE)
    assert server.channel.last_message.id != notice.id

    form, stale = [await carol.click(notice, label="Replace") for _ in range(2)]
    await carol.submit_modal(form, {"seat": [f"1:{bob.id}"], "name": "Dana"})
    again = await carol.submit_modal(stale, {"seat": [f"1:{bob.id}"], "name": "Morgan"})
    assert "replaced already" in privately(again)
    assert "Only the players" in privately(await ready(bob, card))
    await ready(dana, server.channel.last_message)
    assert [seat.user_id for seat in (await server.match()).seats] == [alice.id, dana.id]


async def test_a_match_is_awarded_only_while_someone_is_missing_and_lapses_in_the_end(server):
    alice, bob, carol = server.alice, server.bob, server.carol
    card = await host(server, starts="10m")
    await ready(alice, card)
    controls = (await carol.click(card, label="Host's controls")).response
    assert "until the start" in privately(await carol.click(controls, label="Award"))
    await bob.click(card, label="Can't play")
    assert pinged(server.channel.last_message) == {carol.id}
    asked = await carol.click(controls, label="Award")
    await ready(bob, card)
    assert "Everyone is ready" in text_of(await agree(carol, asked))

    form = await carol.click(controls, label="New time")
    await carol.submit_modal(form, {"starts": "now"})
    await ready(alice, card)
    await agree(carol, await carol.click(controls, label="Award"))
    assert "to **Alice**, as Bob didn't come" in text_of(server.channel.last_message)
    assert (await arranged(server), await server.latest_id()) == ([], None)

    await host(server)
    await wait(server, 15 * MINUTE)
    await wait(server, DAY)
    assert await arranged(server) == []


async def test_an_arrangement_outlives_a_ban_and_the_erasure_of_its_host_and_a_player(server):
    alice, bob, carol, mod = server.alice, server.bob, server.carol, server.mod
    card = await host(server, starts="10m")
    await ready(alice, card)
    await ready(bob, card)
    await order(server, "ban", member=bob)
    await wait(server, 10 * MINUTE)
    notice = server.channel.last_message
    assert "**Bob** can't play just now" in text_of(notice)
    for member in (bob, carol):
        await agree(member, await member.slash(server.channel, "privacy delete"))
    (left,) = await arranged(server)
    assert (left.terms.arranger_id, left.players) == (None, [alice.id])
    assert "Bob" not in repr(left)

    controls = (await mod.click(card, label="Host's controls")).response
    assert "Take over" in buttons_of(controls)
    await mod.click(controls, label="Take over")
    form = await mod.click(notice, label="Replace")
    dana = server.member("Dana")
    await mod.submit_modal(form, {"seat": ["1:0"], "name": "Dana"})
    await ready(dana, card)
    assert (await server.match()).terms.arranger_id == mod.id
