import pytest

from bot.durations import HOUR
from tests.cogs.brawl.steps import upload
from tests.cogs.ki import dojo
from tests.faults import wait
from tests.moderating import ask, elsewhere, forfeit, logged, order
from tests.playing import start
from tests.server import privately, text_of


async def may_challenge(member, channel):
    return "banned" not in text_of(await member.slash(channel, "blob challenge"))


async def test_warnings_are_sent_and_counted(server):
    await order(server, "warn", member=server.bob, reason="Spam")
    assert "Reason: Spam" in server.bob.user.dm_channel.last_message.content
    server.close_dms(server.bob)
    assert "warning 2" in text_of(await ask(server, "warn", member=server.bob, here=True))
    assert f"{server.bob.mention}, a moderator warns you" in server.channel.last_message.content


async def test_a_ban_lasts_its_time_on_its_own_server(server):
    abroad, hall = elsewhere(server, server.bob.user)
    await order(server, "ban", member=server.bob, duration="1h")
    await wait(server, HOUR - 5)
    assert not await may_challenge(server.bob, server.channel)
    assert await may_challenge(abroad, hall)
    await wait(server, 5)
    assert await may_challenge(server.bob, server.channel)
    assert "isn't banned" in privately(await ask(server, "unban", member=server.bob))


async def test_a_ban_for_good_lasts_until_it_is_lifted(server):
    await order(server, "ban", member=server.bob)
    await server.restart()
    assert not await may_challenge(server.bob, server.channel)
    log = await server.mod.slash(server.channel, "mod log", member=server.bob)
    assert "is banned for good" in privately(log)
    await order(server, "unban", member=server.bob)
    assert await may_challenge(server.bob, server.channel)


@pytest.mark.parametrize(("fate", "winners"), [("play on", None), ("forfeit", (0,)), ("void", ())])
async def test_a_ban_settles_open_matches_as_told_but_never_the_moderators_own(
    server, fate, winners
):
    other, own = await server.duel(), await server.duel(first=server.mod)
    said = privately(await order(server, "ban", member=server.bob, open_matches=fate))
    outcome = (await server.match(other)).run.outcome
    assert (outcome and outcome.winners) == winners
    assert not (await server.match(own)).over
    assert f"#{own}" in said
    await server.assert_replays(other)


async def test_a_moderator_cannot_lift_their_own_ban(server):
    assert "Another moderator" in privately(await ask(server, "unban", member=server.mod))


async def test_a_removed_profile_leaves_the_shelf_and_its_matches(server):
    await upload(server, server.alice)
    finished = await start(server, "brawl")
    await forfeit(server, server.bob, finished.id)
    running = await start(server, "brawl")
    assert running.game.players[0].name == "Moth"
    await order(server, "remove", game="brawl", profile="moth", reason="Rude")
    assert "Moth" not in text_of(await server.alice.slash(server.channel, "brawl list"))
    for match_id in (finished.id, running.id):
        match = await server.match(match_id)
        assert "Moth" not in repr(match.game.players)
        assert match.seats[0].user_id == server.alice.id
        await server.assert_replays(match_id)
    assert "Reason: Rude" in (await server.last_post()).content
    assert [(act.act, act.member_id) for act in await logged(server)] == [
        ("remove", server.alice.id)
    ]


async def test_a_ki_battle_goes_on_without_a_removed_character(server):
    match = await start(server, "ki")
    await order(server, "remove", game="ki", profile="Bob")
    await order(server, "end", match=match.id, result="Alice")
    assert (await server.match()).run.outcome.winners == (0,)
    assert "keeps no profiles" in privately(await ask(server, "remove", game="blob", profile="x"))


@pytest.mark.parametrize("spar", [False, True])
async def test_a_removed_character_leaves_a_battle_that_it_joined(server, spar):
    await dojo.create(server, server.carol, "Rudeword")
    await dojo.duel(server, spar=spar)
    sides = await server.carol.slash(await server.board(), "ki join")
    await server.carol.click(sides.response, label="Help Goku")
    await server.carol.slash(server.channel, "ki rename", name="Ruderword")
    await order(server, "remove", game="ki", profile="Ruderword")
    assert [p.name for p in (await server.match()).game.players] == ["Goku", "Vegeta", "Player 3"]
    await server.assert_replays()


async def test_a_removed_character_leaves_a_spar_that_was_offered_before_it_was_made(server):
    posted = await server.alice.slash(server.channel, "ki challenge", spar=True)
    await dojo.create(server, server.alice, "Rudeword")
    await server.bob.click(posted.response, label="Accept")
    await order(server, "remove", game="ki", profile="Rudeword")
    assert [p.name for p in (await server.match()).game.players] == ["Player 1", "Bob"]


async def test_a_banned_member_is_not_asked_what_they_will_play(server):
    posted = await server.alice.slash(server.channel, "zomblobs challenge")
    await order(server, "ban", member=server.bob)
    assert "banned" in privately(await server.bob.click(posted.response, label="Accept"))
