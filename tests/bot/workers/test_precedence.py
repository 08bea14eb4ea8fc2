import asyncio
import threading

from bot.workers import precedence as module
from bot.workers.precedence import Precedence
from rules.run import Run


async def passes(count=20):
    for _ in range(count):
        await asyncio.sleep(0)


async def test_posts_and_clocks_wait_for_every_move_in_hand(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT", 60)
    precedence, done = Precedence(), []

    async def post():
        await precedence.give_way()
        done.append("post")

    async def clock():
        async with precedence.last():
            done.append("clock")

    async with precedence.first():
        async with precedence.first():
            waiting = asyncio.gather(post(), clock())
            await passes()
        await passes()
        assert not done
    await waiting
    assert sorted(done) == ["clock", "post"]


async def test_a_bot_that_is_never_idle_still_posts(monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT", 0.01)
    precedence = Precedence()
    async with precedence.first():
        posts = [asyncio.create_task(precedence.give_way()) for _ in range(500)]
        _, stuck = await asyncio.wait(posts, timeout=30)
    assert not stuck


async def test_nobody_waits_while_another_members_computer_thinks(server, monkeypatch):
    await server.alice.slash(server.channel, "blob practice")
    match, referee = await server.match(), server.bot.referee
    monkeypatch.setattr(module, "LONGEST_WAIT", 600)
    loop, thinking, finish = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    decide = Run.computer_move

    def slowly(*arguments):
        loop.call_soon_threadsafe(thinking.set)
        finish.wait(60)
        return decide(*arguments)

    async def move():
        async with referee.edit(match.id) as edit:
            edit.move(server.alice.id, "block")

    monkeypatch.setattr(Run, "computer_move", slowly)
    moving = asyncio.create_task(move())
    await thinking.wait()
    posting = asyncio.create_task(server.bot.outbox.precedence.give_way())
    await passes()
    went_on = posting.done()
    finish.set()
    await moving
    assert went_on
