import asyncio
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from bot.workers import TOO_LARGE, TOO_SLOW, Worker, off_loop
from rules.values import Refused
from tests.bot.workers import jobs


@pytest.fixture
def worker():
    made = Worker(seconds=60)
    yield made
    made.stop()


async def test_a_job_runs_elsewhere_and_its_errors_come_back():
    assert await off_loop(1, os.getpid, quick=True) != os.getpid()
    with pytest.raises(Refused, match="Not that") as refusal:
        await off_loop(1, jobs.refuse, quick=True)
    assert refusal.value.suggestions == ("this",)
    with pytest.raises(ZeroDivisionError) as failure:
        await off_loop(1, partial(divmod, 1, 0), quick=True)
    assert "In the worker process" in failure.value.__notes__[0]


async def test_members_take_turns():
    done = []

    async def ask(member):
        done.append(await off_loop(member, partial(str, member)))

    await asyncio.gather(*map(ask, [1, 1, 1, 1, 2, 3]))
    assert done == ["1", "2", "3", "1", "1", "1"]


async def test_a_computer_moves_and_its_picture_is_drawn_during_an_upload(server, tmp_path):
    upload = asyncio.create_task(off_loop(server.alice.id, partial(jobs.wait_for, tmp_path / "go")))
    try:
        await server.alice.slash(server.channel, "blob practice")
        await server.alice.click(await server.last_post(), label="Block")
        assert (await server.match()).turn == 2 and (await server.last_post()).attachments
        assert not upload.done()
    finally:
        (tmp_path / "go").touch()
        await upload


async def test_a_worker_that_dies_is_replaced_and_its_job_is_run_again(worker, tmp_path):
    assert await worker.run(1, partial(jobs.die_once, tmp_path / "died")) == "done"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
async def test_a_job_that_needs_too_much_memory_ends_alone(worker):
    greedy, other = await asyncio.gather(
        worker.run(1, partial(bytearray, 2**31)), worker.run(2, int), return_exceptions=True
    )
    assert (type(greedy), str(greedy), other) == (Refused, TOO_LARGE, 0)


async def test_a_job_that_is_stuck_even_in_c_ends_alone():
    worker = Worker(seconds=0.5)
    endless = partial(re.fullmatch, "(a+)+b", "a" * 100)
    stuck, other = await asyncio.gather(
        worker.run(1, endless), worker.run(2, int), return_exceptions=True
    )
    worker.stop()
    assert (type(stuck), str(stuck), other) == (Refused, TOO_SLOW, 0)


_UNGUARDED = """
import asyncio, functools, time
from bot.workers import off_loop

async def main():
    print(await off_loop(1, int), flush=True)
    busy = asyncio.create_task(off_loop(1, functools.partial(time.sleep, 100)))
    await asyncio.sleep(0.2)
    print("busy", flush=True)
    await busy

asyncio.run(main())
"""


def test_a_script_needs_no_guard_and_its_busy_worker_ends_when_it_is_killed(tmp_path):
    (tmp_path / "host.py").write_text(_UNGUARDED)
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, tmp_path / "host.py"], env=variables, **pipes) as host:
        said = [host.stdout.readline(), host.stdout.readline()]
        host.kill()
        # The worker shares the script's standard error, which ends only when both have gone.
        assert host.communicate(timeout=50) == ("", "")
    assert said == ["0\n", "busy\n"]
