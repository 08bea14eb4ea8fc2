"""What a turn costs of the token's budget."""

from tests.faults import wait


def dms(member):
    return [m for m in member.user.dm_channel.history() if m.author.bot]


async def cost(server, *acts):
    before = len(server.counted_requests())
    for act in acts:
        await act()
    return len(server.counted_requests()) - before


def on_board(server, member):
    async def press():
        await member.click(await server.last_post(), label="Block")

    return press


def on_pad(member):
    return lambda: member.user.click(member.user.dm_channel.last_message, label="Block")


def typed(member):
    return lambda: member.send_dm("block")


async def test_a_turn_played_on_the_board_is_one_request(server):
    await server.duel()
    turn = on_board(server, server.alice), on_board(server, server.bob)
    assert [await cost(server, *turn) for _ in range(3)] == [1, 1, 1]


async def test_so_is_one_that_a_player_sits_out_after_a_missed_heavy_attack(server):
    await server.duel()
    await server.alice.click(await server.last_post(), label="Heavy Attack")
    await on_board(server, server.bob)()
    assert await cost(server, on_board(server, server.bob)) == 1
    assert (await server.match()).turn == 3


async def test_a_slow_match_still_writes_to_those_who_play_on_the_board(server):
    await server.duel(clock="1h")
    assert await cost(server, on_board(server, server.alice), on_board(server, server.bob)) == 3


async def test_a_turn_played_on_the_pads_is_three_and_typing_adds_the_receipts(server):
    await server.duel()
    assert await cost(server, on_pad(server.alice), on_pad(server.bob)) == 3
    assert await cost(server, typed(server.alice), typed(server.bob)) == 3 + 2


async def test_pads_follow_where_each_player_last_chose(server):
    await server.duel()
    await cost(server, on_board(server, server.alice), on_pad(server.bob))
    assert (len(dms(server.alice)), len(dms(server.bob))) == (1, 2)
    await cost(server, on_board(server, server.bob), typed(server.alice))
    assert (len(dms(server.alice)), len(dms(server.bob))) == (3, 2)
    await wait(server, 60)  # Whoever lets a turn run out is not watching the board.
    assert (len(dms(server.alice)), len(dms(server.bob))) == (4, 3)


async def test_a_flood_of_choices_draws_few_answers_and_the_last_counts(server):
    await server.duel()
    flood = [typed(server.alice), lambda: server.alice.send_dm("dash")] * 15
    assert await cost(server, *flood, lambda: server.alice.send_dm("grab")) == 1 + 15
    assert (await server.match()).state.pending[0] == "grab attack"
