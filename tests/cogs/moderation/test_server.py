import pytest

from tests.faults import deny
from tests.moderating import ask, logged, order
from tests.playing import challenge
from tests.server import buttons_of, privately, text_of


async def practice(server, channel=None):
    return text_of(await server.alice.slash(channel or server.channel, "blob practice"))


async def test_settings_need_no_reason_and_none_is_invented(server):
    shown = privately(await server.mod.slash(server.channel, "mod settings"))
    assert "Blob Fighter\nAny channel, 1 minute a turn" in shown
    answer = await server.mod.slash(server.channel, "mod settings", threads=False)
    assert "Saved" in privately(answer)
    everyone = await ask(server, "settings", moderator_role=server.guild.default_role)
    assert "everyone a moderator" in privately(everyone)
    assert [(act.act, act.reason) for act in await logged(server)] == [("settings", "")]


async def test_a_game_starts_only_where_it_is_allowed(server):
    ring = server.guild.create_text_channel("ring")
    await order(server, "settings", game="blob", add_channel=ring)
    assert "is played in #ring" in await practice(server)
    assert "is starting" in await practice(server, ring)
    assert "is starting" in text_of(await server.alice.slash(server.channel, "foes start"))
    await order(server, "settings", game="blob", remove_channel=ring)
    assert "is turned off" in await practice(server, ring)
    await order(server, "settings", enabled=True)
    assert "is starting" in await practice(server)


async def test_the_servers_clock_and_threads_apply_to_new_matches(server):
    await order(server, "settings", clock="2h", threads=False)
    await practice(server)
    match = await server.match()
    assert (match.terms.clock, match.in_thread) == (7200, False)
    await server.alice.slash(server.channel, "foes start")
    assert (await server.match()).terms.clock is None
    await order(server, "settings", reset="clock")
    await practice(server)
    assert (await server.match()).terms.clock == 60


async def test_acts_are_copied_to_the_log_channel(server):
    diary = server.guild.create_text_channel("diary")
    await order(server, "settings", log_channel=diary)
    assert "Log channel: #diary" in diary.last_message.content
    await order(server, "warn", member=server.bob, reason="Spam")
    assert diary.last_message.content == (
        f"🛡️ {server.mod.mention}: **warn** · {server.bob.mention}. Reason: Spam"
    )
    server.env.backend.delete_channel(diary.id)
    assert "log channel is gone" in privately(await server.mod.slash(server.channel, "mod check"))


async def test_check_names_each_missing_permission_and_its_cost(server):
    assert "every permission" in privately(await server.mod.slash(server.channel, "mod check"))
    deny(server, attach_files=True, create_public_threads=True)
    said = privately(await server.mod.slash(server.channel, "mod check"))
    assert "**Attach Files**: Boards have no pictures." in said
    assert said.count("❌") == 2


async def test_the_log_is_paged_newest_first_and_can_be_narrowed(server):
    match_id = await server.duel()
    await order(server, "pause", match=match_id, reason="Oldest")
    for number in range(10):
        await order(server, "warn", member=server.carol, reason=f"Number {number}")
    first = await server.mod.slash(server.channel, "mod log")
    assert privately(first).index("Number 9") < privately(first).index("Number 0")
    second = await server.mod.click(first.response, label="Next")
    assert "Oldest" in privately(second)
    assert buttons_of(second.response) == {"Previous": True, "Next": False}
    for narrowed, lines in [({"match": match_id}, 1), ({"member": server.carol}, 10)]:
        found = await server.mod.slash(server.channel, "mod log", **narrowed)
        assert privately(found).count("Reason:") == lines


@pytest.mark.parametrize("game", ["blob", "brawl", "ki", "zomblobs"])
async def test_an_earlier_challenge_cannot_start_a_game_that_is_turned_off(server, game):
    accept = await challenge(server, game, server.alice, server.bob)
    await order(server, "settings", game=game, enabled=False)
    assert "is turned off" in text_of(await accept())
    assert await server.latest_id() is None
