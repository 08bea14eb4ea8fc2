"""/roll on a board and off it."""

import json

import pytest

from rules.catalog import GAMES
from tests.moderating import order
from tests.playing import start
from tests.server import privately, text_of


@pytest.mark.parametrize("game", GAMES)
async def test_a_players_roll_is_recorded_verified_and_told(server, game):
    match = await start(server, game)
    board = await server.board()
    posted = len(board.history())
    rolled = await server.alice.slash(board, "roll", dice="3d1000+2", label="@everyone *luck*")
    assert len(board.history()) == posted + 1
    watched = await server.carol.slash(board, "roll", dice="d6")
    await server.alice.slash(server.channel, "roll", dice="d6")
    assert not rolled.response.ephemeral and "no part of match" in text_of(watched)
    assert "at most 100 dice" in privately(await server.alice.slash(board, "roll", dice="101d6"))
    after = await server.match()
    assert (after.input_count, after.turn, after.deadline) == (1, match.turn, match.deadline)
    assert after.run.dice.used == match.run.dice.used

    await order(server, "end", match=match.id, result="void")

    async def ask(command):
        return await server.bob.slash(server.channel, f"match {command}", match=match.id)

    logged = json.loads(await (await ask("export")).response.attachments[0].read())["inputs"][0]
    total = f"{sum(logged['faces']) + 2:,}"
    assert f"**{total}**" in text_of(rolled) and "@everyone" not in text_of(rolled)
    assert privately(await ask("verify")).count("✅") == 2
    step = await server.bob.click((await ask("replay")).response, label="Next")
    assert total in text_of(step)
    story = (await (await ask("story")).response.attachments[0].read()).decode()
    assert "rolls 3d1000+2" in story and "luck" in story

    async with server.bot.db.transaction() as tx:
        tx.run("UPDATE inputs SET body = json_set(body, '$.faces[0]', 0) WHERE number = 1")
    assert "❌" in privately(await ask("verify"))
