"""One damaged row spoils one match."""

import pytest

from cogs.ki.characters import roster
from data import audit
from tests.cogs.ki import dojo
from tests.faults import wait
from tests.moderating import confirm
from tests.server import privately

DAMAGE = [
    "UPDATE matches SET state = '{\"secret\": ' WHERE id = 1",
    "UPDATE matches SET options = '[]' WHERE id = 1",
    "UPDATE matches SET game = 'chess' WHERE id = 1",
    "UPDATE matches SET rules_version = 99 WHERE id = 1",
    "UPDATE seats SET player = 'secret' WHERE match_id = 1",
    "DELETE FROM seats WHERE match_id = 1 AND seat = 1",
]


async def damage(server, sql):
    async with server.bot.db.transaction() as tx:
        tx.run(sql)
    await server.restart()


@pytest.mark.parametrize("sql", DAMAGE)
async def test_lists_clocks_and_the_start_go_on_and_the_host_is_told(server, sql, caplog):
    await server.duel(clock="10m")
    await server.duel(clock="10m")
    await damage(server, sql)
    listed = privately(await server.alice.slash(server.channel, "match list"))
    assert "#2 Blob" in listed and "#1 Blob" not in listed
    asked = await server.alice.slash(server.channel, "match status", match=1)
    assert "#1 can't be read" in privately(asked)
    await server.alice.send_dm("block")
    await wait(server, 700)
    assert (await server.match(2)).turn == 2
    assert "Match #1 can't be read" in caplog.text and "secret" not in caplog.text
    assert "can't be loaded" in await audit.fault_in_match(server.bot.db.read, 1)
    caplog.clear()
    await wait(server, 300)
    assert "Match #1" not in caplog.text


@pytest.mark.parametrize("sql", [DAMAGE[0], DAMAGE[4]])
async def test_a_damaged_battle_holds_no_character_and_stops_no_erasure(server, sql):
    await dojo.duel(server)
    await damage(server, sql)
    read = server.bot.db.read
    assert await roster.load_idle(
        read, (await roster.active(read, server.guild.id, server.bob.id)).id
    )
    assert (await server.alice.slash(server.channel, "privacy export")).response.attachments
    done = await confirm(server.alice, await server.alice.slash(server.channel, "privacy delete"))
    assert "is deleted" in privately(done)
    seat = await read.one("SELECT user_id, name, player FROM seats WHERE seat = 0")
    assert tuple(seat) == (None, "(deleted)", "{}")
