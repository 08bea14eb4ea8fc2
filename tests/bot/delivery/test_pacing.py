"""The limiter, on a loop whose clock jumps to its next timer."""

import asyncio
import selectors
from types import SimpleNamespace

from yarl import URL

from bot.delivery.pacing import PATIENCE, SLOW, URGENT, Pacer


class Jumping(selectors.SelectSelector):
    time = 0.0

    def select(self, timeout=None):
        self.time += (timeout or 0) + 1e-9
        return []


def start_times(requests):
    """When each (seconds to its arrival, path, patience) is let through."""
    selector = Jumping()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.time
    (before,) = Pacer().trace().on_request_start

    async def request(arrival, path, patience):
        await asyncio.sleep(arrival)
        PATIENCE.set(patience)
        await before(None, None, SimpleNamespace(url=URL(path)))
        return loop.time()

    async def rush():
        return await asyncio.gather(*(request(*each) for each in requests))

    try:
        return loop.run_until_complete(rush())
    finally:
        loop.close()


POST = "/api/v10/channels/1/messages"


def test_a_rush_stays_under_fifty_in_any_second_and_near_it():
    times = start_times([(0, POST, URGENT)] * 400)
    assert max(sum(at <= other <= at + 1 for other in times) for at in times) < 50
    assert max(times) < 10


def test_an_urgent_post_passes_a_backlog():
    *_, urgent = start_times([(0, POST, SLOW)] * 400 + [(1, POST, URGENT)])
    assert urgent < 1.1


def test_a_slow_post_is_not_passed_for_ever():
    flood = [(number / 50, POST, URGENT) for number in range(3000)]
    *_, slow = start_times([*flood, (1, POST, SLOW)])
    assert 30 < slow < 40


def test_answers_and_downloads_never_wait():
    exempt = ["/api/v10/interactions/1/t/callback", "/api/v10/webhooks/1/t", "/attachments/1/2/a"]
    times = start_times([(0, POST, URGENT)] * 100 + [(0, path, SLOW) for path in exempt])
    assert max(times[-3:]) < 0.01


async def test_the_bots_own_session_is_paced(tmp_path):
    from bot.client import create_bot

    (hook,) = create_bot(tmp_path / "config.yaml").http.http_trace.on_request_start
    assert hook.__qualname__.startswith("Pacer.")
