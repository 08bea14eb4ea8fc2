"""SimCord's environment, made to give the same result on a busy machine as on an idle one.

SimCord has one setting, `settle_timeout`, for two things: how long the bot may work, and which
timers are near enough to wait for. It also fires any timer once its delay has passed on the wall
clock, so a slow test would see a clock's timer go off that a quick one never reaches.
"""

import simcord

NEAR = 5.5
"""Seconds. The bot's quick retries are nearer than this, and its pause between batches is not."""
PATIENCE = 120
"""Seconds of work after which the bot is taken to be stuck."""


class Env(simcord.Env):
    def __init__(self, bot, near=NEAR):
        super().__init__(bot, shard_count=1, settle_timeout=NEAR)
        self._near = near

    def _schedule_timer(self, record, *arguments):
        """A far timer fires only when a test moves the simulated clock."""
        if record.when - self._virtual_time <= self._near:
            super()._schedule_timer(record, *arguments)

    async def _settle_internal(self, **options):
        options.setdefault(
            "idle", self._near / 100
        )  # How often it looks whether a timer has fired.
        for _ in range(int(PATIENCE / NEAR)):
            try:
                return await super()._settle_internal(**options)
            except TimeoutError:
                failed = self._real_advance_task and self._real_advance_task.done()
                if failed or options.get("timeout"):
                    raise
                options.pop("_deadline", None)
        return await super()._settle_internal(**options)

    async def _advance_to(self, target, deadline):
        await super()._advance_to(target, max(deadline, self._loop.time() + PATIENCE))
