"""Simulated time that keeps pace with the real thing."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import simcord
from discord.utils import sleep_until, utcnow

from bot.tasks import Tasks


async def catch_up(env: simcord.Env) -> None:
    """Bring the simulated clock, which otherwise stands still, up to the real one."""
    if (behind := (datetime.now(UTC) - env.now()).total_seconds()) > 0:
        await env.advance_time(behind)


def park_timers(tasks: Tasks) -> None:
    """SimCord holds back a click's answer until every near timer has fired, but not a sleep."""

    def later(seconds: float, callback: Callable[[], object]) -> asyncio.Task[None]:
        async def wait() -> None:
            await sleep_until(utcnow() + timedelta(seconds=seconds))
            callback()

        task = tasks._context.copy().run(asyncio.create_task, wait())
        tasks._keep(task)
        return task

    vars(tasks)["later"] = later
