"""What follows from a result happens once, and never costs the winner their move."""

import asyncio

import pytest

from data.db.database import NestedTransaction
from data.store import meta, servers
from rules.values import Refused
from tests.faults import wait
from tests.moderating import forfeit


async def count(tx, match_id):
    meta.remember(tx, "done", (await meta.recall(tx, "done") or 0) + 1)


async def done(server):
    return await meta.recall(server.bot.db.read, "done")


async def test_work_that_fails_is_undone_and_after_a_restart_is_done_once(server):
    async def failing(tx, match_id):
        await count(tx, match_id)
        raise ZeroDivisionError

    server.expects_errors = True
    server.bot.referee.followups.register("count", failing)
    await forfeit(server, server.bob, await server.duel())
    assert (await server.match()).over and await done(server) is None
    await server.restart()
    server.bot.referee.followups.register("count", count)
    await wait(server, 7200)
    assert await done(server) == 1


@pytest.mark.parametrize("way", ["follow-up", "recorder"])
async def test_a_next_match_that_meets_a_banned_opponent_leaves_the_win(server, way, caplog):
    referee = server.bot.referee

    async def next_match(tx, _):
        await count(tx, 0)
        await referee.admit(tx, server.guild.id, server.carol.id)

    match_id = await server.duel()
    async with server.bot.db.transaction() as tx:
        servers.ban(tx, server.guild.id, server.carol.id, None)
    if way == "recorder":
        referee.recorders.append(next_match)
    else:
        referee.followups.register("next", next_match)
    await forfeit(server, server.bob, match_id)
    await wait(server, 7200)
    assert (await server.match()).run.outcome.winners == (0,)
    assert (await done(server), caplog.text.count("You are banned")) == (None, 1)


async def test_work_for_one_origin_is_not_queued_for_another(server):
    server.bot.referee.followups.register("count", count, origin="practice")
    await forfeit(server, server.bob, await server.duel())
    assert await done(server) is None
    await server.bob.slash(server.channel, "blob practice")
    await forfeit(server, server.bob, 2)
    assert await done(server) == 1


async def test_nesting_raises_at_once_and_leaves_everything_usable(server):
    db, referee, match_id = server.bot.db, server.bot.referee, await server.duel()

    async def enter(inner):
        async with inner:
            raise Refused("It was let in.")

    for outer, inner in [
        (db.transaction, lambda: enter(db.transaction())),
        (db.transaction, lambda: asyncio.gather(enter(db.transaction()))),
        (db.transaction, lambda: enter(referee.edit(match_id))),
        (lambda: referee.edit(match_id), lambda: enter(referee.edit(match_id))),
    ]:
        with pytest.raises(NestedTransaction):
            async with outer():
                await inner()
    await server.alice.send_dm("block")
    assert (await server.match()).input_count == 1
