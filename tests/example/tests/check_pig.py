"""Run by tests/test_example_game.py, in a copy of the project to which Pig has been added."""

from tests import playing
from tests.server import text_of


async def test_pig_and_blob_fighter_each_hear_their_own_dms(server):
    blob, pig = await playing.start(server, "blob"), await playing.start(server, "pig")
    roller = [server.alice, server.bob][pig.state.roller]
    await roller.send_dm("Roll!")
    assert "rolls a" in text_of(await server.last_post(pig.id))
    assert (await server.match(blob.id)).input_count == 0
    await roller.send_dm("block")
    assert (await server.match(blob.id)).input_count == 1
    assert (await server.match(pig.id)).input_count == 1


async def test_a_dm_for_pig_that_was_sent_during_an_outage_is_played(server):
    await playing.start(server, "blob", clock="1h")
    pig = await playing.start(server, "pig")
    async with server.offline(5):
        await [server.alice, server.bob][pig.state.roller].send_dm("hold")
    assert "banks 0" in text_of(await server.last_post(pig.id))
