"""Click to answer while many matches resolve and draw at once."""

import asyncio
import time

from bot.durations import now
from tests.bench.baseline import Baseline
from tests.bench.club import Club
from tests.bench.stalls import Watchdog

GAMES = ("blob", "brawl", "foes", "ki", "zomblobs")
"""Those in which a click or a clock resolves a turn without a host."""
PASSERS_BY = 50
"""Clicks a second in other matches, for as long as a rush lasts."""


async def _burst(wire, clicks):
    """All arrive in the same instant, and each is timed from that instant."""
    start, answers = time.perf_counter(), []
    for click in clicks:
        answers.append(wire.send(click))
        await asyncio.sleep(0)
    return [answered - start for answered in await asyncio.gather(*answers)]


async def _passers_by(wire, next_click, rush):
    """Each is timed from when it was due, so a stalled loop can't hide by sending it late."""
    start, sent = time.perf_counter(), []
    while not rush.done():
        number = len(sent) + 1
        due, click = start + number / PASSERS_BY, next_click(number)
        await asyncio.sleep(due - time.perf_counter())
        sent.append((due, wire.send(click)))
    return [await answered - due for due, answered in sent]


async def _during(wire, next_click, work):
    """The rush's own clicks, the other clicks, and how long it all took."""
    start, rush = time.perf_counter(), asyncio.create_task(work)
    others = await _passers_by(wire, next_click, rush)
    return {"own": await rush, "others": others, "seconds": time.perf_counter() - start}


async def battleboard(path, size, matches):
    """Two rushes in all the games alike: the players click, and then the clocks run out."""
    async with Club.running(path, size) as club:
        wire, bot, rushing = club.wire, club.bot, []
        for game in GAMES:
            adopted = await club.adopt(game, matches // len(GAMES))
            for match_id in adopted if game == "blob" else ():
                await club.play(match_id)  # It is the second choice that resolves a turn.
            rushing += adopted
        club.rng.shuffle(rushing)

        # Players who keep changing their secret choice: a commit each time, and no post.
        fidgets = [await club.next_move(match_id) for match_id in await club.adopt("blob", 20)]

        def fidget(number):
            return wire.again(fidgets[number % len(fidgets)])

        async def by_clicks(clicks):
            async with club.expecting_moves(rushing):
                return await _burst(wire, clicks)

        async def by_clocks():
            async with club.expecting_moves(rushing):
                async with bot.db.transaction() as tx:
                    sql = "UPDATE matches SET deadline = ? WHERE id = ?"
                    tx.run_many(sql, [(now(), match_id) for match_id in rushing])
                bot.clocks.expect(now())
                await club.until_none("matches WHERE deadline <= ?", now())
            return []

        clicks = [await club.next_move(match_id) for match_id in rushing]
        with Watchdog() as watchdog:
            clicked = await _during(wire, fidget, by_clicks(clicks))
        clicked["stall"] = watchdog.longest
        rushing = [n for n in rushing if not (await bot.referee.load(n)).over]
        rushing += await club.adopt("blob", matches - len(rushing))
        with Watchdog() as watchdog:
            expired = await _during(wire, fidget, by_clocks())
        expired["stall"] = watchdog.longest
    return {"clicks": clicked, "clocks": expired}


async def baseline(folder, matches, like):
    """The same clicks at the same rate, for as long as each of the bot's rushes took."""
    async with Baseline.running(folder) as bare:

        async def rush(clicks, seconds):
            return (await asyncio.gather(_burst(bare.wire, clicks), asyncio.sleep(seconds)))[0]

        async def during(size, seconds):
            clicks = [bare.click() for _ in range(size)]
            return await _during(bare.wire, lambda _: bare.click(), rush(clicks, seconds))

        return {
            "clicks": await during(matches, like["clicks"]["seconds"]),
            "clocks": await during(0, like["clocks"]["seconds"]),
        }
