import json
from random import Random

import pytest

from bot import privacy
from rules.catalog import GAMES
from tests.cogs.brawl.steps import upload
from tests.cogs.ki.dojo import say
from tests.faults import at_once, wait
from tests.moderating import ask, confirm, logged, next_turn, order, win
from tests.playing import play_on, start
from tests.server import privately, text_of

NAME = "Zyxwolda"


@pytest.fixture
def zyx(server):
    return server.member(NAME)


async def delete(server, member):
    done = await confirm(member, await member.slash(server.channel, "privacy delete"))
    assert "is deleted" in privately(done)


async def export(server, member):
    answer = await member.slash(server.channel, "privacy export")
    messages = [answer.response, *answer.followups]
    assert all(message.ephemeral for message in messages)
    return [json.loads(await message.attachments[0].read()) for message in messages]


def on_disk(server):
    path = server.bot.db.path
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


def assert_no_trace(server, member, *words):
    stored = on_disk(server)
    for trace in (member.name, str(member.id), *words):
        assert trace.encode() not in stored, trace
    assert member.id.to_bytes(8, "big") not in stored


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("over", [False, True])
async def test_deleting_leaves_no_trace_and_the_match_still_replays(server, zyx, game, over):
    match = await next_turn(server, await start(server, game, zyx), [zyx, server.bob])
    await order(server, "pause", match=match.id, reason=f"{NAME} is away")
    await order(server, "resume", match=match.id)
    if over:
        await order(server, "end", match=match.id, result="void" if game == "foes" else NAME)
    assert [part["id"] for part in (await export(server, zyx))[0]["matches"]] == [match.id]
    assert NAME.encode() in on_disk(server)
    await delete(server, zyx)
    assert_no_trace(server, zyx)
    await wait(server, 86400)  # A Ki victor has until then to decide the loser's fate.
    after = await server.match()
    assert after.over
    assert (after.seats[0].user_id, after.seats[0].name) == (None, "Player 1")
    await server.assert_replays()
    replay = await server.bob.slash(server.channel, "match replay", match=match.id)
    assert NAME not in privately(await server.bob.click(replay.response, label="End"))
    if game != "foes":
        history = privately(await server.bob.slash(server.channel, "match history"))
        assert ("Lost" if over else "Won") in history
    if game != "foes" and over:
        assert "0 won, 1 lost" in privately(await server.bob.slash(server.channel, "stats"))


async def test_a_replaced_players_profile_and_narration_are_still_theirs(server, zyx):
    await upload(server, zyx)
    match = await start(server, "brawl", zyx)
    while match.run.waiting != (0,):
        match = await play_on(server, match, Random(1), [zyx, server.bob])
    await zyx.slash(server.channel, "brawl attack", move="Dust", narration="Quoth the moth")
    await order(server, "replace", match=match.id, player=NAME, substitute=server.carol)
    (data,) = await export(server, zyx)
    assert data["profiles"][0]["body"]["name"] == "Moth"
    assert "Quoth the moth" in json.dumps(data["matches"])
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Quoth the moth", "Lamp Quest", "A faceful")
    after = await server.match()
    assert (after.over, after.seats[0].user_id) == (False, server.carol.id)
    await server.assert_replays()


async def test_a_substitute_keeps_their_own_name(server, zyx):
    match_id = await server.duel(first=zyx)
    await order(server, "replace", match=match_id, player=NAME, substitute=server.carol)
    await delete(server, zyx)
    assert_no_trace(server, zyx)
    assert (await server.match()).game.players[0].name == "Carol"


async def test_deleting_reaches_challenges_drafts_the_log_and_the_outbox(server, zyx):
    await zyx.slash(server.channel, "match reminders", how="dm")
    await zyx.slash(server.channel, "blob challenge")
    await server.bob.slash(server.channel, "blob challenge", opponent=zyx)
    await order(server, "warn", member=zyx, reason="Was rude")
    await order(server, "warn", member=server.bob, reason=f"Rude to {zyx.mention}")
    await ask(server, "replace", match=await server.duel(), player="Bob", substitute=zyx)
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await win(server, zyx, server.carol)
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Was rude")
    queued = await server.bot.db.read.column("SELECT body FROM outbox")
    assert any("**Player 1** wins" in body for body in queued)


async def test_a_running_ban_stays_with_its_reason(server, zyx):
    await order(server, "ban", member=zyx, reason="Cheating")
    await delete(server, zyx)
    assert "banned" in privately(await zyx.slash(server.channel, "blob practice"))
    assert [(act.member_id, act.reason) for act in await logged(server)] == [(zyx.id, "Cheating")]


async def test_a_moderators_acts_stay_without_their_name(server):
    leaver = server.member(NAME, roles=[server.guild.roles["Staff"]])
    await order(server, "pause", leaver, match=await server.duel(), reason="Lunch")
    await delete(server, leaver)
    assert_no_trace(server, leaver)
    log = privately(await server.mod.slash(server.channel, "mod log"))
    assert "A former moderator: **pause** · match #1. Reason: Lunch" in log


async def test_nothing_is_deleted_until_it_is_confirmed(server):
    await server.duel()
    asked = await server.alice.slash(server.channel, "privacy delete")
    assert "You forfeit 1 open match." in privately(asked)
    await server.alice.click(asked.response, label="Cancel")
    assert (await server.match()).seats[0].user_id == server.alice.id


async def test_an_export_holds_no_pending_choice_and_nobody_elses_moves(server):
    match_id = await server.duel()
    await server.alice.send_dm("heavy attack")
    assert "heavy" not in json.dumps(await export(server, server.alice)).lower()
    await server.bob.send_dm("block")
    await order(server, "end", match=match_id, result="Alice")
    (data,) = await export(server, server.alice)
    assert [given["body"]["do"] for given in data["matches"][0]["inputs"]] == ["heavy attack"]
    assert (data["matches"][0]["result"], data["ratings"][0]["wins"]) == ("win", 1)
    assert "Bob" not in json.dumps(data)


async def test_a_large_export_comes_in_several_files(server, monkeypatch):
    monkeypatch.setattr(privacy, "FILE_LIMIT", 100)
    ids = [await win(server, server.alice, server.bob) for _ in range(2)]
    files = await export(server, server.alice)
    assert [[part["id"] for part in file["matches"]] for file in files] == [[], ids[:1], ids[1:]]


async def test_the_policy_can_be_read_from_a_dm(server):
    assert "/privacy delete" in text_of(await server.alice.user.slash("privacy policy"))


async def test_deleting_reaches_a_ki_characters_words(server, zyx):
    await zyx.slash(server.channel, "ki create", name="Qwertago", bio="Raised by herons")
    await server.bob.slash(server.channel, "ki create", name="Vegeta")
    await server.duel("ki challenge", zyx)
    await say(server, zyx, "1. punch - with a mighty yodel\n2. wait")
    assert b"mighty yodel" in on_disk(server)
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Qwertago", "herons", "mighty yodel")
    await server.assert_replays()


async def test_deleting_reaches_an_army_and_a_backing(server, zyx):
    await zyx.slash(server.channel, "zomblobs army", name="Vexillum", units="Rhino")
    await zyx.slash(server.channel, "zomblobs practice", army="Vexillum")
    skirmish, tournament = await server.match(), await start(server, "foes")
    await zyx.slash(await server.board(), "foes back", creature="1")
    assert len((await next_turn(server, tournament)).seats) == 2
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Vexillum")
    assert not (await server.match(tournament.id)).over
    for match in (skirmish, tournament):
        await server.assert_replays(match.id)


@pytest.mark.parametrize("game", GAMES)
async def test_a_double_click_deletes_once(server, zyx, game):
    await start(server, game, zyx)
    asked = await zyx.slash(server.channel, "privacy delete")
    async with at_once(server):
        for _ in range(2):
            await zyx.click(asked.response, label="Delete my data")
    assert_no_trace(server, zyx)
    assert sum("deleted their data" in p.content for p in (await server.board()).history()) == 1


async def invent(server, member):
    await member.slash(server.channel, "ki create", name="Qwertago")
    move = {"name": "Heron Beam", "kind": "ki", "damage": 12, "description": "Smells of pond"}
    await member.slash(server.channel, "ki propose", **move)
    await order(server, "ki approve", request=1)


@pytest.mark.parametrize("over", [False, True])
async def test_deleting_reaches_the_computers_copy_of_a_character(server, zyx, over):
    await invent(server, zyx)
    await zyx.slash(server.channel, "ki practice")
    if over:
        await order(server, "end", match=1, result="void")
    assert b"Smells of pond" in on_disk(server)
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Qwertago", "Smells of pond")
    assert [player.name for player in (await server.match()).game.players] == ["Player 1", "Shadow"]
    await server.assert_replays()


async def test_deleting_reaches_the_log_of_a_removed_move(server, zyx):
    await invent(server, zyx)
    await order(server, "ki remove-move", move="Heron Beam")
    await delete(server, zyx)
    assert_no_trace(server, zyx, "Heron Beam")


async def test_a_pause_is_in_the_export_and_the_log_of_each_player_and_nobody_else(server):
    await order(server, "pause", match=await server.duel(), reason="Cooling off")
    for member, concerned in [(server.alice, True), (server.bob, True), (server.carol, False)]:
        (data,) = await export(server, member)
        assert [act["reason"] for act in data["moderation_of_you"]] == ["Cooling off"] * concerned
        log = privately(await server.mod.slash(server.channel, "mod log", member=member))
        assert (f"Morgan ({server.mod.mention}): **pause**" in log) == concerned


async def test_the_record_about_an_offender_outlasts_the_other_players_deletion(server, zyx):
    reason = f"Bob abused {NAME.upper()}, and not {NAME}ish"
    await order(server, "end", match=await server.duel(first=zyx), result=NAME, reason=reason)
    await order(server, "warn", member=server.bob, reason=f"Rude to {zyx.mention}")
    await delete(server, zyx)
    reasons = [f"Bob abused (deleted), and not {NAME}ish", "Rude to (deleted)"]
    assert [act.reason for act in await logged(server)] == reasons
    assert "Bob abused" in privately(
        await server.mod.slash(server.channel, "mod log", member=server.bob)
    )
    await delete(server, server.bob)
    assert [act.reason for act in await logged(server)] == ["(deleted)"] * 2
