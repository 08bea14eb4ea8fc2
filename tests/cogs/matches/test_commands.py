import json

import pytest

from data.replays import Replay, final_run
from tests.moderating import win
from tests.server import buttons_of, privately, text_of


async def forfeit(server, member, **options):
    asked = await member.slash(server.channel, "match forfeit", **options)
    await member.click(asked.response, label="Forfeit")


async def test_status_shows_working_buttons_from_another_channel(server):
    await server.duel()
    status = await server.alice.slash(server.guild.create_text_channel("chat"), "match status")
    assert "15 HP" in privately(status)
    assert "Block" in privately(await server.alice.click(status.response, label="Block"))


async def test_with_several_matches_a_command_asks_which_and_suggests_them(server):
    await server.duel()
    await server.duel(second=server.carol)
    assert "#1 or #2" in privately(await server.alice.slash(server.channel, "match status"))
    choices = await server.alice.autocomplete(server.channel, "match status", "match", "carol")
    assert choices[0] == {"name": "#2 Blob Fighter: Alice vs Carol", "value": 2}


async def test_a_match_can_not_be_seen_from_another_server(server):
    match_id = await server.duel()
    elsewhere = server.env.create_guild("Elsewhere")
    stranger = elsewhere.add_member(server.carol.user)
    answer = await stranger.slash(
        elsewhere.create_text_channel("c"), "match status", match=match_id
    )
    assert privately(answer) == "There is no match #1."


async def test_the_list_opens_with_the_turns_that_wait_for_you(server):
    await server.duel()
    await server.duel(second=server.carol)
    await server.alice.slash(server.channel, "blob act", action="block", match=1)
    listed = privately(await server.alice.slash(server.channel, "match list"))
    assert (
        listed.index("Your move")
        < listed.index("#2")
        < listed.index("Waiting")
        < listed.index("#1")
    )
    assert (await server.match(2)).link in listed


async def test_forfeiting_asks_first_and_gives_the_other_player_the_match(server):
    await server.duel()
    asked = await server.alice.slash(server.channel, "match forfeit")
    await server.alice.click(asked.response, label="Cancel")
    assert not (await server.match()).over
    outsider = await server.carol.slash(server.channel, "match forfeit", match=1)
    assert "aren't playing" in privately(outsider)

    await forfeit(server, server.alice)
    assert (await server.match()).run.outcome.winners == (1,)
    assert "**Bob** wins" in text_of(await server.last_post())
    await server.assert_replays()


async def test_three_silent_turns_pause_a_match_until_a_player_resumes_it(server):
    await server.duel()
    await server.env.advance_time(120)
    for member in (server.alice, server.bob):
        await member.send_dm("block")
    await server.env.advance_time(120)
    assert not (await server.match()).paused_by

    await server.env.advance_time(86400)
    assert (await server.match()).turn == 7
    paused = await server.last_post()
    assert buttons_of(paused) == {"Resume": True, "Call a referee": True}
    await server.alice.send_dm("block")
    assert "/match resume" in server.alice.user.dm_channel.last_message.content
    assert "aren't playing" in privately(await server.carol.click(paused, label="Resume"))

    await server.bob.slash(server.channel, "match resume")
    assert (await server.match()).deadline == server.env.now().timestamp() + 60
    assert "Block" in buttons_of(await server.last_post())
    assert "Block" in buttons_of(server.alice.user.dm_channel.last_message)
    assert "isn't paused" in privately(await server.bob.click(paused, label="Resume"))
    await server.assert_replays()


async def test_an_export_holds_the_seed_and_replays_to_the_same_end(server):
    await server.duel()
    await server.alice.send_dm("DA")
    await server.env.advance_time(60)
    await forfeit(server, server.bob)
    answer = await server.alice.slash(server.channel, "match export")
    written = json.loads(await answer.response.attachments[0].read())
    match = await server.match()
    assert written["seed"] == match.seed
    assert written["inputs"][0]["do"] == "dash attack"
    assert written["inputs"][1:] == [{"clock": "expired"}, {"forfeit": 1}]
    assert final_run(Replay(**written)).state == match.state


@pytest.mark.parametrize("command", ["export", "story", "replay", "verify", "review"])
async def test_on_a_board_a_finished_matchs_command_means_that_boards_match(server, command):
    alice, name = server.alice, f"match {command}"
    for _ in range(2):
        await win(server, alice, server.bob)
    await server.duel()
    assert "#3 isn't over" in privately(await alice.slash(await server.board(3), name))
    assert "#1" in text_of(await alice.slash(await server.board(1), name))
    assert "#2" in text_of(await alice.slash(server.channel, name))


async def test_a_live_match_in_a_shared_channel_is_not_taken_for_an_earlier_one(server):
    await server.mod.slash(server.channel, "mod settings", threads=False)
    await win(server, server.alice, server.bob)
    await server.duel()
    assert "#2 isn't over" in privately(await server.alice.slash(server.channel, "match export"))
