"""What is typed while the bot is away is played on its return, or asked for again."""

import asyncio

from bot.delivery import reading
from tests import playing
from tests.faults import at_once, deny, http_error, posts_to, reset, type_unheard, wait
from tests.server import text_of

HISTORY = "/channels/*/messages"


def last_dm(member):
    return member.user.dm_channel.last_message.content


async def moves(server, match_id=1):
    sql = "SELECT body ->> 'do' FROM inputs WHERE match_id = ? ORDER BY number"
    return await server.bot.db.read.column(sql, (match_id,))


async def gateway(server, event):
    with server.env._bot_scope():
        server.bot.dispatch(event, 0)
    await wait(server, 0)


async def test_dms_typed_during_downtime_are_played_in_order_and_once(server):
    await server.duel()
    async with server.offline(86400):
        type_unheard(server, server.alice, "grab")
        type_unheard(server, server.alice, "block")
        type_unheard(server, server.bob, "walk back")
    assert await moves(server) == ["grab attack", "block", "walk backward"]
    await server.restart()
    assert len(await moves(server)) == 3
    assert "Alice: **Block**" in text_of(await server.last_post())


async def test_a_dm_is_found_though_the_bot_had_not_yet_written_to_its_author(server, wire):
    wire.fail("/users/@me/channels", reset(), times=1)
    async with at_once(server):
        await server.alice.slash(server.channel, "blob practice")
    async with server.offline(60):
        type_unheard(server, server.alice, "grab")
    assert "grab attack" in await moves(server)


async def test_a_dm_typed_for_one_turn_never_lands_in_the_next(server):
    await server.duel()
    await server.bob.send_dm("block")
    async with server.offline(60):
        type_unheard(server, server.alice, "grab")
        type_unheard(server, server.alice, "heavy")
    assert await moves(server) == ["block", "grab attack"]
    assert "earlier turn, so nothing was played" in last_dm(server.alice)


async def test_a_dm_that_the_match_has_overtaken_is_asked_for_again_once(server):
    await server.duel()
    type_unheard(server, server.alice, "heavy")
    type_unheard(server, server.alice, "grab")
    await wait(server, 59)
    for _ in range(2):
        await server.restart()
    asked = [m for m in server.alice.user.dm_channel.history() if "send it again" in m.content]
    assert len(asked) == 1 and "“grab”" in asked[0].content
    assert await moves(server) == [None]


async def test_a_late_dm_is_not_played_in_the_one_match_that_has_not_moved_on(server):
    await server.duel()
    slow = await server.duel(clock="1h")
    type_unheard(server, server.alice, "grab")
    await wait(server, 61)
    await server.restart()
    assert await moves(server, slow) == []
    assert "send it again" in last_dm(server.alice)


async def test_a_dm_held_up_by_a_dead_connection_is_not_played_in_a_later_turn(server):
    await server.duel()
    type_unheard(server, server.alice, "grab")
    message = server.alice.user.dm_channel.last_message
    await wait(server, 61)
    await gateway(server, "shard_disconnect")
    with server.env._bot_scope():
        server.bot.dispatch("message", message)
    await gateway(server, "shard_resumed")
    assert await moves(server) == [None]
    assert "send it again" in last_dm(server.alice)


async def test_a_host_whose_clock_is_fast_still_takes_live_dms(server):
    await server.duel(clock="1h")
    async with server.bot.db.transaction() as tx:
        tx.run("UPDATE matches SET turn_started_at = turn_started_at + 100")
    async with at_once(server):
        await server.alice.send_dm("grab")
        server.env.backend.advance_clock(101)
    assert await moves(server) == ["grab attack"]


async def test_history_that_cannot_be_read_is_asked_for_again(server, wire):
    await server.duel()
    wire.fail(posts_to(server.alice.user.dm_channel), http_error(403, 50001), method="GET")
    await server.restart()
    assert "please send it again" in last_dm(server.alice)
    assert "send it again" not in last_dm(server.bob)
    await wait(server, 60)
    assert (await server.match()).turn == 2
    assert len(wire.tries(HISTORY, "GET")) == 2


async def test_more_history_than_the_bot_reads_is_asked_for_again(server, monkeypatch):
    await server.duel()
    monkeypatch.setattr(reading, "HISTORY_LIMIT", 3)
    async with server.offline(60):
        for _ in range(4):
            type_unheard(server, server.alice, "block")
    assert "please send it again" in last_dm(server.alice)


async def test_a_clock_waits_for_its_history_and_holds_up_no_other_match(server, wire):
    dave = server.member("Dave")
    stuck, other = await server.duel(), await server.duel(first=server.carol, second=dave)
    path = posts_to(server.alice.user.dm_channel)
    await gateway(server, "shard_disconnect")
    type_unheard(server, server.alice, "grab")
    wire.fail(path, reset(), method="GET")
    await gateway(server, "shard_ready")
    await wait(server, 100)
    assert wire.tries(path, "GET") == [0, 1, 3, 7, 15, 31, 63]
    assert (await moves(server, stuck), await moves(server, other)) == ([], [None])
    wire.mend()
    await wait(server, 27 + 29)
    assert await moves(server, stuck) == ["grab attack"]
    await wait(server, 1)
    assert await moves(server, stuck) == ["grab attack", None]


async def test_a_live_dm_is_played_after_the_unread_ones_before_it(server, wire):
    await server.duel()
    await gateway(server, "shard_disconnect")
    type_unheard(server, server.alice, "grab")
    wire.fail(HISTORY, reset(), times=1, method="GET")
    await gateway(server, "shard_ready")
    async with at_once(server):
        await server.alice.send_dm("block")
    await wait(server, 1)
    assert await moves(server) == ["grab attack", "block"]


async def test_matches_are_read_nearest_deadline_first_and_ten_at_a_time(server, wire):
    players = [server.member(f"Player {number}") for number in range(12)]
    for number, player in enumerate(players):
        await player.slash(server.channel, "blob practice", clock=f"{20 - number}h")
    await server.restart()
    read = {r.path for r in server.env.http_requests if r.method == "GET" and "messages" in r.path}
    assert read == {posts_to(player.user.dm_channel) for player in players[2:]}
    await wait(server, 6)
    assert wire.tries(HISTORY, "GET") == [0] * 10 + [6] * 2


async def test_clocks_stand_still_through_a_disconnect_and_a_resume_reads_no_history(server, wire):
    await server.duel(clock="10m")
    await wait(server, 200)
    await gateway(server, "shard_disconnect")
    await wait(server, 1000)
    await gateway(server, "shard_resumed")
    assert (await server.match()).deadline == server.env.now().timestamp() + 400
    assert not wire.tries(HISTORY, "GET")


async def test_a_machine_that_slept_gives_the_time_back_even_if_it_first_sees_the_disconnect(
    server,
):
    await server.duel(clock="10m")
    type_unheard(server, server.alice, "grab")
    server.env.backend.advance_clock(8 * 3600)
    await server.bot.on_shard_disconnect(0)
    await gateway(server, "shard_resumed")
    assert (await server.match()).deadline == server.env.now().timestamp() + 600
    assert await moves(server) == ["grab attack"]


async def ki_battle(server):
    match = await playing.start(server, "ki")
    first, second = [server.alice, server.bob][:: 1 if match.run.waiting == (0,) else -1]
    return first, second, await server.board(), server.bot.user.mention


async def test_players_can_take_turns_on_a_ki_board_while_the_bot_is_down(server):
    first, second, board, bot = await ki_battle(server)
    async with server.offline(86400):
        type_unheard(server, first, f"{bot} 1. punch - Take this!", board)
        type_unheard(server, second, f"{bot} 1. block\n2. kick", board)
        type_unheard(server, first, f"{bot} 2. dodge\n3. punch", board)
    await server.restart()
    assert len(await moves(server)) == 3
    assert "Take this!" in await server.bot.db.read.value("SELECT group_concat(notes) FROM inputs")
    await server.assert_replays()


async def test_a_second_ki_post_does_not_answer_a_move_that_its_author_has_not_seen(server):
    await server.alice.slash(server.channel, "ki practice")
    board, bot = await server.board(), server.bot.user.mention
    async with server.offline(60):
        type_unheard(server, server.alice, f"{bot} 1. punch", board)
        type_unheard(server, server.alice, f"{bot} 2. kick\n3. kick", board)
    assert await server.bot.db.read.value("SELECT count(actor_id) FROM inputs") == 1
    said = "".join(text_of(m) for m in board.history() if m.author.bot)
    assert "earlier turn" in said and "Not posted" not in said


async def test_of_posts_typed_during_downtime_an_outsiders_goes_and_a_moderators_stays(server):
    *_, board, _ = await ki_battle(server)
    async with server.offline(60):
        type_unheard(server, server.carol, "Go on!", board)
        type_unheard(server, server.mod, "Keep it clean.", board)
    await server.restart()
    assert [m.author.id for m in board.history() if not m.author.bot] == [server.mod.id]
    assert sum("only the fighters" in m.content for m in board.history()) == 1


async def test_without_the_permission_to_read_history_the_player_is_asked_again(server):
    first, _, board, bot = await ki_battle(server)
    deny(server, read_message_history=True)
    async with server.offline(60):
        type_unheard(server, first, f"{bot} 1. punch", board)
    asked = board.last_message.content
    assert asked.startswith(first.mention) and "please send it again" in asked


async def test_a_post_from_a_server_that_is_not_cached_is_never_taken_for_a_dm(server):
    first, _, board, _ = await ki_battle(server)
    await server.duel()
    server.bot._connection._remove_guild(server.bot.get_guild(server.guild.id))
    await first.send(board, "grab")
    assert await moves(server, 2) == []
    await wait(server, 60)
    assert "Blob Fighter" not in text_of(board.last_message)


def pause_after_loading(server, monkeypatch):
    """Hold each edit between its read and its write, until the returned event is set."""
    gate, load = asyncio.Event(), server.bot.referee.load

    async def held(match_id):
        match = await load(match_id)
        await server.env.external_wait(gate.wait(), reason="the test is acting meanwhile")
        return match

    monkeypatch.setattr(server.bot.referee, "load", held)
    return gate


async def test_a_click_during_the_return_does_not_undo_the_time_given_back(server, monkeypatch):
    await server.duel(clock="10m")
    board = await server.last_post()
    await gateway(server, "shard_disconnect")
    await wait(server, 1000)
    gate = pause_after_loading(server, monkeypatch)
    await server.alice.click(board, label="Block")
    await gateway(server, "shard_resumed")
    gate.set()
    monkeypatch.undo()
    await wait(server, 599)
    assert await moves(server) == ["block"]


async def test_a_clock_that_is_about_to_run_out_stops_with_the_others(server, monkeypatch):
    await server.duel()
    gate = pause_after_loading(server, monkeypatch)
    await wait(server, 60)
    await gateway(server, "shard_disconnect")
    gate.set()
    monkeypatch.undo()
    await wait(server, 10)
    assert await moves(server) == []
