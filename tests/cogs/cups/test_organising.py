"""Before the start: clocks and check-ins, times, options, invitations and seeding."""

from bot.durations import DAY, HOUR, MINUTE
from bot.markdown import mention, timestamp
from bot.posts import Button, Post
from data.store import cups
from data.store.outbox import Lane
from tests.cogs.cups.steps import create, export, hold, manage, news, playing
from tests.faults import http_error, posts_to, wait
from tests.moderating import confirm, forfeit
from tests.server import buttons_of, privately, text_of


async def stored(server, cup_id=1):
    return await cups.load(server.bot.db.read, cup_id)


def calls(server):
    return [m for m in server.channel.history() if list(buttons_of(m)) == ["Check in"]]


async def test_an_organiser_invites_seeds_and_sets_the_time_and_the_options(server):
    alice, bob, carol, channel = server.alice, server.bob, server.carol, server.channel
    made = await carol.slash(
        channel,
        "cup create",
        game="blob",
        name="Finale",
        format="single",
        places=2,
        starts="tomorrow 18:00 Europe/Paris",
        options="Full Clock",
        invite=mention(alice.id),
    )
    card, cup = made.response, await stored(server)
    assert (cup.plan.terms.clock, cup.starts_at % DAY) == (DAY, 17 * HOUR)
    assert timestamp(cup.starts_at, "f") in text_of(card) and "full clock" in text_of(card)
    assert "invites" in privately(await bob.click(card, label="Join"))
    assert "organiser" in privately(await bob.slash(channel, "cup invite", member=bob))
    assert "not one member" in privately(
        await carol.slash(channel, "cup invite", member=bob, others="Zed")
    )
    await carol.slash(channel, "cup invite", member=bob, others="bob")
    await bob.click(channel.last_message, label="Join")
    await alice.click(card, label="Join")
    assert "is full" in privately(await carol.click(card, label="Join"))
    assert "twice" in privately(await carol.slash(channel, "cup seed", order="Bob, bob"))
    for order in ("Alice", f"{mention(bob.id)} {mention(alice.id)}"):
        await carol.slash(channel, "cup seed", order=order)
    assert await server.latest_id() is None, "it is full, and waits for its time"
    await wait(server, 2 * DAY)
    assert (await export(server))["entrants"] == ["Bob", "Alice"]
    match = await server.match()
    assert round(match.created_at) == cup.starts_at and match.game.options.full_clock


async def test_typed_options_choose_a_variant_and_cannot_contradict_one(server):
    assert "Real battles" in text_of(await create(server, game="ki", options="spar: no"))
    clash = await create(server, game="ki", name="B", variant="spars", options="levelled")
    assert "don't fit" in text_of(clash)
    await create(server, game="zomblobs", name="C", options="size full, handicap 2")
    terms = (await stored(server, 2)).plan.terms
    assert (terms.options["size"], terms.options["handicap"], terms.rated) == ("full", 2, False)


async def test_a_fast_cup_starts_with_those_who_check_in_once_they_could(server, wire):
    card = await create(server, clock="60s", starts="2h")
    for member in (server.alice, server.bob, server.carol):
        await member.click(card, label="Join")
    wire.fail(posts_to(server.channel), http_error(503))
    await wait(server, 2 * HOUR + MINUTE)
    assert (await stored(server)).stage == "open", "the call has not been posted"
    async with server.offline(HOUR):
        wire.mend()
    for member in (server.alice, server.carol, server.mod):
        answer = privately(await member.click(calls(server)[-1], label="Check in"))
    assert "aren't in" in answer
    await wait(server, 15 * MINUTE - 5)
    assert await server.latest_id() is None
    await wait(server, 10)
    assert sorted((await export(server))["entrants"]) == ["Alice", "Carol"]
    assert "Bob did not check in" in news(server)


async def test_an_early_start_on_a_fast_clock_waits_for_those_who_joined_long_ago(server):
    card = await create(server, clock="60s")
    await server.alice.click(card, label="Join")
    await wait(server, HOUR)
    await server.bob.click(card, label="Join")
    await server.mod.click(card, label="Start")
    await wait(server, 16 * MINUTE)
    assert "starts as planned" in news(server) and await server.latest_id() is None
    await server.mod.click(card, label="Start")
    for member in (server.alice, server.bob):
        await member.click(calls(server)[-1], label="Check in")
    assert await server.latest_id() == 1


async def test_a_dropped_entrant_comes_back_only_on_a_moderators_invitation(server):
    card = await create(server, by=server.carol)
    await server.alice.click(card, label="Join")
    await manage(server, "drop", entrant="Alice")
    await server.carol.slash(server.channel, "cup invite", member=server.alice)
    assert "dropped" in privately(await server.alice.click(card, label="Join"))
    await server.mod.slash(server.channel, "cup invite", member=server.alice)
    assert "(1 of up to 256):** Alice" in text_of(await server.alice.click(card, label="Join"))


async def test_a_match_gets_two_pauses_and_a_late_confirmation_is_asked_again(server):
    members = await hold(server)
    (first,) = await playing(server)
    one, other = (members[name] for name in first["players"])
    for _ in range(2):
        for member in (one, other):
            await member.slash(server.channel, "match pause")
        assert (await server.match()).paused_by == "players"
        await one.slash(server.channel, "match resume")
    assert "its 2 pauses" in privately(await one.slash(server.channel, "match pause"))

    asked = await server.mod.slash(server.channel, "cup drop", entrant=one.name, reason="Rude")
    await forfeit(server, other, 1)
    again = await confirm(server.mod, asked)
    assert "forfeit match #2" in text_of(again) and not (await server.match(2)).over
    await confirm(server.mod, again)
    assert (await server.match(2)).over


async def test_a_question_that_the_last_release_posted_can_still_be_answered(server):
    await create(server)
    body = '{"act": "cancel", "cup_id": 1, "reason": "Rain", "substitute": null}'
    async with server.bot.db.transaction() as tx:
        sql = "INSERT INTO drafts (id, user_id, saved_at, body) VALUES (7, ?, 1e10, ?)"
        tx.run(sql, (server.mod.id, body))
    old = Post(content="Call it off?", rows=((Button(label="Yes", id="cup.order:7"),),))
    await server.bot.outbox.send(Lane("channel", server.channel.id), old)
    await wait(server, 0)
    await confirm(server.mod, await server.mod.click(server.channel.last_message, label="Yes"))
    assert (await stored(server)).stage == "cancelled"
