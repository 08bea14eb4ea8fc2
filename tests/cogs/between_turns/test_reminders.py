import pytest

from bot.durations import DAY, HOUR
from tests.faults import wait
from tests.moderating import order
from tests.server import privately, text_of


def marked(channel, mark="⏰"):
    return [post for post in channel.history() if mark in post.content]


async def test_only_those_who_owe_a_move_are_reminded_once_with_a_quarter_left(server):
    await server.duel(clock="4h")
    board = await server.board()
    await server.alice.send_dm("block")
    await wait(server, 3 * HOUR - 5)
    assert marked(board) == []
    await wait(server, 10)
    (reminder,) = marked(board)
    assert [user.id for user in reminder.mentions] == [server.bob.id]
    await server.restart()
    await wait(server, HOUR - 10)
    assert len(marked(board)) == 1
    await wait(server, 4 * HOUR)
    assert len(marked(board)) == 2


@pytest.mark.parametrize(("how", "pings", "dms"), [("ping", 1, 0), ("dm", 0, 1), ("none", 0, 0)])
async def test_a_member_chooses_how_to_be_reminded(server, how, pings, dms):
    await server.alice.slash(server.channel, "match reminders", how=how)
    await server.alice.slash(server.channel, "blob practice", clock="1h")
    await wait(server, HOUR - 5)
    assert len(marked(await server.board())) == pings
    assert len(marked(server.alice.user.dm_channel)) == dms


async def test_short_clocks_played_turns_and_pauses_bring_no_reminder(server):
    short = await server.duel(clock="59m")
    paused = await server.duel(clock="1h")
    await order(server, "pause", match=paused)
    await server.carol.slash(server.channel, "blob practice", clock="1h")
    await wait(server, 40 * 60)
    await server.carol.send_dm("block")
    await wait(server, 18 * 60)
    for match_id in (short, paused, None):
        assert marked(await server.board(match_id)) == []


async def test_downtime_puts_a_reminder_off_as_it_does_the_clock(server):
    await server.duel(clock="4h")
    await wait(server, HOUR)
    async with server.offline(2 * DAY):
        pass
    await wait(server, 2 * HOUR - 60)
    assert marked(await server.board()) == []
    await wait(server, HOUR - 60)
    assert len(marked(await server.board())) == 1


async def test_a_quiet_match_is_warned_after_27_days_and_closes_3_days_later(server):
    await server.duel()
    await wait(server, 27 * DAY - 5)
    assert marked(await server.board(), "🕸️") == []
    await wait(server, 3 * DAY)
    assert len(marked(await server.board(), "🕸️")) == 1
    assert not (await server.match()).over
    await wait(server, 10)
    assert "was abandoned" in text_of(await server.last_post())
    assert "no rated match" in privately(await server.alice.slash(server.channel, "stats"))


async def test_a_player_can_keep_a_quiet_match_open(server):
    await server.duel()
    await wait(server, 28 * DAY)
    warning = await server.last_post()
    assert "aren't playing" in privately(await server.carol.click(warning, label="Keep it open"))
    await server.bob.click(warning, label="Keep it open")
    await wait(server, 29 * DAY)
    assert not (await server.match()).over
    await wait(server, DAY + 5)
    assert (await server.match()).over


async def test_no_match_is_abandoned_because_the_bot_was_away(server):
    await server.duel()
    await wait(server, 28 * DAY)
    async with server.offline(60 * DAY):
        pass
    await wait(server, DAY)
    assert not (await server.match()).over


async def test_removing_the_bot_pauses_that_servers_matches_until_they_lapse(server):
    await server.duel()
    server.env.backend.remove_guild(server.guild.id)
    await wait(server, HOUR)
    match = await server.match()
    assert (match.turn, match.paused_by) == (1, "idle")
    await wait(server, 30 * DAY)
    assert (await server.match()).over
    assert await server.bot.db.read.value("SELECT count(*) FROM outbox") == 0
