"""From challenge to winner, by every way in.

Against a player who does nothing, on E and G: Walk Forward to F, Grab (G to I), Dash Forward
to H, Grab (I to K), Dash Forward to J, Grab (K to out of bounds). Twice wins the match.
"""

import pytest

from tests.server import buttons_of, privately, text_of

ROUND = [
    "Walk Forward",
    "Grab Attack",
    "Dash Forward",
    "Grab Attack",
    "Dash Forward",
    "Grab Attack",
]
TYPED = ["wf", "grab", "Dash Forward", " GRAB! ", "df", "Grab Attack"]


def dm(member):
    return member.user.dm_channel.last_message


async def assert_alice_won(server):
    final = await server.last_post()
    match = await server.match()
    assert "**Alice** wins the match 2–0" in text_of(final)
    assert match.seed not in text_of(final)
    assert set(buttons_of(final)) == {"Rematch", "Story", "Replay", "Review"}
    assert match.deadline is None
    await server.assert_replays()


async def test_a_match_by_typed_dm(server):
    await server.duel()
    for action in TYPED * 2:
        await server.alice.send_dm(action)
        assert text_of(dm(server.alice)).startswith("✅")
        await server.bob.send_dm("nothing")
        receipt, pad = server.bob.user.dm_channel.history()[-2:]
        assert "**No Action** is in" in receipt.content
        assert pad.attachments
    await assert_alice_won(server)
    assert "**Alice** wins!" in dm(server.bob).content


async def test_a_match_by_dm_buttons_costs_three_requests_a_turn(server):
    await server.duel()
    for action in ROUND * 2:
        before = len(server.counted_requests())
        receipt = await server.alice.user.click(dm(server.alice), label=action)
        assert f"**{action}** is in" in text_of(receipt)
        await server.bob.user.click(dm(server.bob), label="No Action")
        assert len(server.counted_requests()) - before == 3
    await assert_alice_won(server)


@pytest.mark.parametrize("config", [{"threads": True}, {"threads": False}])
async def test_a_match_with_dms_closed(server, config):
    server.close_dms(server.alice)
    server.close_dms(server.bob)
    await server.duel()
    board = await server.board()
    assert board.is_thread == config["threads"]
    for action in ROUND * 2:
        before = len(server.counted_requests())
        assert action in privately(await server.alice.click(board.last_message, label=action))
        assert "No Action" in privately(await server.bob.slash(board, "blob act", action="pass"))
        assert len(server.counted_requests()) - before == 1
    await assert_alice_won(server)


async def test_a_match_against_someone_who_mostly_runs_out_of_time(server):
    await server.duel()
    for number, action in enumerate(TYPED * 2):
        await server.alice.send_dm(action)
        if number % 3 == 2:  # A third miss in a row would forfeit.
            await server.bob.click(await server.last_post(), label="No Action")
            continue
        turn = (await server.match()).turn
        await server.env.advance_time(59)
        assert (await server.match()).turn == turn
        await server.env.advance_time(1)
        assert "Bob: **No Action** (out of time)" in text_of(await server.last_post())
    await assert_alice_won(server)


async def test_a_match_across_restarts_in_mid_turn(server):
    await server.duel()
    for number, action in enumerate(ROUND * 2):
        board = await server.last_post()
        await server.alice.click(board, label=action)
        if number in (1, 7):
            await server.restart()
        await server.bob.click(board, label="No Action")
    await assert_alice_won(server)


@pytest.mark.parametrize("level", ["easy", "hard", "master"])
async def test_the_computer_beats_someone_who_stands_still(server, level):
    await server.alice.slash(server.channel, "blob practice", level=level)
    while not (match := await server.match()).over:
        await server.alice.click(await server.last_post(), label="No Action")
    assert match.run.outcome.winners == (1,)
    assert not match.terms.rated
    await server.assert_replays()

    await server.alice.click(await server.last_post(), label="Rematch")
    again = await server.match()
    assert (again.id, again.seats[1].computer) == (match.id + 1, level)
